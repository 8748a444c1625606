"""The cards that only show something: the fight, a unit, the map and the roster."""

from bot.cards.sheets import encounter, roster, units
from bot.cards.sheets.map import map_card
from bot.rules.values.refusal import Refusal
from bot.table import Seat
from bot.table.roster import Roster
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_status(request: Request) -> Reply:
    return Reply(private=(await press_page(request, 0)).private)


async def press_page(request: Request, page: int) -> Reply:
    view = await request.look(lambda seat: seat.view(private=True))
    return Reply(private=encounter.encounter_card(*view, request.room, page), in_place=True)


async def map_reply(request: Request, *, private: bool) -> Reply:
    return Reply.of(await request.look(lambda seat: map_card(seat.view(private=private).fight)), private=private)


async def press_map(request: Request) -> Reply:
    return await map_reply(request, private=True)


async def press_sheet(request: Request, unit_id: int) -> Reply:
    def unit_card(seat: Seat) -> Reply:
        unit = seat.encounter.unit(unit_id)
        if seat.projection().sight(unit) != "open":
            raise Refusal("no_figures")
        view = seat.sheet(unit, private=True)
        return Reply(private=units.unit_card(view, seat.channel.people, seat.encounter.header.round))

    return await request.look(unit_card)


async def press_roster(request: Request, page: int) -> Reply:
    views = await request.look(lambda seat: Roster(seat).views())
    return Reply(private=roster.roster_card(views, request.room, page), in_place=True)
