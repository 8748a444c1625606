"""Turns the options of /hit and /attack into actions, and tells a saved weapon's name from typed damage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import cycle, islice
from typing import Any, NamedTuple, TypeVar

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.moves.combat import is_placed_to_attack
from bot.rules.moves.games import game_of
from bot.rules.moves.several_targets import must_have_enough
from bot.rules.state.encounter import Unit
from bot.rules.state.gate import hindrance
from bot.rules.values import limits
from bot.rules.values.lists import centre_of, find_placed, has_distances, may_have_distances
from bot.rules.values.names import named_in_full, with_a_word_begun
from bot.rules.values.refusal import Refusal, naming, refuse_options
from bot.table.seat import Named, Seat
from bot.table.unit_lists import LeftOut, without_skipped

A = TypeVar("A", bound=Unit | None)


class Targets(NamedTuple):
    """What a `target` option names. A blast lists only the nearest unit that it catches, since it is one strike."""

    listed: list[Named]
    blast: tuple[actions.InBlast, ...] = ()
    centred: bool = False


def targets_of(seat: Seat, typed: str) -> Targets:
    seat.must_have_fought()
    known = seat.known_by_name() if may_have_distances(typed) else {}
    if not (known and has_distances(typed, known)):
        return Targets(seat.listed(typed))
    centre = centre_of(typed)
    if centre:
        return Targets([Named(seat.unit(centre))], centred=True)
    placed = [(known[listed.name], listed.by_pattern, distance) for listed, distance in find_placed(typed, known)]
    caught = [(unit, distance) for unit, by_pattern, distance in placed if not (by_pattern and unit.destroyed)]
    if not caught:
        raise Refusal("all_destroyed")
    nearest, _ = min(caught, key=lambda each: (each[0].visibility == "unseen", each[1]))
    return Targets([Named(nearest)], tuple(actions.InBlast(unit=unit.id, distance=yards) for unit, yards in caught))


def _paired(attackers: Sequence[A], targets: Sequence[Unit], options: dict[str, Any]) -> list[tuple[A, Unit]]:
    """Pair attackers with targets in order. The shorter list wraps round, so that nobody is left out."""
    count = max(len(attackers), len(targets))
    if count > 1:
        refuse_options("with several units, each has a roll of its own", rolled=options.get("rolled"))
        if options["blast"] or options["centred"]:
            raise Refusal("one_thrower")
    return list(islice(zip(cycle(attackers), cycle(targets)), count))


def hit(seat: Seat, target: str, damage: str, by: str | None, **options: Any) -> actions.Action:
    seat.must_be_live()
    listed, options["blast"], options["centred"] = targets_of(seat, target)
    victims = [named.unit for named in listed]
    caught = [seat.encounter.unit(each.unit) for each in options["blast"]]
    attackers = [_likely_attacker(seat, caught or victims, damage)] if by is None else seat.units(by)
    pairs = _paired(attackers, victims, options)
    return actions.together(_hit(seat, attacker, victim, damage, options) for attacker, victim in pairs)


def _hit(seat: Seat, attacker: Unit | None, victim: Unit, damage: str, options: dict[str, Any]) -> actions.Hit:
    if attacker:
        seat.audience.must_run(attacker)
    weapon = saved_weapon(attacker, damage)
    if not (weapon or _is_readable(damage, victim)):
        armed = [unit.name for unit in _with_one_called(seat.units_run(), damage)]
        if armed:
            raise Refusal("whose_weapon", typed=damage, names=armed[:8])
        must_not_be_a_missing_weapon(attacker, damage)
    return actions.Hit(
        target=victim.id,
        by=attacker.id if attacker else None,
        damage=weapon.damage if weapon else damage,
        weapon=weapon.name if weapon else None,
        **options,
    )


def _likely_attacker(seat: Seat, victims: list[Unit], damage: str) -> Unit | None:
    """The attacker of a hit that names none: the caller's only unit, if it could have made the hit.

    A GM also deals out traps and falls, so their hidden unit counts only if the damage names one of its weapons.
    """
    mine = seat.own_units()
    if len(mine) != 1 or mine[0].in_action.destroyed:
        return None
    if any(mine[0] is victim or game_of(mine[0]) is not game_of(victim) for victim in victims):
        return None
    if mine[0].visibility != "open" and seat.audience.is_gm and not saved_weapon(mine[0], damage):
        return None
    return mine[0]


def attack(
    seat: Seat, target: str, by: str | None, weapon: str | None, left_out: LeftOut, **options: Any
) -> actions.Action:
    listed, options["blast"], options["centred"] = targets_of(seat, target)
    named = seat.listed(by, option="by")
    attackers = without_skipped(named, lambda unit: hindrance(unit.in_action), left_out)
    victims = without_skipped(listed, _why_no_target, left_out)
    parts = []
    pairs = _paired(attackers, victims, options)
    if may_be_skipped := {unit.id for unit, by_pattern in (*named, *listed) if by_pattern}:
        pairs = _placed_to_attack(seat, pairs, weapon, may_be_skipped, left_out)
    targets_left = Counter(attacker.id for attacker, _ in pairs)
    for attacker, victim in pairs:
        with naming(attacker.name if len(attackers) > 1 else None):
            part = _attack(seat, attacker, victim, weapon, options)
            must_have_enough(attacker.in_action, part, targets_left[attacker.id])
        parts.append(part if part.damage else part.but(split=targets_left[attacker.id]))
        targets_left[attacker.id] -= 1
    return actions.together(parts)


def _placed_to_attack(
    seat: Seat, pairs: list[tuple[Unit, Unit]], weapon: str | None, may_be_skipped: set[int], left_out: LeftOut
) -> list[tuple[Unit, Unit]]:
    """Drop each pair of attacker and target that a wall or a short reach keeps apart, if a star named either one.

    If that would leave no pair, all are kept, so that the attack is refused with its reason.
    """
    header, kept, apart = seat.known_fight.header, [], []
    for attacker, victim in pairs:
        seat.audience.must_run(attacker)
        saved = None
        with suppress(Refusal):  # it is refused, with the reason, when the attack is built
            saved = seat.weapon(attacker, weapon)
        if may_be_skipped.isdisjoint({attacker.id, victim.id}) or is_placed_to_attack(header, attacker, saved, victim):
            kept.append((attacker, victim))
        elif "unseen" not in {attacker.visibility, victim.visibility}:
            apart.append(attacker.name if attacker.id in may_be_skipped else victim.name)
    if kept and apart:
        left_out["out of reach or sight"] = apart
    return kept or pairs


def _attack(seat: Seat, attacker: Unit, victim: Unit, weapon: str | None, options: dict[str, Any]) -> actions.Attack:
    """Build one attack. `weapon` is read as a ship's guns or a saved weapon first, and as damage only after that."""
    seat.audience.must_run(attacker)
    mounted = game_of(attacker).mounted(attacker, weapon)
    if mounted and not (weapon and game_of(victim).stands_for_a_weapon(weapon)):
        return actions.Attack.with_weapon(attacker, mounted, victim.id, **options)
    try:
        return actions.Attack.with_weapon(attacker, seat.weapon(attacker, weapon), victim.id, **options)
    except Refusal as refusal:
        is_unknown = refusal.reason in {"unarmed", "unknown_name"}
        if weapon and is_unknown and game_of(victim).stands_for_a_weapon(weapon):
            return actions.Attack(target=victim.id, by=attacker.id, damage=weapon, **options)
        if weapon and is_unknown and (by_a_word := saved_weapon(attacker, weapon)):
            return actions.Attack.with_weapon(attacker, by_a_word, victim.id, **options)
        raise


