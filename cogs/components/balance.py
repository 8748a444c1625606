"""This serves /ruling balance, and the Balance button on a scene's card."""

import time
from collections.abc import Callable
from contextlib import aclosing

from bot.cards.tactics.balance_card import balance_card, progress_card
from bot.rules.tactics.balance import Trial
from bot.rules.values.refusal import Refusal
from bot.table import Seat
from bot.table.balance import trial_of
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

_BETWEEN_REPORTS = 2  # seconds, which keeps the edits well inside Discord's rate limit


async def weigh(request: Request, find_the_trial: Callable[[Seat], Trial]) -> Reply:
    if not request.can_hold_a_fight:
        raise Refusal("balance_needs_a_server")
    trial = await request.look(find_the_trial)
    next_report = 0.0
    async with aclosing(request.bot.simulator.weigh(trial)) as so_far:
        async for balance in so_far:
            if time.perf_counter() >= next_report:
                await request.show_progress(progress_card(balance))
                next_report = time.perf_counter() + _BETWEEN_REPORTS
    return Reply(private=balance_card(balance))


async def press_balance(request: Request, scene: int) -> Reply:
    return await weigh(request, lambda seat: trial_of(seat, scene))
