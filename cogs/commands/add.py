"""/add"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands
from pydantic import BaseModel

from bot.cards.kit.card import Form
from bot.cards.scenes import forms
from bot.rules import actions
from bot.rules.gurps.armor import read_armor
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.shields import new_shield
from bot.rules.gurps.shields.base import ShieldEdit
from bot.rules.gurps.shields.layers import layers_from
from bot.rules.gurps.traits import read_traits
from bot.rules.thrust.ship import Ship, ShipEdit
from bot.rules.values.fields import Option, Text, options_of
from bot.rules.values.names import read_label, read_name
from bot.table import new_units
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash import autocomplete
from cogs.slash.command import Figure, Many, slash

Owner = discord.User | None
# The descriptions of these in /edit speak of clearing and of locations, which a new unit has no use for.
_IN_BRIEF: dict[str, Option] = {
    "armor": Text("Armor DR: 15, or split, 30/15*", read_armor),
    "side": Text("Its side", read_label),
    "traits": Text("Such as high pain threshold, hard to kill 2", read_traits),
}


def _options(shield: str = "", unit: str = "") -> dict[str, Option]:
    """The options of /edit with these names, and those that every new unit takes. None of them can clear a figure."""
    of_the_shield = options_of(ShieldEdit, shield) if shield else {}
    options = {**of_the_shield, **options_of(actions.UnitEdit, f"{unit} visibility side auto_roll")}
    return {
        field: _IN_BRIEF.get(field) or replace(option, clears=False, required=field == "dr")
        for field, option in options.items()
    }


def _gurps_options(shield: str = "", unit: str = "") -> dict[str, Option]:
    return {**_options(shield, unit), **options_of(actions.EditShield, "layers")}


_POWERED = "dr facings levels power spare_power"
_BODY = "hp armor speed dodge ht traits attacks"
_LISTED_FIRST = "hp armor speed dodge owner visibility count"


def _arrival(owner: Owner, count: int, given: Mapping[str, Any]) -> new_units.Arrival:
    owner_id = owner.id if owner else None
    return new_units.Arrival(owner_id, given.get("visibility"), count, given.get("side"), given.get("auto_roll"))


def _fields_of(model: type[BaseModel], given: Mapping[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in given.items() if field in model.model_fields}


class Add(commands.GroupCog, group_name="add", group_description="Add a unit to this channel's fight"):
    async def _add_gurps_unit(
        self, request: Request, name: str, owner: Owner = None, count: Many = 1, **given: Any
    ) -> Reply:
        """The handler of the five GURPS commands, each of which is named for its kind of shield."""
        assert request.interaction.command
        kind = request.interaction.command.name
        shield = ShieldEdit(**_fields_of(ShieldEdit, given))
        figures = actions.UnitEdit(**_fields_of(actions.UnitEdit, given) | {"weakness": None})  # that is the shield's
        layers = layers_from(given.get("layers", ()))
        unit = GurpsUnit(name=read_name(name), shield=new_shield(kind, shield), layers=layers, **figures.changes())
        return await request.play(lambda seat: new_units.add(seat, unit, _arrival(owner, count, given)))

    depleting = slash(
        "depleting",
        "GURPS: the DR holds while a pool of points lasts",
        _gurps_options(_POWERED, f"engineering electronics {_BODY}"),
        first=f"name {_POWERED} {_LISTED_FIRST}",
    )(_add_gurps_unit)

    energy_levels = slash(
        "energy-levels",
        "GURPS: a screen that gains whole Energy Levels",
        _gurps_options(_POWERED, _BODY),
        first=f"name {_POWERED} {_LISTED_FIRST}",
    )(_add_gurps_unit)

    video_game = slash(
        "video-game",
        "GURPS: a pool that stops everything, and returns after a delay",
        _gurps_options("dr delay rate overflow variants weakness", _BODY),
        first=f"{_LISTED_FIRST} delay rate overflow variants ht side auto_roll",
    )(_add_gurps_unit)

    semi_ablative = slash(
        "semi-ablative",
        "GURPS: a force screen that loses 1 DR for 10 damage",
        _gurps_options("dr variants", _BODY),
        first=_LISTED_FIRST,
    )(_add_gurps_unit)

    unshielded = slash("unshielded", "GURPS: armor and HP only", _gurps_options(unit=_BODY), first=_LISTED_FIRST)(
        _add_gurps_unit
    )

    @slash(
        "full-thrust",
        "A Full Thrust ship",
        {
            **_options(),
            **options_of(ShipEdit, "screen generators armor rows systems parties"),
            **_options(unit="attacks"),
        },
        first="owner visibility count screen generators armor rows",
        hull="Hull boxes",
        armor="Layers, outermost first: 4,2",
        systems="2x beam 3 FP-FS, pds, fire control, drive 4",
    )
    async def full_thrust(
        self, request: Request, name: str, hull: Figure, owner: Owner = None, count: Many = 1, **given: Any
    ) -> Reply:
        fitting = ShipEdit(**_fields_of(ShipEdit, given))
        ship = Ship(name=read_name(name), hull=hull, attacks=given.get("attacks")).edited(fitting)
        return await request.play(lambda seat: new_units.add(seat, ship, _arrival(owner, count, given)))

    @slash("text", "Paste stat blocks, from your notes or a book")
    async def text(self, request: Request) -> Form:
        request.call()  # a DM is refused before anything is typed
        return forms.units_form()

    @slash(
        "saved",
        "A unit from the server's roster",
        _options(),
        first="owner visibility",
        complete={"name": autocomplete.saved_units},
    )
    async def saved(self, request: Request, name: str, owner: Owner = None, count: Many = 1, **given: Any) -> Reply:
        arrival = _arrival(owner, count, given)
        return await request.play(lambda seat: new_units.add_saved(seat, name, arrival))

    @slash(
        "copy",
        "A fresh copy of a unit, weapons and all",
        _options(),
        first="owner visibility",
        complete={"unit": autocomplete.known_units},
        unit="The unit to copy",
    )
    async def copy(
        self, request: Request, unit: str, owner: Owner = None, count: Many = 1, name: str | None = None, **given: Any
    ) -> Reply:
        return await request.play(lambda seat: new_units.copy(seat, unit, name, _arrival(owner, count, given)))
