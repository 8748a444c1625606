"""The ways to answer waiting attacks, and to make the rolls that are owed."""

from collections.abc import Sequence

from bot.rules import actions
from bot.rules.encounter.state import Unit


def answering(unit: int, attack: int, *, dodge: bool, modifier: int = 0) -> actions.Defend:
    """As one of several answers, of which an earlier one may leave the unit unable to dodge."""
    if dodge:
        return actions.Defend(unit=unit, attack=attack, modifier=modifier, if_able=True)
    return actions.Defend(unit=unit, attack=attack, dodged=0)


def answering_all(units: Sequence[Unit], *, dodge: bool, modifier: int = 0) -> list[actions.Defend]:
    return [answering(unit.id, each.id, dodge=dodge, modifier=modifier) for unit in units for each in unit.incoming]


def rolling(units: Sequence[Unit]) -> list[actions.RollHT]:
    return [actions.RollHT(unit=unit.id) for unit in units if unit.owes_a_roll]


def always_dodging(units: Sequence[Unit]) -> actions.Action:
    """Give the standing order, and carry it out on what already waits."""
    order = actions.UnitEdit(auto_roll=True)
    edits = [actions.EditUnit(unit=unit.id, edit=order) for unit in units if not unit.auto_roll]
    return actions.together([*edits, *answering_all(units, dodge=True)])
