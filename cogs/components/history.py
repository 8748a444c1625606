"""Undo, Redo, and the log's pages and reports. The commands of those names share them."""

from contextlib import suppress
from functools import partial

from bot.cards.history import log, report
from bot.cards.history.rewinding import rewound_card
from bot.cards.kit.card import Card
from bot.cards.play import results
from bot.rules.parsing import tidy
from bot.rules.secrecy.views import LogPage, Rewinding
from bot.table import history
from cogs.runtime.messages import UNDELIVERED
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request

_REPORT_BATCH = 100  # steps read at a time, so that a long campaign's report does not hold up autocomplete
_PEOPLE_NAMED = 25  # in a report, since each may take a request


def rewinding_reply(rewinding: Rewinding) -> Reply:
    public, private, people, outdated = rewinding
    return Reply(
        public and rewound_card(public, people),
        private and rewound_card(private, people),
        edits=results.cards_again(outdated, people),
    )


async def log_card(request: Request, fight: int, unit: int, before: int | None = None, *, private: bool) -> Card:
    page = await request.look(lambda seat: history.log_page(seat, fight, unit, before, private=private))
    return log.log_card(page, private=private)


async def report_card(request: Request, fight: int, unit: int, *, private: bool) -> Card:
    async def batch(before: int | None) -> LogPage:
        return await request.look(
            lambda seat: history.log_page(seat, fight, unit, before, private=private, size=_REPORT_BATCH)
        )

    page = await batch(None)
    writer = report.Report(fight, unit, request.interaction.filesize_limit)
    await request.off_the_loop(partial(writer.add, page))
    while page.older:
        page = await batch(page.older)
        await request.off_the_loop(partial(writer.add, page))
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
    return rewinding_reply(await request.act(lambda seat: history.undo(seat, 1, only=step)))


async def press_redo(request: Request, step: int, how_many: int = 1) -> Reply:
    return rewinding_reply(await request.act(lambda seat: history.redo(seat, how_many, only=step)))


async def press_figures(request: Request, step: int) -> Reply:
    return Reply(private=results.step_card(*await request.look(lambda seat: history.figures(seat, step))))


async def press_log(request: Request, fight: int, unit: int, before: int) -> Reply:
    return Reply(private=await log_card(request, fight, unit, before, private=True), in_place=True)


async def press_report(request: Request, fight: int, unit: int) -> Reply:
    return Reply(private=await report_card(request, fight, unit, private=True))


async def press_history(request: Request, before: int | None) -> Reply:
    fights = await request.look(lambda seat: history.past_fights(seat, before, log.FIGHTS_A_PAGE))
    return Reply(private=log.history_card(fights), in_place=True)
