"""These moves set and clear a unit's conditions by hand."""

import re
from difflib import get_close_matches

from bot.rules import actions, events
from bot.rules.effect_text import effects_in_a_name
from bot.rules.moves.draft import Draft
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Unit
from bot.rules.state.gate import hindrance
from bot.rules.state.turn_order import has_a_turn_left
from bot.rules.values import limits
from bot.rules.values.effects import NO_EFFECTS, Effects
from bot.rules.values.names import find, fitting, folded, named_in_full, read_name, unpunctuated
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.status import COVER, READY_MADE, RULED, Status, Tag, is_from_injury

_SPELLINGS: dict[str, str] = {name: name for name in RULED} | {
    "stun": "stunned", "knocked down": "prone", "knocked out": "unconscious", "ko": "unconscious", "dead": "out",
}  # fmt: skip
_IN_COVER = re.compile(r"(?:in|behind|under|take|takes|taking|has)?[ -]?cover")


def _standard_name(typed: str) -> str:
    name = read_name(typed)
    bare = folded(unpunctuated(name))
    return COVER if _IN_COVER.fullmatch(bare) else _SPELLINGS.get(bare, bare if is_from_injury(bare) else name)


def tag_meant(status: Status, action: actions.SetCondition) -> Tag:
    """Find the condition that the action clears, or build the one that it sets, without its duration."""
    if action.remove:
        return _tag_to_clear(status, action.name)
    typed, effects = effects_in_a_name(action.name) if action.effect is None else (action.name, action.effect)
    name = _standard_name(typed)
    if action.effect is None and not effects:
        effects = READY_MADE.get(name, NO_EFFECTS)
    if name in RULED and effects:
        raise Refusal("has_its_own_rule", condition=name)
    return Tag(name=name if is_from_injury(name) else _as_a_tag(name), effects=effects)


def _tag_to_clear(status: Status, typed: str) -> Tag:
    tags = {tag.name: tag for tag in status.conditions}
    name = typed if named_in_full(typed, tags) else _standard_name(effects_in_a_name(typed)[0])
    if not fitting(name, tags):
        raise Refusal("no_such_condition", typed=name, names=list(tags) or "none")
    return tags[find(name, tags, "condition")]


def _as_a_tag(name: str) -> str:
    """Accept the name as a tag of the table's own. One that looks like a ruled condition is refused as misleading."""
    if all(word in {*_SPELLINGS, "and"} for word in re.split(r"[ ,&+/.]+", folded(name).rstrip("."))):
        raise Refusal("one_condition", typed=name)
    if near := get_close_matches(folded(name), RULED, n=1, cutoff=0.88):
        raise Refusal("misspelt_condition", typed=name, meant=near[0])
    return name


def set_condition(draft: Draft, action: actions.SetCondition) -> None:
    unit = draft.unit(action.unit)
    tag = tag_meant(unit.status, action)
    if action.remove:
        refuse_options("the condition is being removed", rounds=action.rounds, effect=action.effect)
        changed = unit.with_status(lambda status: status.without(tag.name))
        if tag.name == "prone" and unit.step and unit.position:  # getting up takes the place of its move
            changed = changed.but(pace=unit.pace or "steady")
    else:
        _must_suit(unit, tag)
        # Waiting ticks are already past, and the next one ends no turn of the unit's if it has none left before then.
        is_early = not has_a_turn_left(draft.header, unit)
        timed = tag.lasting(action.rounds, unit.ticks_waiting, is_early=is_early) if action.rounds else tag
        changed = unit.with_status(lambda status: status.with_condition(timed))
        limits.CONDITIONS.check(len(changed.status.healed().conditions))
    if set(changed.status.conditions) == set(unit.status.conditions):
        raise Refusal("already_so")
    facts = {"name": tag.name, "rounds": action.rounds, "removed": action.remove, "effects": tag.effects}
    draft.change(changed, events.ConditionSet, **facts)


def _must_suit(unit: Unit, tag: Tag) -> None:
    """Refuse a condition that would do nothing to a unit of this game, so that nobody counts on it."""
    if is_from_injury(tag.name) and not unit.feels_injury:
        raise Refusal("not_a_ships_condition", unit=unit.name, condition=tag.name)
    if tag.effects.blocks_fire:
        raise Refusal("only_a_zone_blocks")
    idle = tag.effects.without(unit.heeds) or Effects(
        each_turn=tuple(damage for damage in tag.effects.each_turn if not game_of(unit).is_hurt_by(damage))
    )
    if idle:
        raise Refusal("effect_of_the_other_game", unit=unit.name, effect=str(idle))


def beyond_its_figures(unit: Unit, action: actions.SetCondition) -> str | None:
    """Say what the action does that `trust:gm` keeps from players. They may take cover, go prone or set a plain tag."""
    tag = tag_meant(unit.status, action)
    if is_from_injury(tag.name) and tag.name != "prone":
        return f"set or clear {tag.name}"
    replaced = (each for each in unit.status.conditions if folded(each.name) == folded(tag.name))
    if any(each.effects not in {NO_EFFECTS, READY_MADE.get(each.name)} for each in (tag, *replaced)):
        return "set or clear a condition that has effects, except to take cover or go prone"
    return None


def needs_a_gm(unit: Unit, action: actions.SetCondition) -> str | None:
    """Say what in the action needs a GM, if anything. Getting up or taking cover needs a unit that is able to."""
    name = tag_meant(unit.status, action).name
    if name == COVER and not action.remove and (why := hindrance(unit)):
        return f"have a unit take cover while it is {why}"
    gets_up = name == "prone" and unit.status.has("prone")
    if gets_up and (why := unit.helpless or ("stunned" if unit.is_stunned else None)):
        return f"have a unit get up while it is {why}"
    if gets_up and unit.incoming:  # or it would be harder to hit and no worse at dodging
        return "have a unit get up before it answers an attack"
    return "have a unit get up before its HT roll" if gets_up and unit.rolls_owed else None
