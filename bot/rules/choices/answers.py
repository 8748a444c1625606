"""The choices of a unit that owes something: answers to waiting attacks, the guns for point defence, and HT rolls."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.rules import actions, permissions
from bot.rules.actions import Guard
from bot.rules.base_unit import Incoming
from bot.rules.choices.choice import Choice, Viewer, stable_id
from bot.rules.choices.game_choices import game_choices
from bot.rules.moves.thrust.ordnance import Defender
from bot.rules.state.encounter import Unit


def is_called_on(unit: Unit) -> bool:
    """Whether the unit must answer or roll before it does anything else."""
    return bool(unit.incoming) or unit.owes_a_roll


def dodge(unit: int, attack: int, modifier: int = 0) -> actions.Defend:
    """Give the unit's best defence, or its point defence. If an earlier answer leaves it none, it takes the hits."""
    return actions.Defend(unit=unit, attack=attack, modifier=modifier, if_able=True)


def dodge_all(units: Sequence[Unit]) -> list[actions.Defend]:
    return [dodge(unit.id, attack.id) for unit in units for attack in unit.incoming]


def roll_all(units: Sequence[Unit]) -> list[actions.RollHT]:
    return [actions.RollHT(unit=unit.id) for unit in units if unit.owes_a_roll]


def always_dodge(units: Sequence[Unit]) -> actions.Action:
    """Turn auto-roll on for the units, and answer what already waits."""
    edit = actions.UnitEdit(auto_roll=True)
    edits = [actions.EditUnit(unit=unit.id, edit=edit) for unit in units if not unit.auto_roll]
    return actions.together([*edits, *dodge_all(units)])


def rolls(units: Sequence[Unit]) -> Iterator[Choice]:
    owing = [unit for unit in units if unit.owes_a_roll]
    if owing:
        yield Choice("roll", actions.together(roll_all(owing)))
        if not any(unit.incoming or unit.auto_roll for unit in units):
            yield Choice("always roll", always_dodge(owing))


def answers(viewer: Viewer, units: Sequence[Unit], guards: Sequence[Guard]) -> Iterator[Choice]:
    """The answers to each attack that waits for the units, and then to all of them at once."""
    attacked = [unit for unit in units if unit.incoming]
    can_any_defend = False
    for unit in attacked:
        by_attack = game_choices(unit).defences(unit)
        can_any_defend = can_any_defend or unit.intercepts or any(by_attack.values())
        for attack in unit.answerable:
            if attack.is_melee:
                for roll in by_attack[attack.id]:
                    yield Choice(roll.defence, dodge(unit.id, attack.id).but(using=roll.defence))
            elif unit.intercepts or by_attack[attack.id]:
                yield Choice("dodge", _dodge_with(viewer, unit, attack, guards))
            yield Choice("take", actions.Defend(unit=unit.id, attack=attack.id, dodged=0))
    dodges = dodge_all(attacked)
    if len(dodges) > 1:
        if can_any_defend:
            first = _dodge_with(viewer, attacked[0], attacked[0].incoming[0], guards)
            yield Choice("dodge all", actions.together([first, *dodges[1:]]))
        yield Choice("take all", actions.together(each.but(dodged=0, if_able=False) for each in dodges))
    if not all(unit.auto_roll or unit.destroyed for unit in attacked):
        yield Choice("always dodge", always_dodge(attacked))


class GunChoice(NamedTuple):
    """How many guns of one kind fire in point defence."""

    defender: Defender
    firing: int

    @property
    def guard(self) -> Guard:
        return Guard(unit=self.defender.unit.id, gun=self.defender.gun, count=self.firing)

    @property
    def id(self) -> int:
        return stable_id(self.guard)

    def alternatives(self) -> list["GunChoice"]:
        """Every other number of these guns that could fire."""
        return [self._replace(firing=count) for count in range(self.defender.ready + 1) if count != self.firing]


def gun_choices(viewer: Viewer, unit: Unit, attacks: Sequence[Incoming], guards: Sequence[Guard]) -> list[GunChoice]:
    """Each kind of gun that can meet any of the attacks, with as many as `guards` says, or else the usual number."""
    if not unit.intercepts:
        return []
    others = viewer.others_in_the_open(unit)
    at_hand = [other for other in others if permissions.may_call_on(viewer.encounter, other, viewer.who)]
    able = dict.fromkeys(each for attack in attacks for each in game_choices(unit).defenders(unit, at_hand, attack))
    counts = {(guard.unit, guard.gun): guard.count for guard in guards}
    return [GunChoice(each, min(each.ready, counts.get((each.unit.id, each.gun), each.usually))) for each in able]


def _dodge_with(viewer: Viewer, unit: Unit, attack: Incoming, guards: Sequence[Guard]) -> actions.Defend:
    """A dodge, or point defence with the guns that were picked. The usual guns need no naming."""
    chosen = gun_choices(viewer, unit, [attack], guards) if guards else []
    if all(each.firing == each.defender.usually for each in chosen):
        return dodge(unit.id, attack.id)
    return dodge(unit.id, attack.id).but(guards=tuple(each.guard for each in chosen if each.firing))
