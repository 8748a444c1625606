"""These functions let a GM say who is near a nova whose wearer is not on the map."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.rules import actions
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.moves.games import game_of
from bot.rules.secrecy.views import UnitView
from bot.rules.values.refusal import Refusal
from bot.table.attacks import targets_of
from bot.table.seat import Seat


class WaitingNova(NamedTuple):
    """This is all that is shown on the card which asks a GM who is near."""

    wearer: UnitView
    damage: str | None  # None if the wearer's figures are hidden from the caller, as they can be in a duel
    others: Sequence[UnitView]  # those who could be near


def _wearer(seat: Seat, unit_id: int) -> GurpsUnit:
    """Find the unit whose nova waits. An id of 0 stands for the first that has one."""
    seat.must_be_live()
    if not seat.opponent:
        seat.audience.must_be_gm("say who is near a nova")
    for unit in seat.projection().known_units():
        if unit.has_a_nova_waiting and unit_id in {0, unit.id}:
            return as_gurps(unit)
    raise Refusal("no_nova_waits")


def waiting(seat: Seat, unit_id: int) -> WaitingNova:
    wearer, projection = _wearer(seat, unit_id), seat.projection()
    alike = (unit for unit in projection.known_units() if game_of(unit) is game_of(wearer))
    others = [unit for unit in alike if unit.id != wearer.id and not unit.destroyed]
    others.sort(key=lambda unit: (unit.has_fallen, wearer.is_allied_with(unit)))
    damage = wearer.novas_waiting[0] if projection.sight(wearer) == "open" else None
    return WaitingNova(projection.unit(wearer), damage, list(map(projection.unit, others)))


def among(seat: Seat, unit_id: int, near: Sequence[int], yards: int) -> actions.SetOffNova:
    """Set the nova off among these units, which are all at one distance."""
    wearer = _wearer(seat, unit_id)
    caught = (actions.InBlast(unit=seat.unit_with_id(each).id, distance=Fraction(yards)) for each in near)
    return actions.SetOffNova(unit=wearer.id, near=tuple(caught))


def at_distances(seat: Seat, unit_id: int, typed: str) -> actions.SetOffNova:
    """Set the nova off among units that are typed as for a blast: `Tom@1, Grunt*@3`. A star passes over its wearer."""
    wearer = _wearer(seat, unit_id)
    near = targets_of(seat, typed).blast
    if not near:
        raise Refusal("distance_missing", name=typed.rstrip("@ "))
    return actions.SetOffNova(
        unit=wearer.id, near=tuple(each for each in near if each.unit != wearer.id or "*" not in typed)
    )
