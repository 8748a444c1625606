"""From what a person typed to the action that they meant."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.rules import actions, limits
from bot.rules.amend import Amendment
from bot.rules.encounter import Unit
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Visibility, Weapon
from bot.rules.moves.combat import damage_for, salvo_for
from bot.rules.refusal import Refusal
from bot.rules.typed import folded, numbered, read_name, suggest, unused
from bot.rules.views import AttackView
from bot.store import steps
from bot.table.seat import Seat


class Arrival(NamedTuple):
    owner: int | None = None  # a Discord id
    visibility: Visibility | None = None
    copies: int = 1


def _names_in_use(seat: Seat) -> list[str]:
    return seat.names() if seat.encounter.header.live else []


def add(seat: Seat, unit: Unit, arrival: Arrival) -> actions.Add:
    limits.UNITS.check(arrival.copies)
    taken = _names_in_use(seat)
    if arrival.copies > 1:
        return _joining(seat, [unit.but(name=name) for name in numbered(unit.name, arrival.copies, taken)], arrival)
    if unused(unit.name, taken) != unit.name:
        raise Refusal("name_taken", name=unit.name)
    return _joining(seat, [unit], arrival)


def add_numbering_twins(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> actions.Add:
    """For units whose names the caller did not choose: one that is in use gets a number."""
    limits.UNITS.check(len(units) * arrival.copies)
    taken, named = _names_in_use(seat), []
    for unit in units:
        names = numbered(unit.name, arrival.copies, taken) if arrival.copies > 1 else [unused(unit.name, taken)]
        taken += names
        named += [unit.but(name=name) for name in names]
    return _joining(seat, named, arrival)


def copy(seat: Seat, typed: str, name: str | None, arrival: Arrival) -> actions.Add:
    original = seat.unit_with_figures(typed).refreshed("all")
    if name is not None:
        return add(seat, original.but(name=read_name(name)), arrival)
    stem = re.sub(r" \d+$", "", original.name)  # a copy of Raider 2 is Raider 3, not Raider 2 2
    limits.UNITS.check(arrival.copies)
    names = numbered(stem, arrival.copies, seat.names(), first=2)
    return _joining(seat, [original.but(name=numbered_name) for numbered_name in names], arrival)


def _joining(seat: Seat, units: Sequence[Unit], arrival: Arrival) -> actions.Add:
    crew = (seat.person(arrival.owner or seat.call.user),)
    return actions.Add(
        units=tuple(unit.but(crew=crew, visibility=arrival.visibility or unit.visibility) for unit in units)
    )


def edit_unit(seat: Seat, typed: str | None, edit: actions.UnitEdit) -> actions.EditUnit:
    unit = seat.unit(typed)
    others = [name for name in seat.names() if name != unit.name]
    if edit.name and unused(edit.name, others) != edit.name:
        raise Refusal("name_taken", name=edit.name)
    return actions.EditUnit(unit=unit.id, edit=edit)


def hit(seat: Seat, target: str, damage: str, by: str | None, **options: Any) -> actions.Hit:
    seat.must_be_live()
    victim = seat.unit(target)
    if by is None:
        attacker = _likely_attacker(seat.own_units(), victim)
    else:
        attacker = seat.unit(by)
        seat.audience.must_run(attacker)
    weapon = _saved_weapon(attacker, victim, damage)
    if not (weapon or _is_notation(damage, victim)):
        mine = seat.units_run()
        if armed := [unit.name for unit in mine if folded(damage) in [folded(each.name) for each in unit.weapons]]:
            raise Refusal("whose_weapon", typed=damage, names=armed[:8])
    return actions.Hit(
        target=victim.id,
        by=attacker and attacker.id,
        damage=weapon.damage if weapon else damage,
        weapon=weapon and weapon.name,
        **options,
    )


def _likely_attacker(mine: Sequence[Unit], victim: Unit) -> Unit | None:
    if len(mine) != 1 or mine[0] is victim or mine[0].destroyed or mine[0].game != victim.game:
        return None
    return mine[0]


def _saved_weapon(attacker: Unit | None, victim: Unit, typed: str) -> Weapon | None:
    """A weapon's whole name comes first, then notation, then the start of a weapon's name."""
    weapons = {weapon.name: weapon for weapon in attacker.weapons} if attacker else {}
    limits.DAMAGE_TEXT.check(len(typed))
    if not weapons:
        return None
    for name, weapon in weapons.items():
        if folded(name) == folded(typed):
            return weapon
    near = suggest(typed, weapons)
    if not near or not folded(typed) or _is_notation(typed, victim):
        return None
    if len(near) > 1:
        raise Refusal("ambiguous_name", what="weapon", typed=typed, names=near[:8])
    return weapons[near[0]]


def _is_notation(typed: str, victim: Unit) -> bool:
    try:
        (damage_for if isinstance(victim, GurpsUnit) else salvo_for)(typed)
    except Refusal:
        return False
    return True


def attack(seat: Seat, target: str, by: str | None, weapon: str | None, **options: Any) -> actions.Attack:
    victim, attacker = seat.unit(target), seat.unit(by)
    saved = seat.weapon(attacker, weapon)
    figures = {"skill": saved.skill, "shots": saved.shots, "recoil": saved.recoil}
    figures |= {name: value for name, value in options.items() if value is not None}
    return actions.Attack(target=victim.id, by=attacker.id, damage=saved.damage, weapon=saved.name, **figures)


def attacks_to_answer(seat: Seat) -> list[AttackView]:
    attacks = [attack for attack in seat.scene(private=True).view.attacks if seat.audience.runs(attack.target)]
    if not attacks:
        raise Refusal("no_attacks_for_you")
    return sorted(attacks, key=lambda attack: (seat.audience.person not in attack.defenders, attack.id))


def under_attack(seat: Seat, attack_id: int) -> AttackView:
    for attack in seat.scene(private=True).view.attacks:
        if attack.id == attack_id:
            seat.audience.must_run(attack.target)
            return attack
    raise Refusal("attack_answered")


def defend(seat: Seat, attack_id: int, dodged: int | None) -> actions.Defend:
    return actions.Defend(unit=under_attack(seat, attack_id).target.id, attack=attack_id, dodged=dodged)


def in_turn(seat: Seat, turn: int, action: actions.Action) -> actions.Action:
    """A button names the turn that it was made for, so that two presses cannot pass two turns."""
    if turn != seat.encounter.header.turn:
        raise Refusal("turn_over")
    return action


def done(seat: Seat) -> actions.Done | actions.Next:
    """In turn order, the last of a crew to finish passes the turn on."""
    last = seat.channel.party.awaited(seat.encounter) == [seat.me]
    return actions.Next() if last and seat.encounter.header.order == "turns" else actions.Done(person=seat.me)


def amendment(
    seat: Seat, step: int, target: str | None, facing: str | None, damage: str | None, void: bool
) -> Amendment:
    seat.must_have_fought()
    seat.audience.must_be_gm("amend a step")
    victim = None if target is None else seat.unit(target)
    stored = steps.get(seat.db, seat.channel.id, step)
    action, weapon = stored and stored.record.action, None
    if damage is not None and isinstance(action, actions.Strike):
        units = {unit.id: unit for unit in seat.encounter.units}
        aimed_at = victim or units.get(action.target)
        weapon = aimed_at and _saved_weapon(units.get(action.by or 0), aimed_at, damage)
    return Amendment(
        step=step,
        target=victim and victim.id,
        facing=facing,
        damage=weapon.damage if weapon else damage,
        weapon=weapon and weapon.name,
        void=void,
    )
