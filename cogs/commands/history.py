"""/undo, /redo, /amend and /log"""

from dataclasses import replace

from discord.ext import commands

from bot.rules.base_unit import Ref
from bot.rules.secrecy.privacy import is_private
from bot.rules.state import actions
from bot.rules.values.fields import options_of
from bot.table import Seat, amendments, history, questions
from cogs.components.history import log_card, redo_steps, report_card, undo_steps
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.decorator import slash
from cogs.slash.options import Figure, Many


class History(commands.Cog):
    @slash("undo", "Take back the newest command")
    async def undo(self, request: Request, steps: Many = 1) -> Reply:
        return await undo_steps(request, steps)

    @slash("redo", "Bring back what was undone")
    async def redo(self, request: Request, steps: Many = 1) -> Reply:
        return await redo_steps(request, steps)

    @slash(
        "amend",
        "Correct or void an earlier step, and replay those after it",
        step="Its number, from its card or /log",
        target="The unit that should have been hit, or a blast's whole list: Tom@0, Ann@3",
        facing="Which facing",
        damage="2d+2 pi, 6dx5(2) burn, 2x beam 3, or a saved weapon",
        location=options_of(actions.Hit)["location"].description,
        void="Strike the step out",
    )
    async def amend(
        self,
        request: Request,
        step: Figure,
        target: str | None = None,
        facing: str | None = None,
        damage: str | None = None,
        void: bool = False,
        location: str | None = None,
    ) -> Reply:
        def try_out(seat: Seat) -> questions.AmendmentPreview:
            return questions.preview_amendment(
                seat, amendments.amendment(seat, step, target, facing, damage, void, location)
            )

        return reply_to(await request.plan_and_act(try_out, questions.confirm_amendment))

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
        unit_id, secret = about.id if about else 0, is_private(asked=private, names=[about] if about else [])
        if file and request.permissions.attach_files:
            return Reply.of(await report_card(request, number, unit_id, private=secret), private=secret)
        card = await log_card(request, number, unit_id, private=secret)
        if file:
            card = replace(card, footer="A report needs the Attach Files permission")
        return Reply.of(card, private=secret)
