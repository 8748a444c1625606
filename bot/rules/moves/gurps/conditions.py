"""HT rolls, and conditions that are set by hand."""

import re
from difflib import get_close_matches

from bot.rules import actions, events
from bot.rules.gurps.gurps_unit import GurpsUnit, as_gurps
from bot.rules.moves.draft import Draft
from bot.rules.state.turn_order import has_a_turn_left
from bot.rules.values import limits
from bot.rules.values.names import find, fitting, folded, read_name, unpunctuated
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.status import RULED, Status, Tag, is_from_injury
from bot.rules.values.success import DICE_A_CHECK, roll_against

_SPELLINGS: dict[str, str] = {name: name for name in RULED} | {
    "stun": "stunned", "knocked down": "prone", "knocked out": "unconscious", "ko": "unconscious", "dead": "out",
}  # fmt: skip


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


def name_meant(status: Status, action: actions.SetCondition) -> str:
    name = read_name(action.name)
    bare = folded(unpunctuated(name))
    name = _SPELLINGS.get(bare, bare if is_from_injury(bare) else name)
    if not action.remove:
        return name if is_from_injury(name) else _as_a_tag(name)
    names = [tag.name for tag in status.conditions]
    if not fitting(name, names):
        raise Refusal("no_such_condition", typed=name, names=names or "none")
    return find(name, names, "condition")


def _as_a_tag(name: str) -> str:
    """Accept the name as a tag with no rule. One that looks like a ruled condition is refused as misleading."""
    if all(word in {*_SPELLINGS, "and"} for word in re.split(r"[ ,&+/.]+", folded(name).rstrip("."))):
        raise Refusal("one_condition", typed=name)
    if near := get_close_matches(folded(name), RULED, n=1, cutoff=0.88):
        raise Refusal("misspelt_condition", typed=name, meant=near[0])
    return name


def set_condition(draft: Draft, action: actions.SetCondition) -> None:
    unit = as_gurps(draft.unit(action.unit))
    name = name_meant(unit.status, action)
    if action.remove:
        refuse_options("the condition is being removed", rounds=action.rounds)
        changed = unit.all_along(lambda then: then.but(status=then.status.without(name)))
    else:
        # Waiting ticks are already past, and the next one ends no turn of the unit's if it has none left before then.
        uncounted = unit.ticks_waiting + (not has_a_turn_left(draft.header, unit))
        tag = Tag(name=name, ticks=action.rounds + uncounted, uncounted=uncounted) if action.rounds else Tag(name=name)
        changed = unit.all_along(lambda then: then.but(status=then.status.with_condition(tag)))
        limits.CONDITIONS.check(len(changed.status.healed().conditions))
    if set(changed.status.conditions) == set(unit.status.conditions):
        raise Refusal("already_so")
    draft.change(changed, events.ConditionSet, name=name, rounds=action.rounds, removed=action.remove)


def beyond_its_figures(unit: GurpsUnit, action: actions.SetCondition) -> str | None:
    name = name_meant(unit.status, action)
    return f"set or clear {name}" if is_from_injury(name) and name != "prone" else None


def needs_a_gm(unit: GurpsUnit, action: actions.SetCondition) -> str | None:
    """What in the action needs a GM, if anything. Getting up takes a turn, which the unit may not have."""
    gets_up = unit.status.has("prone") and name_meant(unit.status, action) == "prone"
    if gets_up and (why := unit.helpless or ("stunned" if unit.is_stunned else None)):
        return f"have a unit get up while it is {why}"
    if gets_up and unit.ticks_waiting and unit.can_be_stunned:
        return "have a unit get up before it answers an attack from an earlier turn"
    return "have a unit get up before its HT roll" if gets_up and unit.rolls_owed else None
