"""The one gate that says whether a unit can act. Every attack and every deed goes through it."""

from bot.rules.state.encounter import Unit
from bot.rules.values.refusal import Refusal


def hindrance(unit: Unit) -> str | None:
    """The word for what leaves the unit with no turn to take, such as destroyed or stunned. None if it has one."""
    if unit.destroyed:
        return "destroyed"
    return unit.helpless or ("stunned" if unit.sits_out else None)


def must_be_able(unit: Unit, to: str = "act") -> None:
    """Refuse a unit that cannot act now. A stunned one is told of any answer or roll that might end its stun."""
    if unit.destroyed:
        raise Refusal("destroyed", unit=unit.name)
    if unit.helpless:
        raise Refusal("helpless", unit=unit.name, condition=unit.helpless)
    if not unit.is_stunned:
        return
    if unit.ticks_waiting:
        unit.must_have_answered()
    must_have_rolled(unit, to)
    raise Refusal("stunned", unit=unit.name, to=to)


def must_have_rolled(unit: Unit, to: str) -> None:
    """Refuse a unit that may turn out to have lost this turn, once it makes a roll or answers an older attack."""
    if (unit.ticks_waiting and unit.can_be_stunned) or (unit.rolls_owed and not unit.owes_a_roll):
        unit.must_have_answered()
    if unit.rolls_owed:
        raise Refusal("roll_first", unit=unit.name, to=to)
