"""/undo, /redo, /amend and /log"""

from dataclasses import replace
from functools import partial

from discord.ext import commands

from bot.cards import log, report, results
from bot.rules.views import LogPage, Rewinding
from bot.table import Seat, history, orders, play
from cogs import autocomplete
from cogs.ask import Ask, Reply, reply_to
from cogs.options import Figure, Many
from cogs.slash import slash

_REPORT_BATCH = 100  # steps read at a time, so that a long campaign's report does not hold up autocomplete


class Record(commands.Cog):
    @slash("undo", "Take back the newest command")
    async def undo(self, ask: Ask, steps: Many = 1) -> Reply:
        return _rewound(await ask.act(lambda seat: history.undo(seat, steps)))

    @slash("redo", "Bring back what was undone")
    async def redo(self, ask: Ask, steps: Many = 1) -> Reply:
        return _rewound(await ask.act(lambda seat: history.redo(seat, steps)))

    @slash(
        "amend",
        "Correct or void an earlier step, and replay those after it",
        step="Its number, from its card or /log",
        target="The unit that should have been hit",
        void="Strike the step out",
    )
    async def amend(
        self,
        ask: Ask,
        step: Figure,
        target: str | None = None,
        facing: str | None = None,
        damage: str | None = None,
        void: bool = False,
    ) -> Reply:
        return reply_to(
            await ask.act(lambda seat: play.propose(seat, orders.amendment(seat, step, target, facing, damage, void)))
        )

    @slash(
        "log",
        "What has happened",
        complete={"unit": autocomplete.known_units},
        unit="Only what involves this unit",
        file="As a Markdown battle report, with a chart",
        fight="A past fight's number, from /encounter history",
    )
    async def log(
        self, ask: Ask, unit: str | None = None, file: bool = False, fight: Figure | None = None, private: bool = False
    ) -> Reply:
        def subject(seat: Seat) -> tuple[int, int, bool]:
            number = history.fight_number(seat, fight)
            found = None if unit is None else history.unit_in_log(seat, unit, number)
            return number, found.id if found else 0, bool(found and found.visibility == "unseen")

        number, unit_id, unseen = await ask.look(subject)
        show = _report if file and ask.permissions.attach_files else _page
        reply = await show(ask, number, unit_id, private or unseen)
        if file and show is _page:
            card = reply.public or reply.private
            assert card
            return Reply.of(
                replace(card, footer="A report needs the Attach Files permission"), private=private or unseen
            )
        return reply


def _rewound(rewinding: Rewinding) -> Reply:
    public, private, people, outdated = rewinding
    return Reply(
        public and results.rewound_card(public, people),
        private and results.rewound_card(private, people),
        edits=results.cards_again(outdated, people),
    )


async def _page(ask: Ask, fight: int, unit: int, private: bool, before: int | None = None) -> Reply:
    page = await ask.look(lambda seat: history.log_page(seat, fight, unit, before, private=private))
    return Reply.of(log.log_card(page, private=private), private=private)


async def _report(ask: Ask, fight: int, unit: int, private: bool) -> Reply:
    async def batch(before: int | None) -> LogPage:
        return await ask.look(
            lambda seat: history.log_page(seat, fight, unit, before, private=private, size=_REPORT_BATCH)
        )

    page = await batch(None)
    writer = report.Report(fight, unit, ask.interaction.filesize_limit)
    await ask.study(partial(writer.add, page.steps))
    while page.older:
        page = await batch(page.older)
        await ask.study(partial(writer.add, page.steps))
    title = (await ask.look(lambda seat: history.past_fights(seat, fight + 1, 1)))[0].title
    return Reply.of(await ask.study(partial(writer.card, title)), private=private)


# Buttons


async def press_undo(ask: Ask, step: int) -> Reply:
    return _rewound(await ask.act(lambda seat: history.undo(seat, 1, only=step)))


async def press_redo(ask: Ask, step: int) -> Reply:
    return _rewound(await ask.act(lambda seat: history.redo(seat, 1, only=step)))


async def press_figures(ask: Ask, step: int) -> Reply:
    return Reply(private=results.step_card(*await ask.look(lambda seat: history.figures(seat, step))))


async def press_log(ask: Ask, fight: int, unit: int, before: int) -> Reply:
    return replace(await _page(ask, fight, unit, True, before), in_place=True)


async def press_report(ask: Ask, fight: int, unit: int) -> Reply:
    return await _report(ask, fight, unit, True)
