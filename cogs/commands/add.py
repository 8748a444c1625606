"""/add"""

from dataclasses import KW_ONLY, dataclass

import discord
from discord.ext import commands

from bot.rules.encounter.state import Unit
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.facings import Facings
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.unshielded import Unshielded
from bot.rules.gurps.shields.variants import read_variants
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.shields.weakness import read_weakness
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Visibility
from bot.rules.parsing import read_label, read_name
from bot.rules.thrust.hull import read_layers
from bot.rules.thrust.screens import ScreenType
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.thrust.system_text import read_systems
from bot.table import adding
from bot.table.roster import Roster
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.declaring import slash
from cogs.slash.options import Clearable, Figure, Many, Measure, exact, given


@dataclass
class Joining:
    owner: discord.User | None = None
    visibility: Visibility | None = None
    count: Many = 1
    _: KW_ONLY
    side: str | None = None
    auto_roll: bool | None = None

    @property
    def arrival(self) -> adding.Arrival:
        owner = self.owner.id if self.owner else None
        return adding.Arrival(owner, self.visibility, self.count, read_label(self.side), self.auto_roll)


@dataclass
class BehindTheShield:
    hp: Figure | None = None
    armor: str | None = None
    speed: Measure | None = None
    dodge: Figure | None = None
    _: KW_ONLY
    ht: Figure | None = None

    def unit(self, name: str, shield: AnyShield) -> GurpsUnit:
        armor, speed = read_armor(self.armor), exact(self.speed) or None
        figures = given(hp=self.hp, dodge=self.dodge, ht=self.ht)
        return GurpsUnit(name=read_name(name), shield=shield, armor=armor, speed=speed, **figures)


@dataclass
class Generator:
    dr: Figure
    facings: Facings | None = None
    levels: Figure | None = None
    power: Measure | None = None
    spare_power: Measure | None = None

    def figures(self) -> dict[str, object]:
        power, spare_power = exact(self.power) or None, exact(self.spare_power) or None
        return given(dr=self.dr, facings=self.facings, levels=self.levels, power=power, spare_power=spare_power)


async def _add(request: Request, unit: Unit, joining: Joining) -> Reply:
    return await request.play(lambda seat: adding.add(seat, unit, joining.arrival))


class Add(commands.GroupCog, group_name="add", group_description="Add a unit to this channel's fight"):
    @slash("depleting", "GURPS: the DR holds while a pool of points lasts")
    async def depleting(
        self,
        request: Request,
        name: str,
        generator: Generator,
        behind: BehindTheShield,
        joining: Joining,
        engineering: Figure | None = None,
        electronics: Figure | None = None,
    ) -> Reply:
        unit = behind.unit(name, Depleting.model_validate(generator.figures()))
        return await _add(request, unit.but(engineering=engineering, electronics=electronics), joining)

    @slash("energy-levels", "GURPS: a screen that gains whole Energy Levels")
    async def energy_levels(
        self, request: Request, name: str, generator: Generator, behind: BehindTheShield, joining: Joining
    ) -> Reply:
        return await _add(request, behind.unit(name, EnergyLevels.model_validate(generator.figures())), joining)

    @slash("video-game", "GURPS: a pool that stops everything, and returns after a delay")
    async def video_game(
        self,
        request: Request,
        name: str,
        dr: Figure,
        behind: BehindTheShield,
        joining: Joining,
        delay: Clearable | None = None,
        rate: Figure | None = None,
        overflow: bool = False,
        variants: str | None = None,
        *,
        weakness: str | None = None,
    ) -> Reply:
        figures = given(delay=delay, rate=rate, weakness=None if weakness is None else read_weakness(weakness))
        shield = VideoGame(dr=dr, overflow=overflow, variants=read_variants(variants), **figures)
        return await _add(request, behind.unit(name, shield), joining)

    @slash("semi-ablative", "GURPS: a force screen that loses 1 DR for 10 damage")
    async def semi_ablative(
        self,
        request: Request,
        name: str,
        dr: Figure,
        behind: BehindTheShield,
        joining: Joining,
        variants: str | None = None,
    ) -> Reply:
        return await _add(request, behind.unit(name, SemiAblative(dr=dr, variants=read_variants(variants))), joining)

    @slash("unshielded", "GURPS: armor and HP only")
    async def unshielded(self, request: Request, name: str, behind: BehindTheShield, joining: Joining) -> Reply:
        return await _add(request, behind.unit(name, Unshielded()), joining)

    @slash("full-thrust", "A Full Thrust ship", armor="Layers, outermost first: 4,2")
    async def full_thrust(
        self,
        request: Request,
        name: str,
        hull: Figure,
        joining: Joining,
        screen: ScreenType | None = None,
        generators: Clearable | None = None,
        armor: str | None = None,
        rows: Figure | None = None,
        *,
        systems: str | None = None,
    ) -> Reply:
        fitting = ShipEdit(screen=screen, generators=generators, armor=read_layers(armor), rows=rows)
        ship = Ship(name=read_name(name), hull=hull, systems=read_systems(systems))
        return await _add(request, ship.edited(fitting), joining)

    @slash("saved", "A unit from the server's roster", complete={"name": autocomplete.saved_units})
    async def saved(self, request: Request, name: str, joining: Joining) -> Reply:
        return await request.play(
            lambda seat: adding.add_numbering_twins(seat, [Roster(seat).load(name)], joining.arrival)
        )

    @slash(
        "copy",
        "A fresh copy of a unit, weapons and all",
        complete={"unit": autocomplete.known_units},
        unit="The unit to copy",
    )
    async def copy(self, request: Request, unit: str, joining: Joining, name: str | None = None) -> Reply:
        return await request.play(lambda seat: adding.copy(seat, unit, name, joining.arrival))
