"""The attacks that units can choose: at whom, with what, and from where."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any, NamedTuple

from bot.rules import actions, trust
from bot.rules.allowance import has_some_left, turn_is_spent
from bot.rules.base_unit import Aim, Weapon
from bot.rules.choices.choice import Choice, Viewer, stable_id
from bot.rules.choices.game_choices import game_choices
from bot.rules.map.geometry import distance
from bot.rules.moves.combat import is_placed_to_attack
from bot.rules.moves.games import game_of
from bot.rules.moves.line_of_fire import line_of_fire
from bot.rules.state.encounter import Unit
from bot.rules.state.gate import must_be_able
from bot.rules.thrust.arcs import read_arcs
from bot.rules.values.names import folded
from bot.rules.values.refusal import Refusal

_ENEMIES_TRIED = 12  # in search of one that is in reach, since each try plays an attack


class WeaponChoice(NamedTuple):
    """A weapon with the facing or range at which to fire it. One menu entry holds both, to save a tap."""

    weapon: Weapon
    aim: Aim | None  # None until there is a target
    damage: str  # what the weapon does with that aim

    @property
    def id(self) -> int:
        return stable_id(self.weapon.name, self.aim)


def covers(aim: Aim, other: Aim) -> bool:
    """Whether an attack with the other aim is one that this aim stands for.

    A range stands for the whole band that ends there, and no range for any. Several arcs stand for each of them.
    """
    if aim.arc and not (other.arc and set(read_arcs(other.arc)) <= set(read_arcs(aim.arc))):
        return False
    return aim.facing == other.facing and (aim.range is None or aim.range >= (other.range or 0))


class Attackers:
    """One unit, or several that fire together. Making one raises a refusal if any of them cannot attack."""

    def __init__(self, viewer: Viewer, units: Sequence[Unit]) -> None:
        self._viewer = viewer
        self.units = [unit.in_action for unit in units]
        self.lead = self.units[0]
        self.arsenals = {unit.id: self._arsenal(unit) for unit in self.units}

    def _arsenal(self, unit: Unit) -> Sequence[Weapon]:
        must_be_able(unit, "attack")
        trust.check_turn(self._viewer.encounter, unit, self._viewer.who)
        if not has_some_left(unit):
            raise turn_is_spent(unit)
        ready = game_choices(unit).arsenal(unit)
        arsenal = [each for each in ready if not each.damage or has_some_left(unit, each.name)]
        game = game_of(unit)
        if game is not game_of(self.lead):
            raise Refusal("different_games")
        if game.launchers and unit.position and self._viewer.header.is_plotted:
            launched_by_order = game.launchers.ready(unit)
            arsenal = [
                each for each in arsenal if each.damage or each.name.removeprefix("1x ") not in launched_by_order
            ]
        if not arsenal:
            raise turn_is_spent(unit)
        return arsenal

    @cached_property
    def targets(self) -> list[Unit]:
        """Every unit that can be attacked. The helpless come last, allies before those, and the nearest first."""
        lead = self.lead

        def rank(unit: Unit) -> tuple[bool, bool, Fraction | float]:
            away = distance(lead.position.at, unit.position.at) if lead.position and unit.position else inf
            return bool(unit.helpless), lead.is_allied_with(unit), away

        others = (unit for unit in self._viewer.others_like(lead) if unit.id not in self.arsenals)
        standing = sorted((unit for unit in others if not unit.destroyed), key=rank)
        # Someone whose units are the only ones is playing both halves of a duel.
        return [unit for unit in standing if not self._is_its_own_crews(unit)] or standing

    @property
    def enemies(self) -> list[Unit]:
        """The targets that are still fighting, less any allies. With no sides, one person may run both in a duel."""
        fighting = [unit for unit in self.targets if not unit.helpless]
        return [unit for unit in fighting if not self.lead.is_allied_with(unit)] or ([] if self.lead.side else fighting)

    def _is_its_own_crews(self, unit: Unit) -> bool:
        """Whether the unit is a friend that the attacker's own crew runs, and so is not offered as a target.

        A GM's GURPS units with no side never count, since a GM runs both friends and foes.
        """
        who = self._viewer.who
        if not (who.is_gm or unit.side or self.lead.side):
            return who.runs(unit)
        is_in_doubt = who.is_gm and not unit.side and not unit.a_crew_is_a_fleet
        return not is_in_doubt and set(unit.crew) == set(self.lead.crew) and unit.is_allied_with(self.lead)

    def weapon_choices(self, target: Unit | None) -> list[WeaponChoice]:
        """Each weapon, once for every aim that matters to any of the units and that all of them can take."""
        weapons: dict[str, Weapon] = {}
        for weapon in chain(*self.arsenals.values()):
            weapons.setdefault(folded(weapon.name), weapon)
        if target is None:
            return [WeaponChoice(weapon, None, weapon.damage) for weapon in weapons.values()]
        # Units that are armed and placed alike have the same aims, so one stands for all.
        unlike = {(tuple(self.arsenals[unit.id]), unit.readiness(None), unit.position): unit for unit in self.units}
        aims = {
            (unit.id, weapon.name): self._aims(unit, weapon, target)
            for unit in unlike.values()
            for weapon in self.arsenals[unit.id]
        }
        listed = []
        for weapon in weapons.values():
            of_each = [aims[unit.id, self._fired_by(unit, weapon.name).name] for unit in unlike.values()]
            damage = of_each[0] if len(of_each) == 1 else {}  # unlike units have no one damage to show
            listed += [WeaponChoice(weapon, aim, damage.get(aim, weapon.damage)) for aim in _in_common(of_each)]
        return listed

    def _aims(self, unit: Unit, weapon: Weapon, target: Unit) -> dict[Aim, str]:
        """The weapon's aims, each with its damage. The map leaves none to choose: the weapon reaches or it does not."""
        aims = game_choices(target).aims(unit, weapon, target)
        measured = line_of_fire(self._viewer.header, unit, target)
        if measured is None:
            return aims
        for aim, damage in aims.items():
            if covers(Aim(range=aim.range or None, arc=aim.arc), measured.but(facing=None)):
                return {Aim(): damage}
        return {}

    def _weapon_named(self, unit: Unit, name: str | None) -> Weapon | None:
        return next((weapon for weapon in self.arsenals[unit.id] if weapon.name == name), None)

    def _fired_by(self, unit: Unit, name: str) -> Weapon:
        """The weapon of that name, or for a unit that lacks it, its first."""
        return self._weapon_named(unit, name) or self.arsenals[unit.id][0]

    def fired_in_place_of(self, weapon: str) -> set[Weapon]:
        """The weapons that are fired by those of the units which lack this one."""
        return {self._fired_by(unit, weapon) for unit in self.units if not self._weapon_named(unit, weapon)}

    def attack(self, target: Unit, weapon: str, **options: Any) -> Choice:
        """Build an attack on the target by each unit that can reach it. The options are fields of `Attack`."""
        armed = [(unit, self._fired_by(unit, weapon)) for unit in self.units]
        placed = [each for each in armed if is_placed_to_attack(self._viewer.header, *each, target)]
        parts = (actions.Attack.with_weapon(unit, its_own, target.id, **options) for unit, its_own in placed or armed)
        return Choice("attack", actions.together(parts))

    def _attacks_on(self, target: Unit, weapons: Iterable[WeaponChoice]) -> Iterator[Choice]:
        return (self.attack(target, weapon.name, **aim.given() if aim else {}) for weapon, aim, _ in weapons)

    def every_attack(self) -> Iterator[Choice]:
        for target in self.targets:
            yield from self._attacks_on(target, self.weapon_choices(target))

    def first_in_reach(self) -> int | None:
        """The id of an enemy that the rules would let the units fire on: their last target, or else the nearest."""
        last = self.lead.last_attack
        is_kept_back = game_choices(self.lead).is_kept_back
        for target in sorted(self.enemies, key=lambda unit: not (last and unit.id == last.target))[:_ENEMIES_TRIED]:
            weapons = (each for each in self.weapon_choices(target) if not is_kept_back(each.weapon, target))
            if any(self._viewer.allowed(self._attacks_on(target, weapons))):
                return target.id
        return None

    def again(self) -> Iterator[Choice]:
        """Every unit repeats its last attack, if all of them can."""
        fighting = {unit.id: unit for unit in self.targets if not unit.helpless}
        parts = []
        for unit in self.units:
            last = unit.last_attack
            weapon = last and self._weapon_named(unit, last.weapon)
            if not (last and weapon and last.target in fighting) or last.was_a_blast:
                return
            aim = last.aim.without(line_of_fire(self._viewer.header, unit, fighting[last.target]))
            fine_aim = {"location": last.location, "aim": last.was_aimed, "system": last.system}
            options = aim.given() | fine_aim | last.overrides.given()
            parts.append(actions.Attack.with_weapon(unit, weapon, last.target, **options))
        yield Choice("again", actions.together(parts))


def _in_common(of_each: Sequence[Collection[Aim]]) -> list[Aim]:
    """Those of several units' aims that every one of the units can take, nearest first."""
    distinct = dict.fromkeys(map(tuple, of_each))
    of_any = sorted(dict.fromkeys(chain(*distinct)), key=lambda aim: aim.range or 0)
    return [aim for aim in of_any if all(any(covers(own, aim) for own in aims) for aims in distinct)]
