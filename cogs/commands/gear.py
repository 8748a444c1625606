"""/weapon, /supply, /use and /give"""

from typing import Any

from discord.ext import commands

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.values.fields import options_of
from bot.table import gear
from bot.table.seat import Seat
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import NAMED, build_and_play_with_each, play_with_each, slash

_SAVED_WEAPONS = {"name": autocomplete.weapons}


class Weapons(commands.GroupCog, group_name="weapon", group_description="A unit's saved weapons"):
    @slash("add", "Save a weapon, or replace one", options_of(Weapon))
    async def add(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.SaveWeapon(unit=NAMED, weapon=Weapon(**given)))

    @slash("remove", "Remove a saved weapon", options_of(actions.RemoveWeapon), complete=_SAVED_WEAPONS)
    async def remove(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.RemoveWeapon(unit=NAMED, **given))

    @slash("reload", "Give a weapon a full load", options_of(actions.Reload), complete=_SAVED_WEAPONS)
    async def reload(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.Reload(unit=NAMED, **given))


class Supplies(commands.Cog):
    @slash(
        "supply",
        "Give a GURPS unit shield cells, medkits, a spare shield or anything else that runs out",
        options_of(actions.SaveSupply),
    )
    async def supply(self, request: Request, units: str | None = None, **given: Any) -> Reply:
        return await play_with_each(request, units, actions.SaveSupply(unit=NAMED, **given))

    @slash(
        "use",
        "Spend one of a supply, or put on a spare shield",
        options_of(actions.UseSupply),
        complete={"name": autocomplete.supplies},
        target="Whom it is used on; by default, the unit itself",
    )
    async def use(self, request: Request, units: str | None = None, target: str | None = None, **given: Any) -> Reply:
        def using(seat: Seat) -> actions.UseSupply:
            on = None if target is None else seat.unit(target).id
            return actions.UseSupply(unit=NAMED, target=on, **given)

        return await build_and_play_with_each(request, units, using)

    @slash(
        "give",
        "Hand over a weapon, supplies or a shield, or take them from the fallen",
        options_of(actions.Give),
        first="name to unit",
        complete={"name": autocomplete.items, "to": autocomplete.known_units, "unit": autocomplete.givers},
        to="Who gets it",
        unit="Who has it: your own unit, or one that has fallen",
    )
    async def give(self, request: Request, to: str, unit: str | None = None, **given: Any) -> Reply:
        return await request.play(lambda seat: gear.giving(seat, unit, to, **given))
