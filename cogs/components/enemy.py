"""These are the Plan, Run, Enemy turn and Play solo buttons, and the plan's menu."""

from collections.abc import Callable
from dataclasses import replace

from bot.cards.tactics.plan_card import CHANGED, plan_card
from bot.store import picks
from bot.table import Seat, enemy, turns
from bot.table.enemy import PlanChanged, Planned
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def _show(
    request: Request, planning: Callable[[Seat], Planned], page: int = 0, notice: str | None = None
) -> Reply:
    """Draw a plan, and store which units are taken out of it so that the next press can find them."""
    planned, gm = await request.look(lambda seat: (planning(seat), seat.me))
    if planned.label:
        channel = request.call().channel
        await request.bot.store.write(lambda db: picks.add(db, channel, gm, planned.by_hand))
    return Reply(private=plan_card(planned, request.room, page, notice), in_place=True)


async def press_plan(request: Request) -> Reply:
    return await _show(request, enemy.plan)


def _as_it_now_stands(turn: int, label: int, toggled: frozenset[int] = frozenset()) -> Callable[[Seat], Planned]:
    def planning(seat: Seat) -> Planned:
        by_hand = enemy.taken_out(seat, label)
        turns.must_be_the_turn(seat, turn)
        return enemy.plan(seat, toggled.symmetric_difference(by_hand))

    return planning


async def press_page(request: Request, turn: int, label: int, page: int) -> Reply:
    return await _show(request, _as_it_now_stands(turn, label), page)


async def choose_by_hand(request: Request, turn: int, label: int, page: int) -> Reply:
    return await _show(request, _as_it_now_stands(turn, label, frozenset(map(int, request.chosen))), page)


async def press_run(request: Request, turn: int, label: int, promise: int) -> Reply:
    try:
        played = await request.plan_and_act(
            lambda seat: enemy.rehearse_run(seat, turn, label, promise), enemy.carry_out
        )
    except PlanChanged:
        return await _show(request, _as_it_now_stands(turn, label), notice=CHANGED)
    return replace(await request.reply_to(played), in_place=True)


async def press_enemy_turn(request: Request, turn: int) -> Reply:
    played = await request.plan_and_act(lambda seat: enemy.rehearse_enemy_turn(seat, turn), enemy.carry_out)
    return replace(await request.reply_to(played), in_place=True)


async def press_solo(request: Request, opening: int) -> Reply:
    return await request.reply_to(await request.act(lambda seat: enemy.go_solo(seat, opening)))
