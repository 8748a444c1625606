"""These are the buttons, the menu and the form with which a GM says who is near a nova."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.kit.card import Card, Form, Tone
from bot.cards.play.nova_card import YARDS, distances_form, nova_card
from bot.rules.actions import Action
from bot.table import Seat, novas
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_who_is_near(request: Request, wearer: int, yards: int | None = None) -> Reply:
    """Open the card, or with `yards`, draw it again for that distance."""
    nova = await request.look(lambda seat: novas.waiting(seat, wearer))
    return Reply(private=nova_card(nova, yards or YARDS[0]), in_place=yards is not None)


async def _set_off(request: Request, action: Callable[[Seat], Action]) -> Reply:
    reply = await request.play(action)
    answered = reply.private or Card("You have said who is near", tone=Tone.QUIET)
    return replace(reply, private=answered, in_place=True, has_no_secret=reply.private is None)


async def choose_near(request: Request, wearer: int, yards: int) -> Reply:
    return await _set_off(request, lambda seat: novas.among(seat, wearer, list(map(int, request.chosen)), yards))


async def press_nobody(request: Request, wearer: int) -> Reply:
    return await _set_off(request, lambda seat: novas.among(seat, wearer, (), 0))


async def open_distances(request: Request, wearer: int) -> Form:
    await request.look(lambda seat: novas.waiting(seat, wearer))
    return distances_form(wearer)


async def submit_distances(request: Request, wearer: int) -> Reply:
    return await _set_off(request, lambda seat: novas.at_distances(seat, wearer, request.entered["near"]))
