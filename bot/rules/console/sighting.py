"""The finer aim of a console's attack: its range, its location, and who else is in its blast."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple
from zlib import crc32

from bot.rules import actions
from bot.rules.aiming import Sights
from bot.rules.console.offers import Viewer
from bot.rules.console.picks import Picks
from bot.rules.encounter.state import Unit
from bot.rules.games import game_of
from bot.rules.identity import Weapon
from bot.rules.secrecy.views import OpenUnit, UnitView

RINGS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 25, 30)  # yards from the centre of a blast


class Bystander(NamedTuple):
    """One that has facings is offered once for each."""

    view: UnitView
    facing: str | None

    @property
    def key(self) -> int:
        return crc32(f"{self.view.ref.id} {self.facing}".encode())


class Sighting(NamedTuple):
    sights: Sights
    bystanders: Sequence[Bystander]  # all who could be, while they are being picked
    is_centred: bool = False  # the map finds them


def sighting(viewer: Viewer, units: Sequence[Unit], weapon: Weapon, target: Unit, picks: Picks) -> Sighting | None:
    """Only one unit at a time throws at a spot."""
    game, view = game_of(target), viewer.projection.unit(target)
    sights = game.sights(weapon, view.unit if isinstance(view, OpenUnit) else None)
    if sights is None:
        return None
    if units[1:]:
        sights = sights._replace(explodes=False, has_fragments=False)
    header = viewer.encounter.header
    if header.scale and target.position:
        sights = sights._replace(bands=()) if all(unit.position for unit in units) else sights
        is_a_blast = sights.has_fragments or (sights.explodes and _catches_others(viewer, weapon, target))
        return Sighting(sights._replace(explodes=False, has_fragments=False), (), is_a_blast)
    near = _could_be_caught(viewer, target) if sights.explodes and picks.sighting else []
    return Sighting(
        sights,
        [
            Bystander(viewer.projection.unit(unit), aim.facing)
            for unit in near
            for aim in game.aims(units[0], weapon, unit)
        ],
    )


def _catches_others(viewer: Viewer, weapon: Weapon, target: Unit) -> bool:
    strike = actions.Strike(target=target.id, damage=weapon.damage)
    return (
        len(game_of(target).caught_around(viewer.encounter.header, strike, target, _could_be_caught(viewer, target)))
        > 1
    )


def _could_be_caught(viewer: Viewer, target: Unit) -> list[Unit]:
    """The target's own side first."""
    standing = (unit for unit in viewer.projection.known_units() if unit is not target and not unit.destroyed)
    alike = (unit for unit in standing if game_of(unit) is game_of(target))
    return sorted(alike, key=lambda unit: unit.side_key != target.side_key)


def still_on_offer(viewer: Viewer, picks: Picks, target: Unit | None, found: Sighting | None) -> Picks:
    """Without what does not suit the weapon or the target that is now picked."""
    if not (found and target):
        return picks.but(sighting=False, aimed=False, location=None, bystanders=(), system=None)
    near = {unit.id for unit in _could_be_caught(viewer, target)} if found.sights.explodes and picks.bystanders else ()
    return picks.but(
        aimed=picks.aimed and bool(found.sights.accuracy),
        location=picks.location if picks.location in found.sights.locations else None,
        system=picks.system if picks.system in found.sights.systems else None,
        bystanders=tuple(each for each in picks.bystanders if each.unit in near),
    )


def options_of(picks: Picks, found: Sighting | None) -> dict[str, object]:
    """For the attack. Fragments count only where there are distances, so they make a blast even of one target."""
    if not (found and picks.target):
        return {}
    is_a_blast = picks.bystanders or found.sights.has_fragments
    blast = (actions.InBlast(unit=picks.target, distance=Fraction(0)), *picks.bystanders) if is_a_blast else ()
    return {
        "aim": picks.aimed,
        "location": picks.location,
        "blast": blast,
        "system": picks.system,
        "centred": found.is_centred,
    }
