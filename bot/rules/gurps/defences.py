"""A defence is the roll with which a unit avoids a hit. It is a dodge, or in melee, a parry or a block."""

from typing import NamedTuple

from bot.rules.base_unit import Defence, Incoming
from bot.rules.gurps.gurps_unit import Fending, GurpsUnit
from bot.rules.gurps.late_answers import as_each_attack_found_it
from bot.rules.values.effects import Influences, total
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import chance_of_success

FURTHER_PARRY = -4


class Threat(NamedTuple):
    """A threat is what a defence must know of the attack that it meets."""

    is_melee: bool = False
    influences: Influences = ()  # those that were on the defender when it hit
    turns_ago: int = 0


class DefenceRoll(NamedTuple):
    """This is one defence that a unit can make, with the level that it would roll against."""

    defence: Defence
    level: int
    earlier_parries: int = 0

    @property
    def chance(self) -> float:
        return chance_of_success(self.level)


def threat_of(unit: GurpsUnit, attack: Incoming) -> Threat:
    turns_ago = sum(each.ticks_waiting for each in unit.incoming[unit.incoming.index(attack) :])
    return Threat(attack.is_melee, attack.influences, turns_ago)


def defence_rolls(unit: GurpsUnit, threat: Threat) -> list[DefenceRoll]:
    """List the defences that the unit has, the best first. A dodge wins a tie, since it is never used up."""
    unit = unit.for_its_next_dodge
    if unit.has_fallen:
        return []
    bonus = total(threat.influences, "dodge")
    rolls = [] if unit.effective_dodge is None else [DefenceRoll("dodge", unit.effective_dodge + bonus)]
    if threat.is_melee:
        bonus += sum(unit.status.to_dodge.values())
        used = [each.defence for each in unit.fended if each.turns_ago == threat.turns_ago]
        if unit.parry:
            parries = used.count("parry")
            rolls.append(DefenceRoll("parry", unit.parry + bonus + FURTHER_PARRY * parries, parries))
        if unit.block and "block" not in used:
            rolls.append(DefenceRoll("block", unit.block + bonus))
    return sorted(rolls, key=lambda roll: -roll.level)


def rolls_by_attack(unit: GurpsUnit) -> dict[int, list[DefenceRoll]]:
    """Give the unit's defences against each waiting attack, by its id. A unit that has since fallen has none."""
    rolls = {}
    for attack, found in as_each_attack_found_it(unit):
        now = unit.for_dodging(attack.id)
        rolls[attack.id] = [] if now.has_fallen else defence_rolls(found, threat_of(unit, attack))
    return rolls


def defences_to_offer(unit: GurpsUnit, threat: Threat) -> tuple[Defence, ...]:
    """List the defences against a new attack. The first is the best once the waiting attacks have had theirs."""
    later = unit
    for earlier in (threat_of(unit, attack) for attack in unit.incoming if attack.is_melee):
        for best in defence_rolls(later, earlier)[:1]:
            later = having_made(later, best, earlier)
    return tuple(dict.fromkeys(roll.defence for each in (later, unit) for roll in defence_rolls(each, threat)))


def why_it_cannot(unit: GurpsUnit, threat: Threat, defence: Defence | None) -> Refusal:
    """Give the refusal for an able unit that has asked for a defence which is not among its rolls."""
    if defence in {None, "dodge"}:
        return Refusal("no_dodge", unit=unit.name)
    if not threat.is_melee:
        return Refusal("only_against_melee", defence=defence)
    if defence == "block" and unit.block:
        return Refusal("one_block_a_turn", unit=unit.name)
    return Refusal("no_such_defence", unit=unit.name, defence=defence)


def having_made(unit: GurpsUnit, roll: DefenceRoll, threat: Threat) -> GurpsUnit:
    """Give the unit with a parry or a block counted against the turn in which the attack was made."""
    if roll.defence == "dodge":
        return unit
    return unit.but(fended=(*unit.fended, Fending(defence=roll.defence, turns_ago=threat.turns_ago)))
