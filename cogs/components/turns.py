"""Next, Done, and an example's Plot moves."""

from bot.rules.state import actions
from bot.table import turns
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_next(request: Request, turn: int) -> Reply:
    return await request.play(lambda seat: turns.in_turn(seat, turn, actions.Next()))


async def press_done(request: Request, turn: int) -> Reply:
    return await request.play(lambda seat: turns.in_turn(seat, turn, turns.done(seat)))


async def press_plot_moves(request: Request, step: int) -> Reply:
    return await request.play(lambda seat: turns.plot_moves(seat, step))
