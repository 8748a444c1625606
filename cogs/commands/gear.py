"""/weapon, /supply and /use"""

from discord.ext import commands

from bot.rules import actions
from bot.rules.gurps.reach import read_reach
from bot.rules.identity import Weapon
from bot.rules.parsing import read_name
from bot.table import Seat
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.declaring import slash
from cogs.slash.lists import LISTED_OR_YOURS, LISTS, play_with_each
from cogs.slash.options import Clearable, Figure, Many, Measure, exact

_A_WEAPON = {"unit": LISTED_OR_YOURS, "name": "The weapon's name"}
_SAVED_WEAPONS = LISTS | {"name": autocomplete.weapons}


class Weapons(commands.GroupCog, group_name="weapon", group_description="A unit's saved weapons"):
    @slash(
        "add",
        "Save a weapon, or replace one",
        LISTS,
        **_A_WEAPON,
        damage="2d+2 pi, or a salvo: 2x beam 3, torpedo",
        power="MW that one attack takes from the unit's spare power",
    )
    async def add(
        self,
        request: Request,
        name: str,
        damage: str,
        unit: str | None = None,
        skill: Figure | None = None,
        shots: Many = 1,
        recoil: Figure = 1,
        accuracy: Clearable = 0,
        reach: str | None = None,
        ammo: Figure | None = None,
        power: Measure | None = None,
    ) -> Reply:
        weapon = Weapon(
            name=read_name(name),
            damage=damage,
            skill=skill,
            shots=shots,
            recoil=recoil,
            accuracy=accuracy,
            reach=None if reach is None else read_reach(reach),
            ammo=ammo,
            power=exact(power) or None,
        )
        return await play_with_each(request, unit, actions.SaveWeapon(unit=0, weapon=weapon))

    @slash("remove", "Remove a saved weapon", _SAVED_WEAPONS, **_A_WEAPON)
    async def remove(self, request: Request, name: str, unit: str | None = None) -> Reply:
        return await play_with_each(request, unit, actions.RemoveWeapon(unit=0, name=name))

    @slash("reload", "Give a weapon a full load", _SAVED_WEAPONS, **_A_WEAPON)
    async def reload(self, request: Request, name: str, unit: str | None = None) -> Reply:
        return await play_with_each(request, unit, actions.Reload(unit=0, name=name))


class Supplies(commands.Cog):
    @slash(
        "supply",
        "Give a GURPS unit shield cells, medkits or anything else that runs out",
        LISTS,
        name="Such as Shield cell",
        count="How many it now has; 0 removes the supply",
        unit=LISTED_OR_YOURS,
        points="Shield points that one restores",
        hp="HP that one restores",
    )
    async def supply(
        self,
        request: Request,
        name: str,
        count: Clearable,
        unit: str | None = None,
        points: Figure | None = None,
        hp: Figure | None = None,
    ) -> Reply:
        return await play_with_each(
            request, unit, actions.SaveSupply(unit=0, name=name, count=count, points=points, hp=hp)
        )

    @slash(
        "use",
        "Spend one of a supply",
        {"name": autocomplete.supplies},
        name="Which supply",
        target="Whom it is used on; by default, the unit itself",
        facing="Where the points go; by default, the lowest",
    )
    async def use(
        self, request: Request, name: str, unit: str | None = None, target: str | None = None, facing: str | None = None
    ) -> Reply:
        def using(seat: Seat) -> actions.UseSupply:
            on = None if target is None else seat.unit(target).id
            return actions.UseSupply(unit=seat.unit(unit).id, name=name, target=on, facing=facing)

        return await request.play(using)
