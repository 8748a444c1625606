"""Answering an attack from its card, and rolling HT."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.kit.card import Form
from bot.cards.sheets.debts import dodged_form
from bot.rules.state.actions import Action
from bot.rules.values.refusal import Refusal
from bot.table import Seat, answers
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def _answer(request: Request, action: Callable[[Seat], Action]) -> Reply:
    """A private copy of the card is replaced, since it cannot be edited later as the channel's is."""
    return replace(await request.play(action), in_place=True)


async def press_dodge(request: Request, attack: int) -> Reply:
    return await _answer(request, lambda seat: answers.defend(seat, attack, None))


async def press_take(request: Request, attack: int) -> Reply:
    return await _answer(request, lambda seat: answers.defend(seat, attack, 0))


async def press_dodge_all(request: Request, step: int) -> Reply:
    return await _answer(request, lambda seat: answers.dodge_all(seat, step))


async def press_always_dodge(request: Request, step: int) -> Reply:
    return await _answer(request, lambda seat: answers.always_dodge(seat, step))


async def press_roll_ht(request: Request, unit: int) -> Reply:
    return await _answer(request, lambda seat: answers.roll_ht(seat, unit))


async def open_dodged_form(request: Request, attack: int) -> Form:
    return dodged_form(await request.look(lambda seat: answers.under_attack(seat, attack)))


async def submit_dodged_form(request: Request, attack: int) -> Reply:
    typed = request.entered["dodged"]
    if not typed.isdecimal():
        waiting = await request.look(lambda seat: answers.under_attack(seat, attack))
        raise Refusal("dodged_too_many", hits=waiting.hits)
    return await _answer(request, lambda seat: answers.defend(seat, attack, int(typed)))
