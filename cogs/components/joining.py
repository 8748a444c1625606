"""This module answers Play. Someone who has no unit gets a card from which to take a seat or bring one."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.kit.card import Card, Form
from bot.cards.play.joining import joining_card
from bot.cards.play.muster import muster_card
from bot.cards.scenes import forms
from bot.rules.actions import Action
from bot.rules.secrecy.views import Played
from bot.rules.values.refusal import Refusal
from bot.table import Seat, duels, joining
from bot.table.play import play
from cogs.components import console
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_play(request: Request, refusal: Refusal | None = None) -> Reply:
    """Open the caller's console. With no unit they get the ways to have one, and in a duel's muster, their fleet."""

    def before_the_console(seat: Seat) -> Card | None:
        if muster := duels.muster_of(seat):
            return muster_card(muster, refusal)
        return joining_card(joining.ways_in(seat), refusal) if joining.has_yet_to_join(seat) else None

    card = await request.look(before_the_console)
    return Reply(private=card) if card else await console.open_for(request)


async def played_from_the_card(request: Request, action: Callable[[Seat], Action]) -> Reply:
    """Play an action of the card that Play opened, and put in its place whatever Play would open now."""
    try:
        outcome = await request.act(lambda seat: play(seat, action(seat)))
    except Refusal as refusal:
        return replace(await press_play(request, refusal), in_place=True)
    reply = replace(await request.reply_to(outcome), in_place=True, has_no_secret=True)
    return replace(reply, private=(await press_play(request)).private) if isinstance(outcome, Played) else reply


async def choose_seat(request: Request) -> Reply:
    return await played_from_the_card(request, lambda seat: joining.taking(seat, int(request.chosen[0])))


async def choose_saved(request: Request) -> Reply:
    return await played_from_the_card(request, lambda seat: joining.bringing(seat, int(request.chosen[0])))


async def open_block_form(request: Request) -> Form:
    is_a_fleet = await request.look(lambda seat: seat.encounter.header.is_mustering)
    return forms.fleet_form() if is_a_fleet else forms.units_form(is_joining=True)
