"""These are the Loot button of a closing card, and the menus of the card that it opens."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.console.console_card import refusal_notice, result_notice
from bot.cards.kit.card import Card
from bot.cards.play.loot_card import loot_card
from bot.rules.secrecy.views import Played, Requested
from bot.rules.values.refusal import Refusal
from bot.table import gear
from bot.table.play import play
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def _card(request: Request, fight: int, taker: int, notice: Sequence[str] = ()) -> Card:
    return loot_card(await request.look(lambda seat: gear.spoils(seat, fight, taker)), notice)


async def press_loot(request: Request, fight: int) -> Reply:
    return Reply(private=await _card(request, fight, 0))


async def choose_taker(request: Request, fight: int) -> Reply:
    return Reply(private=await _card(request, fight, int(request.chosen[0])), in_place=True)


async def choose_item(request: Request, fight: int, taker: int) -> Reply:
    try:
        outcome = await request.act(lambda seat: play(seat, gear.chosen(seat, fight, taker, int(request.chosen[0]))))
    except Refusal as refusal:
        return Reply(private=await _card(request, fight, taker, [refusal_notice(refusal).headline]), in_place=True)
    assert isinstance(outcome, Played | Requested)  # no taking has anything to ask
    reply = await request.reply_to(outcome)
    notice = result_notice(outcome, is_posted=True)
    card = await _card(request, fight, taker, [notice.headline])
    return replace(reply, private=card, in_place=True, has_no_secret=reply.private is None)
