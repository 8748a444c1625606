"""The answers to a question."""

from dataclasses import replace
from functools import partial

from bot.cards import notices
from bot.table import asking, play
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_pick(request: Request, offer: int, index: int) -> Reply:
    outcome = await request.plan_and_act(lambda seat: play.plan_choice(seat, offer, index), partial(play.choose, offer))
    return replace(await request.reply_to(outcome), in_place=True)


async def press_decline(request: Request, offer: int) -> Reply:
    await request.act(lambda seat: asking.decline(seat, offer))
    return Reply(private=notices.CANCELLED, in_place=True)


async def press_shift(request: Request, step: int) -> Reply:
    return await request.reply_to(await request.act(lambda seat: asking.which_donor(seat, step)))
