"""/next, /done and /status"""

from typing import Any

from discord.ext import commands

from bot.cards.sheets import encounter, units
from bot.rules.secrecy.privacy import is_private
from bot.rules.state import actions
from bot.rules.values.fields import options_of
from bot.table import Seat, turns
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.decorator import slash


class Turns(commands.Cog):
    @slash("next", "Move on to the next turn or round", options_of(actions.Next))
    async def next(self, request: Request, **given: Any) -> Reply:
        return await request.play(lambda seat: actions.Next(**given))

    @slash("done", "Say that you have acted")
    async def done(self, request: Request) -> Reply:
        return await request.play(turns.done)

    @slash(
        "status", "Show the fight, or one unit", complete={"unit": autocomplete.known_units}, unit="Show only this unit"
    )
    async def status(self, request: Request, unit: str | None = None, private: bool = False) -> Reply:
        def unit_card(seat: Seat) -> Reply:
            found = seat.unit(unit)
            secret = is_private(asked=private, names=[found])
            card = units.unit_card(seat.sheet(found, private=secret), seat.channel.people, seat.encounter.header.round)
            return Reply.of(card, private=secret)

        if unit is not None:
            return await request.look(unit_card)
        view = await request.look(lambda seat: seat.view(private=private))
        return Reply.of(encounter.encounter_card(*view, request.room), private=private)
