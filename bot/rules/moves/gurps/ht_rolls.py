"""These moves make the HT rolls that a unit owes."""

from bot.rules import actions, events
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.moves.draft import Draft
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import DICE_A_CHECK, roll_against


def roll_ht(draft: Draft, action: actions.RollHT) -> None:
    if action.if_owed and not draft.unit(action.unit).owes_a_roll:
        return
    unit = as_gurps(draft.unit(action.unit))
    if not unit.status.owed:
        raise Refusal("no_roll_owed")
    if not unit.owes_a_roll:
        unit.must_have_answered()
    roll_what_is_owed(draft, unit)


def roll_what_is_owed(draft: Draft, unit: GurpsUnit) -> None:
    """Make the HT rolls that the unit owes. Any that would pass the command's limit on dice stay owed."""
    assert unit.ht
    status, rolls = unit.status, []
    while status.owed and len(draft.dice.thrown) + DICE_A_CHECK <= limits.DICE_A_COMMAND.most:
        owed = status.owed[0]
        check = roll_against(unit.ht + owed.modifier, draft.dice.for_roll(f"HT {owed.reason}", unit.id))
        trait = unit.traits.name_for(owed.reason) if owed.from_a_trait else None
        rolls.append(events.HtRoll(reason=owed.reason, modifier=owed.modifier, check=check, trait=trait))
        status = status.after_rolling(check)
    if unit.is_a_vessel and not unit.status.has("prone"):  # a vessel does not fall over
        status = status.without("prone")
    if rolls:
        draft.change(unit.but(status=status), events.HtRolled, rolls=tuple(rolls))
