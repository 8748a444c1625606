"""/edit, /crew and /remove"""

import discord
from discord.ext import commands

from bot.rules import actions
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.facings import Facings
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.variants import read_variants
from bot.rules.gurps.shields.weakness import read_weakness
from bot.rules.identity import Visibility
from bot.rules.parsing import folded, read_label, read_name
from bot.rules.thrust.hull import read_layers
from bot.rules.thrust.screens import ScreenType
from bot.rules.thrust.ship import ShipEdit
from bot.rules.thrust.system_text import read_systems
from bot.table import adding
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.declaring import slash
from cogs.slash.lists import LISTED, LISTS, play_with_each
from cogs.slash.options import Clearable, Figure, Measure, Signed, exact

_NAMED = "Which unit"


class Edit(
    commands.GroupCog, group_name="edit", group_description="Change a unit. 0 or none clears an optional figure"
):
    @slash(
        "unit",
        "Change a unit's name, side, visibility, body or skills",
        complete=LISTS,
        unit=LISTED,
        name="A new name",
        side="Its side; none clears it",
        armor="Armor DR: 15, 30/15*, or a hull's 20/10/5. With a location, torso makes it the torso's again",
        location="The one location that armor is for",
        thrust="What it can turn and change velocity by in a plotted move",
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
        ht: Clearable | None = None,
        size: Signed | None = None,
        location: str | None = None,
        thrust: Clearable | None = None,
    ) -> Reply:
        edit = actions.UnitEdit(
            name=None if name is None else read_name(name),
            side=read_label(side),
            visibility=visibility,
            hp=hp,
            current_hp=current_hp,
            armor=None if armor is None else "torso" if folded(armor) == "torso" else read_armor(armor),
            body=body,
            speed=exact(speed),
            dodge=dodge,
            engineering=engineering,
            electronics=electronics,
            auto_roll=auto_roll,
            ht=ht,
            size=size,
            location=location,
            thrust=thrust,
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
        weakness: str | None = None,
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
            weakness=None if weakness is None else read_weakness(weakness),
        )
        return await request.play(lambda seat: actions.EditShield(unit=seat.unit(unit).id, edit=edit, facing=facing))

    @slash(
        "ship",
        "Change a Full Thrust ship",
        unit=_NAMED,
        armor="Layers, outermost first: 4,2. They start whole",
        systems="Its whole list: 2x beam 3 FP-FS, pds, drive 4. What it had already keeps its damage",
        lost="Systems to cross off: beam 2, 2x pds",
        repaired="Systems to put right, or fill up again",
        complete=dict.fromkeys(("lost", "repaired"), autocomplete.lists_of_systems),
    )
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
        systems: str | None = None,
        lost: str | None = None,
        repaired: str | None = None,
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
            systems=None if systems is None else read_systems(systems),
            lost=lost,
            repaired=repaired,
        )
        return await request.play(lambda seat: actions.EditShip(unit=seat.unit(unit).id, edit=edit))


class Units(commands.Cog):
    @slash("remove", "Take a unit out of the fight", complete=LISTS, unit=LISTED)
    async def remove(self, request: Request, unit: str) -> Reply:
        return await play_with_each(request, unit, actions.Remove(unit=0))

    @slash("crew", "Let someone else run a unit too", user="Who joins the crew")
    async def crew(self, request: Request, user: discord.User, unit: str | None = None, remove: bool = False) -> Reply:
        return await request.play(
            lambda seat: actions.SetCrew(unit=seat.unit(unit).id, person=seat.person(user.id), remove=remove)
        )
