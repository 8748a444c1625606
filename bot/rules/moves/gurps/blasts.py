"""An explosion among units at their distances. One damage roll serves for all of them."""

from collections.abc import Iterator
from math import atan2, tau

from bot.rules import actions, events
from bot.rules.base_unit import BaseUnit, Ref
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.explosions import Explosion, explosion_of, felt_at, fragment_hits, kind_at
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.map.geometry import CLOCK, Point
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps.hits import Rolled, roll_damage, roll_locations, strike
from bot.rules.moves.gurps.ranges import caught_at
from bot.rules.questions import WhichFacing, which_facing
from bot.rules.values import limits
from bot.rules.values.dice import FACES, entered_or
from bot.rules.values.refusal import naming, refuse_options
from bot.rules.values.success import Check, roll_against


def check_limits(draft: Draft, action: actions.Strike, damage: Damage, times: int) -> None:
    """Refuse a blast that could be too much work. No limit counts an unseen unit that the map has found."""
    fragments = explosion_of(damage).fragments
    fragment_dice = fragments.dice if fragments else 0
    if action.centred:
        limits.MAP_BLAST.check(times * (len(damage.parts) + fragment_dice))
    counted = sum(not action.centred or draft.unit(unit).visibility != "unseen" for unit in action.targets)
    limits.HITS.check(len(damage.parts) * times * counted)
    draft.ask_for_dice(fragment_dice * times * counted)


def unsettled(draft: Draft, action: actions.Strike, damage: Damage) -> WhichFacing | None:
    """Refuse a bad blast before anything is rolled, or give the question of which facing it strikes."""
    if all(caught.distance for caught in action.blast):
        refuse_options("it is for a direct hit, and nobody is at 0", location=damage.location)
    for caught in action.blast:
        unit = as_gurps(draft.unit(caught.unit))
        facing = caught.facing or action.facing
        if question := which_facing(unit, facing, unit.shield.facing_names):
            return question
        with naming(unit.name):
            read_facing(facing, unit.shield.facing_names)
    return None


def explode(
    draft: Draft,
    by: Ref | None,
    action: actions.Strike,
    damage: Damage,
    times: int,
    *,
    halved: bool = False,
    amp: int = 0,
    is_a_nova: bool = False,
) -> None:
    """Roll the blast once, and deal it to each unit that is caught. A nova is never refused."""
    explosion = explosion_of(damage)
    with entered_or(draft.dice, action.rolled) as cup:
        rolls = roll_damage(explosion.blast, times, cup, by, action.target, halved=halved, amp=amp)
    the_roll = {
        "dice": tuple(face for rolled in rolls for throw in rolled.dice for face in throw),
        "rolled": tuple(points for rolled in rolls for points in rolled.points),
        "halved": halved,
        "amp": amp,
        "entered": bool(action.rolled),
    }
    for caught in action.blast:
        unit = as_gurps(draft.unit(caught.unit))
        its_hit = action.but(target=caught.unit, rolled=(), facing=caught.facing or action.facing)
        felt = list(_felt(rolls, caught))
        checks, fragments = _fragments(draft, explosion, unit, caught, times)
        draft.change(
            unit,
            events.Blasted,
            by=by,
            weapon=action.weapon,
            damage=str(damage),
            **the_roll,
            distance=caught.distance,
            is_a_nova=is_a_nova,
            felt=sum(sum(rolled.points) for rolled in felt),
            fragment_checks=checks,
            fragments=fragments,
        )
        called = unit.place_struck(None if caught.distance else damage.location, its_hit.facing)
        for rolled in felt:
            where = roll_locations(called, len(rolled.points), draft.dice, by, unit.id)
            strike(draft, by, its_hit, rolled, where, follows=True, may_refuse=not is_a_nova)
        if explosion.fragments and fragments:
            (rolled,) = roll_damage([explosion.fragments], fragments, draft.dice, by, unit.id)
            called = unit.place_struck(explosion.fragments.location, its_hit.facing)
            where = roll_locations(called, fragments, draft.dice, by, unit.id)
            of_fragments = its_hit.but(weapon="fragments", wounding=None)
            strike(draft, by, of_fragments, rolled, where, follows=True, may_refuse=not is_a_nova)


def scatter_of(draft: Draft, thrower: BaseUnit, target: GurpsUnit, missed_by: int) -> events.Scatter:
    """Roll where a blast lands that has missed. A 1 is straight beyond the spot, and each pip more is 60° clockwise.

    For a thrower that is unseen or off the map, a 1 is north, so that the landing does not point back at it.
    """
    assert target.position
    spot = target.position.at
    start = thrower.position.at if thrower.position and thrower.visibility != "unseen" else spot
    die = draft.dice.for_roll("scatter", thrower.id, target.id).one()
    onwards = atan2(spot.x - start.x, spot.y - start.y) / tau * CLOCK
    at = spot.ahead(onwards + (die - 1) * CLOCK / len(FACES), float(missed_by * draft.header.yard))
    return events.Scatter(die=die, at=at.kept())


def explode_at(draft: Draft, by: Ref, action: actions.Attack, damage: Damage, spot: Point, *, halved: bool) -> None:
    """Set off a blast where it has landed, among whomever the map finds there."""
    assert draft.header.scale  # a blast that the map fills in has one
    units = (unit for unit in draft.units.values() if isinstance(unit, GurpsUnit))
    if caught := caught_at(spot, draft.header.scale, damage, units):
        explode(draft, by, action.but(blast=tuple(caught)), damage._replace(location=None), 1, halved=halved)


def _felt(rolls: list[Rolled], caught: actions.InBlast) -> Iterator[Rolled]:
    """Yield the damage that reaches this unit. Away from the centre, a result of 0 is no hit."""
    for rolled in rolls:
        weakened = (felt_at(caught.distance, rolled.damage, points) for points in rolled.points)
        if points := tuple(each for each in weakened if each or not caught.distance):
            yield Rolled(kind_at(caught.distance, rolled.damage), points)


def _fragments(
    draft: Draft, explosion: Explosion, unit: GurpsUnit, caught: actions.InBlast, times: int
) -> tuple[tuple[Check, ...], int]:
    """Roll for the fragments to hit the unit. Give the rolls, and the number of hits."""
    if explosion.fragments and not caught.distance:
        return (), times
    skill = explosion.fragments_skill(caught.distance, unit.size)
    dice = draft.dice.for_roll("fragments", unit.id)
    checks = () if skill is None else tuple(roll_against(skill, dice) for _ in range(times))
    return checks, sum(map(fragment_hits, checks))
