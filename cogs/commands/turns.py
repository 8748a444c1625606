"""/next, /done and /status, and their buttons."""

from typing import Any

from discord.ext import commands

from bot.cards.sheets import overview, units
from bot.rules import actions
from bot.rules.secrecy.privacy import is_private
from bot.rules.state.encounter import Unit
from bot.rules.values.fields import options_of
from bot.rules.values.refusal import Refusal
from bot.table import Seat, turns
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import slash


class Turns(commands.Cog):
    @slash("next", "Move on to the next turn or round", options_of(actions.Next))
    async def next(self, request: Request, **given: Any) -> Reply:
        return await request.play(lambda seat: actions.Next(**given))

    @slash("done", "Say that you have acted")
    async def done(self, request: Request) -> Reply:
        return await request.play(lambda seat: seat.ledger.done_by(seat.me))

    @slash(
        "status", "Show the fight, or one unit", complete={"unit": autocomplete.known_units}, unit="Show only this unit"
    )
    async def status(self, request: Request, unit: str | None = None, private: bool = False) -> Reply:
        def sheet(seat: Seat) -> Reply:
            found = seat.unit(unit)
            return _sheet_reply(seat, found, private=is_private(asked=private, names=[found]))

        if unit is not None:
            return await request.look(sheet)
        view = await request.look(lambda seat: seat.view(private=private))
        return Reply.of(overview.encounter_card(*view, request.room), private=private)


async def press_next(request: Request, turn: int) -> Reply:
    return await request.play(lambda seat: turns.in_turn(seat, turn, actions.Next()))


async def press_done(request: Request, turn: int) -> Reply:
    return await request.play(lambda seat: turns.in_turn(seat, turn, seat.ledger.done_by(seat.me)))


async def press_plot_moves(request: Request, step: int) -> Reply:
    return await request.play(lambda seat: turns.plot_moves(seat, step))


async def press_status(request: Request) -> Reply:
    return Reply(private=(await press_page(request, 0)).private)


async def press_page(request: Request, page: int) -> Reply:
    view = await request.look(lambda seat: seat.view(private=True))
    return Reply(private=overview.encounter_card(*view, request.room, page), in_place=True)


async def press_sheet(request: Request, unit_id: int) -> Reply:
    def sheet(seat: Seat) -> Reply:
        unit = seat.encounter.unit(unit_id)
        if seat.projection().sight(unit) != "open":
            raise Refusal("no_figures")
        return _sheet_reply(seat, unit, private=True)

    return await request.look(sheet)


def _sheet_reply(seat: Seat, unit: Unit, *, private: bool) -> Reply:
    card = units.unit_card(seat.sheet(unit, private=private), seat.channel.people, seat.encounter.header.round)
    return Reply.of(card, private=private)
