"""The answers to a question."""

from dataclasses import replace
from functools import partial

from bot.cards import notices
from bot.table import play, questions
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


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
