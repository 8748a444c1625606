"""The answers to a question."""

from bot.cards import notices
from bot.table import asking, play
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request


async def press_pick(request: Request, offer: int, index: int) -> Reply:
    return reply_to(await request.act(lambda seat: play.choose(seat, offer, index)))


async def press_decline(request: Request, offer: int) -> Reply:
    await request.act(lambda seat: asking.decline(seat, offer))
    return Reply(private=notices.CANCELLED, in_place=True)


async def press_shift(request: Request, step: int) -> Reply:
    return reply_to(await request.act(lambda seat: asking.which_donor(seat, step)))
