"""These are the Script, End fight, Play on and Mend everyone buttons, and the Script card's menus."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.scenes.script_card import script_card
from bot.rules import actions
from bot.rules.secrecy.views import Played
from bot.rules.values.refusal import Refusal
from bot.table import Seat, endings, script, turns
from bot.table.play import play
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_script(request: Request, refusal: Refusal | None = None) -> Reply:
    return Reply(private=script_card(await request.look(script.view_of), refusal), in_place=True)


async def _from_the_script(request: Request, action: Callable[[Seat, int, int], actions.Action]) -> Reply:
    """Play the entry that was chosen, and draw the Script card again."""
    first, second = map(int, request.chosen[0].split(":"))
    try:
        outcome = await request.act(lambda seat: play(seat, action(seat, first, second)))
    except Refusal as refusal:
        return await press_script(request, refusal)
    assert isinstance(outcome, Played)
    reply = await request.reply_to(outcome)
    return replace(reply, private=(await press_script(request)).private, in_place=True)


async def choose_line(request: Request, fight: int, menu: int) -> Reply:
    return await _from_the_script(request, lambda seat, place, text: script.firing(seat, fight, place, text))


async def choose_clock(request: Request, fight: int) -> Reply:
    return await _from_the_script(request, lambda seat, clock, filled: script.moving(seat, fight, clock, filled))


async def press_end_fight(request: Request, fight: int) -> Reply:
    return replace(
        await request.reply_to(await request.act(lambda seat: endings.end_fight(seat, fight))), in_place=True
    )


async def press_play_on(request: Request, fight: int) -> Reply:
    return replace(await request.play(lambda seat: turns.in_fight(seat, fight, actions.PlayOn())), in_place=True)


async def press_mend(request: Request, fight: int) -> Reply:
    return await request.play(lambda seat: endings.mend_everyone(seat, fight))
