"""/encounter, and its buttons."""

from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.cards.history import log
from bot.cards.kit.card import Card
from bot.cards.play import gms
from bot.cards.play.requests import answered_card
from bot.rules import actions
from bot.rules.base_unit import Refresh
from bot.rules.values.fields import options_of
from bot.rules.values.refusal import Refusal
from bot.scenes.ready_fights import EXAMPLES, Scenario
from bot.table import Seat, duels, history, members, new_fights, scenes
from bot.table.new_fights import Keep
from cogs.runtime.reply import Reply, reply_to
from cogs.runtime.request import Request
from cogs.slash.command import FightChannel, slash


class Encounters(commands.GroupCog, group_name="encounter", group_description="Run this channel's fight"):
    @slash(
        "start",
        "Start a new fight",
        options_of(actions.Settings, "title order"),
        first="title order",
        keep="Which units carry over (those with a player in the crew)",
        refresh="What is restored on them (shields)",
        from_="Bring the units from another channel or thread in which you are a GM",
    )
    async def start(
        self,
        request: Request,
        keep: Keep = "players",
        refresh: Refresh = "shields",
        from_: FightChannel | None = None,
        **given: Any,
    ) -> Reply:
        title = given.get("title") or None
        order = given.get("order", "free")
        outcome = await request.act(lambda seat: new_fights.start(seat, title, order, keep, refresh, from_))
        return await request.reply_to(outcome)

    @slash("settings", "Change how this fight is run", options_of(actions.Settings))
    async def settings(self, request: Request, **given: Any) -> Reply:
        settings = actions.Settings(**given)
        reply = await request.play(lambda seat: actions.Configure(settings=settings))
        return replace(reply, promises_posts=bool(settings.reminders or settings.deadline))

    @slash("gm", "Appoint or remove one of this channel's GMs", user="Who")
    async def gm(self, request: Request, user: discord.User, remove: bool = False) -> Reply:
        return reply_to(await request.act(lambda seat: members.appoint(seat, seat.person(user.id), remove=remove)))

    @slash("tech-shift", "Full Thrust: move every ship's screens and weapons on a generation")
    async def tech_shift(self, request: Request) -> Reply:
        return await request.play(lambda seat: actions.TechShift())

    @slash("end", "End the fight. Its log is kept")
    async def end(self, request: Request) -> Reply:
        return await request.play(lambda seat: actions.End())

    @slash(
        "duel",
        "Challenge a player to a fight with no GM",
        options_of(actions.Settings, "title deadline scale"),
        opponent="Who",
    )
    async def duel(self, request: Request, opponent: discord.User, **given: Any) -> Reply:
        if opponent.bot:
            raise Refusal("duel_with_a_bot")
        return reply_to(await request.act(lambda seat: duels.challenge(seat, opponent.id, actions.Settings(**given))))

    @slash("history", "List this channel's fights, with their logs")
    async def history(self, request: Request) -> Reply:
        return Reply((await press_history(request, None)).private)

    @slash("example", "Set up a ready fight", scenario="Which fight to try")
    async def example(self, request: Request, scenario: Scenario) -> Reply:
        return await request.play(lambda seat: scenes.running(seat, EXAMPLES[scenario].scene))


async def press_history(request: Request, before: int | None) -> Reply:
    fights = await request.look(lambda seat: history.past_fights(seat, before, log.FIGHTS_A_PAGE))
    return Reply(private=log.history_card(fights), in_place=True)


async def press_ask_gm(request: Request) -> Reply:
    def asking(seat: Seat) -> Card:
        if seat.me in seat.channel.members.gms:
            raise Refusal("already_so")
        return gms.request_card(seat.me, sorted(seat.channel.members.gms), seat.channel.people)

    return Reply(await request.act(asking), asks_a_gm=True)


async def press_appoint(request: Request, person: int, steps_down: int) -> Reply:
    change = await request.act(lambda seat: members.grant(seat, person, steps_down=bool(steps_down)))
    assert request.interaction.message
    return replace(reply_to(change), edits=[(request.interaction.message.id, answered_card("approved", None))])
