"""/next, /done and /status"""

from discord.ext import commands

from bot.cards import encounter, results, units
from bot.rules import actions
from bot.rules.refusal import Refusal
from bot.table import Seat, orders
from cogs import autocomplete
from cogs.ask import Ask, Reply
from cogs.options import Many
from cogs.slash import slash


class Turns(commands.Cog):
    @slash("next", "Move on to the next turn or round", rounds="Pass this many whole rounds")
    async def next(self, ask: Ask, rounds: Many | None = None) -> Reply:
        return await ask.play(lambda seat: actions.Next(rounds=rounds))

    @slash("done", "Say that you have acted")
    async def done(self, ask: Ask) -> Reply:
        return await ask.play(orders.done)

    @slash(
        "status", "Show the fight, or one unit", complete={"unit": autocomplete.known_units}, unit="Show only this unit"
    )
    async def status(self, ask: Ask, unit: str | None = None, private: bool = False) -> Reply:
        def unit_card(seat: Seat) -> Reply:
            found = seat.unit(unit)
            secret = private or found.visibility == "unseen"
            card = units.unit_card(seat.sheet(found, private=secret), seat.channel.people, seat.encounter.header.round)
            return Reply.of(card, private=secret)

        if unit is not None:
            return await ask.look(unit_card)
        scene = await ask.look(lambda seat: seat.scene(private=private))
        return Reply.of(encounter.encounter_card(*scene, ask.room), private=private)


# Buttons


async def press_next(ask: Ask, turn: int) -> Reply:
    return await ask.play(lambda seat: orders.in_turn(seat, turn, actions.Next()))


async def press_done(ask: Ask, turn: int) -> Reply:
    return await ask.play(lambda seat: orders.in_turn(seat, turn, orders.done(seat)))


async def press_status(ask: Ask) -> Reply:
    return Reply(private=(await press_page(ask, 0)).private)


async def press_page(ask: Ask, page: int) -> Reply:
    scene = await ask.look(lambda seat: seat.scene(private=True))
    return Reply(private=encounter.encounter_card(*scene, ask.room, page), in_place=True)


async def press_sheet(ask: Ask, unit_id: int) -> Reply:
    def unit_card(seat: Seat) -> Reply:
        unit = seat.encounter.unit(unit_id)
        if seat.lens().sight(unit) != "open":
            raise Refusal("no_figures")
        view = seat.sheet(unit, private=True)
        return Reply(private=units.unit_card(view, seat.channel.people, seat.encounter.header.round))

    return await ask.look(unit_card)


async def press_attacks(ask: Ask) -> Reply:
    """For when an attack's own card has scrolled away, or been deleted."""
    attacks = await ask.look(orders.attacks_to_answer)
    return Reply(private=results.attack_card(attacks[0], len(attacks) - 1))
