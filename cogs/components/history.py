"""Undo, Redo, and the log's pages and reports. The commands of those names share them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.cards.history import log, report
from bot.cards.history.rewinding import rewound_cards
from bot.cards.kit.card import Card
from bot.cards.play import results
from bot.rules.values.names import tidy
from bot.table import Seat, history, undo
from cogs.runtime.messages import UNDELIVERED
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

_PEOPLE_NAMED = 25  # in a report, since each may take a request


async def undo_steps(request: Request, how_many: int, only: int | None = None) -> Reply:
    return await _rewind(request, partial(undo.plan_undo, how_many, only))


async def redo_steps(request: Request, how_many: int, only: int | None = None) -> Reply:
    return await _rewind(request, partial(undo.plan_redo, how_many, only))


async def _rewind(request: Request, plan: Callable[[Seat], undo.Rewind]) -> Reply:
    rewind = await request.plan_and_act(plan, undo.carry_out)
    public, private, edits = await request.look(lambda seat: rewound_cards(undo.tell(seat, rewind)))
    return Reply(public, private, edits=edits)


async def log_card(request: Request, fight: int, unit: int, before: int | None = None, *, private: bool) -> Card:
    def page(seat: Seat) -> Card:
        return log.log_card(history.log_page(seat, fight, unit, before, private=private), private=private)

    return await request.look(page)


async def report_card(request: Request, fight: int, unit: int, *, private: bool) -> Card:
    def read(seat: Seat) -> report.Report:
        steps = history.step_views(seat, fight, unit, private=private)
        return report.Report(fight, unit, request.interaction.filesize_limit, steps, seat.channel.people)

    writer = await request.look(read)
    title = (await request.look(lambda seat: history.past_fights(seat, fight + 1, 1)))[0].title
    names = await _names(request, [user for user, _ in writer.people.most_common(_PEOPLE_NAMED)])
    return await request.off_the_loop(partial(writer.card, title, names))


async def _names(request: Request, users: list[int]) -> dict[int, str]:
    """Names are not stored, so Discord is asked. Anyone whom it will not name is "someone"."""
    caller = request.interaction.user
    names = {caller.id: caller.display_name}
    for user in set(users) - {caller.id}:
        with suppress(*UNDELIVERED):
            names[user] = (request.bot.get_user(user) or await request.bot.fetch_user(user)).display_name
    return {user: tidy(name) for user, name in names.items()}


async def press_undo(request: Request, step: int) -> Reply:
    return await undo_steps(request, 1, only=step)


async def press_redo(request: Request, step: int, how_many: int = 1) -> Reply:
    return await redo_steps(request, how_many, only=step)


async def press_figures(request: Request, step: int) -> Reply:
    return Reply(private=await request.look(lambda seat: results.working_card(*history.figures(seat, step))))


async def press_working(request: Request, step: int) -> Reply:
    return Reply(private=await request.look(lambda seat: results.working_card(*history.working(seat, step))))


async def press_log(request: Request, fight: int, unit: int, before: int) -> Reply:
    return Reply(private=await log_card(request, fight, unit, before, private=True), in_place=True)


async def press_report(request: Request, fight: int, unit: int) -> Reply:
    return Reply(private=await report_card(request, fight, unit, private=True))


async def press_history(request: Request, before: int | None) -> Reply:
    fights = await request.look(lambda seat: history.past_fights(seat, before, log.FIGHTS_A_PAGE))
    return Reply(private=log.history_card(fights), in_place=True)
