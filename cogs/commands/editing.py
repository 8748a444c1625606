"""/edit, /weapon, /crew and /remove"""

import discord
from discord.ext import commands

from bot.rules import actions
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.facings import Facings
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.variants import read_variants
from bot.rules.identity import Visibility, Weapon
from bot.rules.parsing import read_label, read_name
from bot.rules.thrust.hull import read_layers
from bot.rules.thrust.screens import ScreenType
from bot.rules.thrust.ship import ShipEdit
from bot.table import adding
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.declaring import slash
from cogs.slash.options import Clearable, Figure, Many, Measure, Signed, exact

_NAMED = "Which unit"
_LISTED = "Which unit, or several: Tom, Grunt*"
_LISTED_OR_YOURS = f"{_LISTED}. By default, your only one"
_LISTS = {"unit": autocomplete.lists_of_own_units}


async def _play_with_each(request: Request, units: str | None, action: actions.Part) -> Reply:
    return await request.play(lambda seat: actions.together(action.but(unit=unit.id) for unit in seat.units(units)))


class Edit(
    commands.GroupCog, group_name="edit", group_description="Change a unit. 0 or none clears an optional figure"
):
    @slash(
        "unit",
        "Change a unit's name, side, visibility, body or skills",
        complete=_LISTS,
        unit=_LISTED,
        name="A new name",
        side="Its side; none clears it",
    )
    async def unit(
        self,
        request: Request,
        unit: str,
        name: str | None = None,
        side: str | None = None,
        visibility: Visibility | None = None,
        hp: Clearable | None = None,
        current_hp: Signed | None = None,
        armor: str | None = None,
        body: Body | None = None,
        speed: Measure | None = None,
        dodge: Clearable | None = None,
        engineering: Clearable | None = None,
        electronics: Clearable | None = None,
        auto_roll: bool | None = None,
    ) -> Reply:
        edit = actions.UnitEdit(
            name=None if name is None else read_name(name),
            side=read_label(side),
            visibility=visibility,
            hp=hp,
            current_hp=current_hp,
            armor=None if armor is None else read_armor(armor),
            body=body,
            speed=exact(speed),
            dodge=dodge,
            engineering=engineering,
            electronics=electronics,
            auto_roll=auto_roll,
        )
        return await request.play(lambda seat: adding.edit_unit(seat, unit, edit))

    @slash(
        "shield",
        "Change a GURPS shield",
        unit=_NAMED,
        points="Points now, or Energy Levels gained",
        facing="The facing that points is for; by default, all",
    )
    async def shield(
        self,
        request: Request,
        unit: str,
        facing: str | None = None,
        points: Clearable | None = None,
        dr: Figure | None = None,
        facings: Facings | None = None,
        levels: Figure | None = None,
        toughness: Clearable | None = None,
        pool: Clearable | None = None,
        power: Measure | None = None,
        spare_power: Measure | None = None,
        delay: Clearable | None = None,
        rate: Figure | None = None,
        overflow: bool | None = None,
        variants: str | None = None,
        divisors_wear: bool | None = None,
    ) -> Reply:
        edit = ShieldEdit(
            points=points,
            dr=dr,
            facings=facings,
            levels=levels,
            toughness=toughness,
            pool=pool,
            power=exact(power),
            spare_power=exact(spare_power),
            delay=delay,
            rate=rate,
            overflow=overflow,
            variants=None if variants is None else read_variants(variants),
            divisors_wear=divisors_wear,
        )
        return await request.play(lambda seat: actions.EditShield(unit=seat.unit(unit).id, edit=edit, facing=facing))

    @slash("ship", "Change a Full Thrust ship", unit=_NAMED, armor="Layers, outermost first: 4,2. They start whole")
    async def ship(
        self,
        request: Request,
        unit: str,
        hull: Figure | None = None,
        current_hull: Clearable | None = None,
        rows: Figure | None = None,
        armor: str | None = None,
        screen: ScreenType | None = None,
        generators: Clearable | None = None,
        working: Clearable | None = None,
    ) -> Reply:
        layers = None if armor is None else read_layers(armor)
        edit = ShipEdit(
            hull=hull,
            current_hull=current_hull,
            rows=rows,
            armor=layers,
            screen=screen,
            generators=generators,
            working=working,
        )
        return await request.play(lambda seat: actions.EditShip(unit=seat.unit(unit).id, edit=edit))


class Weapons(commands.GroupCog, group_name="weapon", group_description="A unit's saved weapons"):
    @slash(
        "add",
        "Save a weapon, or replace one",
        complete=_LISTS,
        unit=_LISTED_OR_YOURS,
        name="The weapon's name",
        damage="2d+2 pi, or a salvo: 2x beam 3, torpedo",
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
    ) -> Reply:
        weapon = Weapon(name=read_name(name), damage=damage, skill=skill, shots=shots, recoil=recoil)
        return await _play_with_each(request, unit, actions.SaveWeapon(unit=0, weapon=weapon))

    @slash(
        "remove",
        "Remove a saved weapon",
        complete=_LISTS | {"name": autocomplete.weapons},
        unit=_LISTED_OR_YOURS,
        name="The weapon's name",
    )
    async def remove(self, request: Request, name: str, unit: str | None = None) -> Reply:
        return await _play_with_each(request, unit, actions.RemoveWeapon(unit=0, name=name))


class Units(commands.Cog):
    @slash("remove", "Take a unit out of the fight", complete=_LISTS, unit=_LISTED)
    async def remove(self, request: Request, unit: str) -> Reply:
        return await _play_with_each(request, unit, actions.Remove(unit=0))

    @slash("crew", "Let someone else run a unit too", user="Who joins the crew")
    async def crew(self, request: Request, user: discord.User, unit: str | None = None, remove: bool = False) -> Reply:
        return await request.play(
            lambda seat: actions.SetCrew(unit=seat.unit(unit).id, person=seat.person(user.id), remove=remove)
        )
