"""/encounter"""

from dataclasses import replace

import discord
from discord.ext import commands

from bot.cards import notices
from bot.rules import actions
from bot.rules.encounter.examples import EXAMPLES, Scenario
from bot.rules.encounter.state import AutoRoll, Trust, TurnOrder
from bot.rules.identity import Refresh
from bot.rules.parsing import read_label
from bot.table import campaign, starting
from bot.table.starting import Keep
from cogs.components.history import press_history
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash.declaring import slash
from cogs.slash.options import Clearable, FightChannel, Measure, exact


class Encounters(commands.GroupCog, group_name="encounter", group_description="Run this channel's fight"):
    @slash(
        "start",
        "Start a new fight",
        keep="Which units carry over (those with a player in the crew)",
        refresh="What is restored on them (shields)",
        from_="Bring the units from another channel or thread in which you are a GM",
    )
    async def start(
        self,
        request: Request,
        title: str | None = None,
        order: TurnOrder = "free",
        keep: Keep = "players",
        refresh: Refresh = "shields",
        from_: FightChannel | None = None,
    ) -> Reply:
        named = read_label(title) or None
        outcome = await request.act(lambda seat: starting.start(seat, named, order, keep, refresh, from_))
        return await request.reply_to(outcome)

    @slash(
        "settings",
        "Change how this fight is run",
        trust="With gm, players act in turn with saved figures, and a GM approves new ones",
        reminders="Hours before those who are awaited get one reminder; 0 is off",
        auto_roll="Whose units dodge at once, unless their crews have chosen",
        deadline="Hours before waiting rolls are made and players who are awaited pass; 0 is off",
        scale="GURPS: yards to one unit of the map, for ranges and blasts; 0 is none",
    )
    async def settings(
        self,
        request: Request,
        title: str | None = None,
        order: TurnOrder | None = None,
        trust: Trust | None = None,
        rerolls: bool | None = None,
        reminders: Clearable | None = None,
        auto_roll: AutoRoll | None = None,
        deadline: Clearable | None = None,
        scale: Measure | None = None,
    ) -> Reply:
        settings = actions.Settings(
            title=read_label(title),
            order=order,
            trust=trust,
            rerolls=rerolls,
            reminders=reminders,
            auto_roll=auto_roll,
            deadline=deadline,
            scale=exact(scale),
        )
        reply = await request.play(lambda seat: actions.Configure(settings=settings))
        return replace(reply, promises_posts=bool(reminders or deadline))

    @slash("gm", "Appoint or remove one of this channel's GMs", user="Who")
    async def gm(self, request: Request, user: discord.User, remove: bool = False) -> Reply:
        await request.act(lambda seat: campaign.appoint(seat, user.id, remove=remove))
        return Reply(notices.gm_changed(user.id, removed=remove))

    @slash("tech-shift", "Full Thrust: move every ship's screens and weapons on a generation")
    async def tech_shift(self, request: Request) -> Reply:
        return await request.play(lambda seat: actions.TechShift())

    @slash("end", "End the fight. Its log is kept")
    async def end(self, request: Request) -> Reply:
        return await request.play(lambda seat: actions.End())

    @slash("history", "List this channel's fights, with their logs")
    async def history(self, request: Request) -> Reply:
        return Reply((await press_history(request, None)).private)

    @slash("example", "Set up a ready fight", scenario="Which fight to try")
    async def example(self, request: Request, scenario: Scenario) -> Reply:
        fight = EXAMPLES[scenario]
        return await request.play(lambda seat: campaign.example(seat, fight))
