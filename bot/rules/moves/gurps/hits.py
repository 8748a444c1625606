"""Damage that has hit: rolling it, and landing it on a unit."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from bot.rules import actions, events
from bot.rules.base_unit import Landed, Ref
from bot.rules.gurps import late_answers
from bot.rules.gurps.damage import Damage
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.map.geometry import Point
from bot.rules.moves.damage_text import damage_for
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps.screens import donors_to
from bot.rules.values import limits
from bot.rules.values.dice import Dice, entered_or
from bot.rules.values.effects import Influences, of_kinds
from bot.rules.values.locations import BY_ROLL, Called, Location, read_location
from bot.rules.values.refusal import Refusal

_LOCATION_DICE = 3


class Rolled(NamedTuple):
    """One part of the damage, with what it rolled for each hit."""

    damage: Damage
    points: tuple[int, ...]
    dice: Sequence[tuple[int, ...]] = ()
    amp: int = 0  # of the first hit's points


class Locations(NamedTuple):
    locations: tuple[Location, ...] = ()
    dice: tuple[int, ...] = ()


def damage_of(action: actions.Strike, hits: int, read: Callable[[str], Damage] = damage_for) -> Damage:
    """Read the action's damage, with the location that its text or the `location` option gives."""
    damage = read(action.damage)
    limits.DICE_A_COMMAND.check(damage.all_dice * hits)
    limits.HITS.check(len(damage.parts) * hits)
    if action.location is None:
        return damage
    called = read_location(action.location)
    if damage.location not in {None, called}:
        raise Refusal("two_locations", names=[damage.location, called])
    return damage._replace(location=called)


def roll_damage(
    parts: Sequence[Damage], hits: int, dice: Dice, by: Ref | None, target: int, *, halved: bool = False, amp: int = 0
) -> list[Rolled]:
    """Roll each part of the damage for each hit. The `amp` is added to the very first, and is never halved."""
    rolled = []
    for part in parts:
        faces = iter(dice.for_roll("damage", by.id if by else None, target, part.formula).roll(part.dice * hits))
        throws = [tuple(islice(faces, part.dice)) for _ in range(hits)]
        points = tuple(part.total(sum(throw)) // (2 if halved else 1) for throw in throws)
        rolled.append(Rolled(part._replace(location=None) if part.location else part, points, throws))
    if amp:
        first, *later = rolled[0].points
        rolled[0] = rolled[0]._replace(points=(first + amp, *later), amp=amp)
    return rolled


def roll_locations(called: Called | None, hits: int, dice: Dice, by: Ref | None, target: int) -> Locations:
    if called != "random":
        return Locations((called,) * hits if called else ())
    dice.for_roll("location", by.id if by else None, target)
    throws = [dice.roll(_LOCATION_DICE) for _ in range(hits)]
    return Locations(tuple(BY_ROLL[sum(throw)] for throw in throws), tuple(chain(*throws)))


def land(
    draft: Draft,
    by: Ref | None,
    action: actions.Strike,
    damage: Damage,
    hits: int,
    *,
    halved: bool = False,
    amp: int = 0,
    **facts: Any,
) -> None:
    """Roll damage and locations, and land the hits. Entered dice left over from the damage go to the locations."""
    called = as_gurps(draft.unit(action.target)).place_struck(damage.location, action.facing)
    with entered_or(draft.dice, action.rolled) as cup:
        rolls = roll_damage(damage.parts, hits, cup, by, action.target, halved=halved, amp=amp)
        # Entered location dice are accepted even for a hull in sections, or a refusal would tell a masked unit's armor.
        has_some_left = len(action.rolled) > len(cup.thrown)
        entered = roll_locations(damage.location, hits, cup, by, action.target) if has_some_left else None
        is_random = called == "random"
        where = entered if entered and is_random else roll_locations(called, hits, draft.dice, by, action.target)
    for index, rolled in enumerate(rolls):
        shown = Locations(where.locations) if index else where  # only the first event shows the location dice
        strike(draft, by, action, rolled, shown, follows=index > 0, halved=halved, **facts)


def protection_among(influences: Influences, unit: GurpsUnit) -> Influences:
    """Keep the influences that bear on a hit: those on the unit's armor, and on its shield if it has one."""
    return of_kinds(influences, "dr", *(["screens_down"] if influences and unit.shield.gauges() else []))


def protection_of(draft: Draft, unit: GurpsUnit) -> Influences:
    """Find the effects on the unit's armor and shield, for a hit that is about to meet them."""
    return draft.felt_by(unit, protection_among(unit.influences(draft.header.zones), unit))


def suffer(draft: Draft, unit: GurpsUnit, hazard: events.Hazard, source: Point | None, acting: Influences) -> None:
    """Land a hit at the unit's tick. It strikes the side that faces its source, or with no source, the front."""
    side = unit.side_towards(unit.position, source) if unit.position and source else None
    hit = actions.Strike(target=unit.id, damage=hazard.damage, facing=side or "front")
    influences = draft.felt_by(unit, protection_among(acting, unit))
    land(draft, None, hit, read_stored_damage(hazard.damage), 1, influences=influences, hazard=hazard, may_refuse=False)


def strike(
    draft: Draft,
    by: Ref | None,
    action: actions.Strike,
    rolled: Rolled,
    where: Locations,
    *,
    influences: Influences | None = None,
    may_refuse: bool = True,
    **facts: Any,
) -> None:
    """Land damage that has been rolled. It meets the `influences`, or by default those that are on the unit now."""
    target = as_gurps(draft.unit(action.target))
    if influences is None:
        influences = protection_of(draft, target)
    landed = Landed(
        damage=str(rolled.damage),
        points=rolled.points,
        facing=read_facing(action.facing, target.shield.facing_names),
        bypass=action.bypass,
        wounding=action.wounding,
        locations=where.locations,
        influences=influences,
    )
    novas_due = len(target.novas_due)
    target, wounds = target.struck(landed, rolled.dice)
    if target.incoming:
        target = late_answers.within_limits(target, draft.units.values(), may_refuse=may_refuse)
    draft.change(
        target,
        events.Struck,
        by=by,
        weapon=action.weapon,
        damage=landed.damage,
        wounds=wounds,
        shield=target.shield.kind,
        facing=landed.facing,
        can_shift=bool(donors_to(target, landed.facing)),
        entered=bool(action.rolled),
        location_dice=where.dice,
        influences=influences,
        amp=rolled.amp,
        words_known=tuple(word for word in rolled.damage.words if word in target.kinds_known),
        nova_is_held=bool(target.as_attacked) and len(target.novas_due) > novas_due,
        **facts,
    )
