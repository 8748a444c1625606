"""These buttons answer an attack, an HT roll, a question, or a request for approval."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.cards import notices
from bot.cards.kit.card import Card, Form
from bot.cards.play.requests import answered_card, secret_request_card
from bot.cards.sheets.debts import dodged_form
from bot.rules.actions import Action
from bot.rules.base_unit import Defence
from bot.rules.secrecy.views import Played
from bot.rules.values.refusal import Refusal
from bot.table import Seat, answers, approvals, play, questions
from bot.table.undo import Rewind
from cogs.commands import history
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def _answer(request: Request, action: Callable[[Seat], Action]) -> Reply:
    """Play an answer. A private copy of the card is replaced now, since it cannot be edited later.

    Where the result is told on another card than the one that was pressed, the caller gets a copy of their own.
    """
    played = await request.act(lambda seat: play.play(seat, action(seat)))
    reply = replace(await request.reply_to(played), in_place=True)
    assert request.interaction.message
    sets_auto_roll = isinstance(played, Played) and played.public and played.public.has("edited")
    is_in_view = request.interaction.message.id in reply.told_on and not sets_auto_roll
    if reply.private or is_in_view or not (reply.told_on and reply.public):
        return reply
    return replace(reply, private=replace(reply.public, pings=()), has_no_secret=True)


async def press_defence(using: Defence | None, request: Request, attack: int) -> Reply:
    return await _answer(request, lambda seat: answers.defend(seat, attack, using=using))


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


async def press_pick(request: Request, question: int, index: int) -> Reply:
    outcome = await request.plan_and_act(
        lambda seat: play.plan_answer(seat, question, index), partial(play.answer, question)
    )
    return replace(await request.reply_to(outcome), in_place=True)


async def press_decline(request: Request, question: int) -> Reply:
    await request.act(lambda seat: questions.decline(seat, question))
    return Reply(private=notices.CANCELLED, in_place=True)


async def press_shift(request: Request, step: int) -> Reply:
    return await request.reply_to(await request.act(lambda seat: questions.which_donor(seat, step)))


def _closing(request: Request, reply: Reply, answered: approvals.Answered, ending: Card) -> Reply:
    """Add to the reply an edit that closes the request's card, and a ping for whoever asked."""
    assert request.interaction.message
    pings = [answered.to_tell] if answered.to_tell else []
    public = reply.public.pinging(pings) if reply.public else None
    return replace(reply, public=public, edits=[*reply.edits, (request.interaction.message.id, ending)])


async def press_approve(request: Request, approval: int) -> Reply:
    outcome, answered = await request.plan_and_act(
        lambda seat: play.plan_approval(seat, approval), partial(play.approve, approval)
    )
    card = answered_card("approved", answered.about, is_a_challenge=answered.is_a_challenge)
    reply = await (
        history.reply_to_rewind(request, outcome) if isinstance(outcome, Rewind) else request.reply_to(outcome)
    )
    return _closing(request, reply if reply.public or reply.private else replace(reply, public=card), answered, card)


async def press_turn_down(request: Request, approval: int) -> Reply:
    answered = await request.act(lambda seat: approvals.close(seat, approval))
    card = answered_card(
        "withdrawn" if answered.withdrawn else "declined", answered.about, is_a_challenge=answered.is_a_challenge
    )
    return _closing(request, Reply.of(card, private=not answered.to_tell), answered, card)


async def press_review(request: Request, approval: int) -> Reply:
    requested = await request.look(lambda seat: approvals.review(seat, approval))
    return Reply(private=secret_request_card(requested))
