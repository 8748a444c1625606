"""/undo, /redo, /amend and /log, and their buttons."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from discord.ext import commands

from bot.cards import notices
from bot.cards.history import log, report
from bot.cards.history.undo_card import rewound_cards
from bot.cards.kit.card import Card
from bot.cards.play import results
from bot.rules import actions
from bot.rules.base_unit import Ref
from bot.rules.secrecy.privacy import is_private
from bot.rules.values.fields import Text, YesOrNo, options_of
from bot.rules.values.names import tidy
from bot.rules.values.refusal import Refusal
from bot.table import Seat, amendments, duels, history, undo
from cogs.runtime.messages import UNDELIVERED
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import Figure, Many, slash

_PEOPLE_NAMED = 25  # in a report, since each may take a request
_CORRECTIONS = {
    "target": Text("The unit that should have been hit, or a blast's whole list: Tom@0, Ann@3"),
    "facing": Text("Which facing"),
    "damage": Text("2d+2 pi, 6dx5(2) burn, 2x beam 3, or a saved weapon"),
    "void": YesOrNo("Strike the step out"),
    **options_of(actions.Hit, "location"),
}


class History(commands.Cog):
    @slash("undo", "Take back the newest command")
    async def undo(self, request: Request, steps: Many = 1) -> Reply:
        return await _rewind(request, lambda seat: undo.plan_undo(seat, steps))

    @slash("redo", "Bring back what was undone")
    async def redo(self, request: Request, steps: Many = 1) -> Reply:
        return await _rewind(request, lambda seat: undo.plan_redo(seat, steps))

    @slash(
        "amend",
        "Correct or void an earlier step, and replay those after it",
        _CORRECTIONS,
        step="Its number, from its card or /log",
    )
    async def amend(self, request: Request, step: Figure, **given: Any) -> Reply:
        return reply_to(
            await request.plan_and_act(lambda seat: amendments.plan(seat, step, **given), amendments.propose)
        )

    @slash(
        "log",
        "What has happened",
        complete={"unit": autocomplete.known_units},
        unit="Only what involves this unit",
        file="As a Markdown battle report, with a chart, and a replay of the map",
        fight="A past fight's number, from /encounter history",
    )
    async def log(
        self,
        request: Request,
        unit: str | None = None,
        file: bool = False,
        fight: Figure | None = None,
        private: bool = False,
    ) -> Reply:
        def subject(seat: Seat) -> tuple[int, Ref | None]:
            number = history.fight_number(seat, fight)
            return number, None if unit is None else history.unit_in_log(seat, unit, number)

        number, about = await request.look(subject)
        unit_id = about.id if about else 0
        secret = is_private(asked=private, names=[about] if about else [])
        if file and request.permissions.attach_files:
            return Reply.of(await _report_card(request, number, unit_id, private=secret), private=secret)
        card = await _log_card(request, number, unit_id, private=secret)
        if file:
            card = replace(card, footer="A report needs the Attach Files permission")
        return Reply.of(card, private=secret)


async def _rewind(request: Request, plan: Callable[[Seat], undo.Rewind]) -> Reply:
    outcome = await request.plan_and_act(partial(duels.plan_or_propose, plan), duels.carry_out_or_ask)
    return await reply_to_rewind(request, outcome) if isinstance(outcome, undo.Rewind) else reply_to(outcome)


async def reply_to_rewind(request: Request, rewind: undo.Rewind) -> Reply:
    if rewind.is_seen:
        request.reply_so_far = Reply(notices.saved_card("The undo" if rewind.state == "undone" else "The redo"))

    def reply(seat: Seat) -> Reply:
        public, private, edits = rewound_cards(undo.views_of(seat, rewind), request.room)
        return Reply(public, private, edits=edits, revision=seat.channel.revision)

    return await request.look(reply)


async def _log_card(request: Request, fight: int, unit: int, before: int | None = None, *, private: bool) -> Card:
    return await request.look(
        lambda seat: log.log_card(history.log_page(seat, fight, unit, before, private=private), private=private)
    )


async def _report_card(request: Request, fight: int, unit: int, *, private: bool) -> Card:
    def read(seat: Seat) -> report.Report:
        steps = history.step_views(seat, fight, unit, private=private)
        return report.Report(fight, unit, request.interaction.filesize_limit, steps, seat.channel.people)

    writer = await request.look(read)
    (its_summary,) = await request.look(lambda seat: history.past_fights(seat, fight + 1, 1))
    names = await _names(request, [user for user, _ in writer.people.most_common(_PEOPLE_NAMED)])
    return await request.off_the_loop(partial(writer.card, its_summary, names))


async def _names(request: Request, users: list[int]) -> dict[int, str]:
    """Ask Discord for people's names, which are not stored. Anyone whom it will not name is left out."""
    caller = request.interaction.user
    names = {caller.id: caller.display_name}
    for user in set(users) - {caller.id}:
        with suppress(*UNDELIVERED):
            names[user] = (request.bot.get_user(user) or await request.bot.fetch_user(user)).display_name
    return {user: tidy(name) for user, name in names.items()}


async def press_undo(request: Request, step: int) -> Reply:
    return await _rewind(request, lambda seat: undo.plan_undo(seat, 1, pressed=step))


async def press_redo(request: Request, step: int, how_many: int = 1) -> Reply:
    return await _rewind(request, lambda seat: undo.plan_redo(seat, how_many, pressed=step))


async def press_figures(request: Request, step: int) -> Reply:
    return Reply(private=await request.look(lambda seat: results.working_card(*history.figures(seat, step))))


async def press_working(request: Request, step: int) -> Reply:
    return Reply(private=await request.look(lambda seat: results.working_card(*history.working(seat, step))))


async def press_log(request: Request, fight: int, unit: int, before: int) -> Reply:
    return Reply(private=await _log_card(request, fight, unit, before, private=True), in_place=True)


async def press_report(request: Request, fight: int, unit: int) -> Reply:
    await request.look(lambda seat: history.fight_number(seat, fight))
    if not request.permissions.attach_files:
        raise Refusal("cannot_attach")
    return Reply(private=await _report_card(request, fight, unit, private=True))