def _why_no_target(unit: Unit) -> str | None:
    return "destroyed" if unit.destroyed else unit.helpless


def saved_weapon(attacker: Unit | None, typed: str) -> Weapon | None:
    """The attacker's weapon that `typed` names, if it names one.

    Plain notation is read first, then a weapon's whole name, then any other readable damage, then a word of a name.
    """
    limits.DAMAGE_TEXT.check(len(typed))
    if not (attacker and attacker.weapons):
        return None
    name_comes_first = game_of(attacker).yields_to_a_name(typed)
    if game_of(attacker).is_notation(typed) and not name_comes_first:
        return None
    weapons = {weapon.name: weapon for weapon in attacker.weapons}
    whole = named_in_full(typed, weapons)
    near = whole or with_a_word_begun(typed, weapons)
    if not near or (_is_readable(typed, attacker) and not (whole or name_comes_first)):
        return None
    if len(near) > 1:
        raise Refusal("ambiguous_name", what="weapon", typed=typed, names=near[:8])
    return weapons[near[0]]


def must_not_be_a_missing_weapon(attacker: Unit | None, typed: str) -> None:
    """Refuse a word that is not damage and names none of the attacker's weapons, and list those that it has."""
    if not (attacker and attacker.weapons) or any(map(str.isdecimal, typed)):
        return
    try:
        game_of(attacker).read_damage(typed)
    except Refusal as refusal:
        if refusal.reason == "bad_damage":
            names = [weapon.name for weapon in attacker.weapons]
            raise Refusal("neither_damage_nor_weapon", typed=typed, unit=attacker.name, names=names[:8]) from None


def _is_readable(typed: str, unit: Unit) -> bool:
    try:
        game_of(unit).read_damage(typed)
    except Refusal:
        return False
    return True


def _with_one_called(units: Iterable[Unit], typed: str) -> list[Unit]:
    return [unit for unit in units if named_in_full(typed, [weapon.name for weapon in unit.weapons])]


def _armed_with(units: Iterable[Unit], typed: str) -> list[tuple[Unit, Weapon]]:
    found = ((unit, saved_weapon(unit, typed)) for unit in units)
    return [(unit, weapon) for unit, weapon in found if weapon]


def weapon_for_a_ruling(seat: Seat, typed: str) -> tuple[Unit, Weapon] | None:
    """Find a saved weapon for a ruling, which has no attacker.

    A whole name wins over part of one, and then the caller's own units win over others that they run.
    """
    own, run = seat.own_units(), seat.units_run()
    found = (
        _armed_with(units, typed) for units in (_with_one_called(own, typed), _with_one_called(run, typed), own, run)
    )
    armed = next(filter(None, found), [])
    if len({weapon.damage for _, weapon in armed}) > 1:
        choices = [f"{weapon.damage} ({unit.name})" for unit, weapon in armed[:8]]
        raise Refusal("which_damage", typed=typed, choices=choices)
    return min(armed, key=lambda each: each[0].visibility != "open", default=None)


def armed_against(seat: Seat, target: Unit) -> list[Unit]:
    """Find the caller's units whose weapons are to be compared against the target.

    Those are their own that are not on its side. A GM who has none such gets the players', and failing that, any.
    """

    def armed(units: Iterable[Unit]) -> list[Unit]:
        return [unit for unit in units if unit.weapons and unit.id != target.id and not unit.has_fallen]

    own, run = armed(seat.own_units()), armed(seat.units_run())
    foes = ([unit for unit in units if not unit.is_allied_with(target)] for units in (own, run))
    return next(filter(None, foes), own or run)
