"""What a player may do under `trust:gm`. Each action declares its `trust`, and marks the fields that they may give."""

from collections.abc import Sequence

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.allowance import must_fit_the_turn
from bot.rules.moves import conditions
from bot.rules.moves.games import game_of
from bot.rules.moves.line_of_fire import on_the_map
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience
from bot.rules.values.fields import trusted_fields
from bot.rules.values.refusal import Refusal

# How a refusal words these actions, in place of the usual "make that change".
_REFUSAL_WORDING: dict[type[Action], str] = {
    actions.Hit: "use /hit. Players use /attack",
    actions.Place: "place a unit. Players /move",
    actions.Restore: "use /restore. Players /use a supply",
}


def _is_restricted(encounter: Encounter, who: Audience) -> bool:
    """Whether this person is held to `trust:gm`."""
    return encounter.header.trust == "gm" and not (who.is_gm or who.has_leave)


def worth_asking_for(encounter: Encounter, who: Audience, kind: type[Action], options: Sequence[str]) -> list[str]:
    """The form's options that this person may fill in. `trust:gm` drops skill, since it must be the saved one."""
    allowed = trusted_fields(kind) - {"skill"}
    return [option for option in options if option in allowed or not _is_restricted(encounter, who)]


def needs_approval(encounter: Encounter, action: Action, who: Audience) -> bool:
    return _is_restricted(encounter, who) and any(part.trust == "with approval" for part in actions.parts_of(action))


def check(encounter: Encounter, action: Action, who: Audience) -> None:
    """Refuse an action that open trust would allow this person, if `trust:gm` does not."""
    if _is_restricted(encounter, who):
        for part in actions.parts_of(action):
            if part.trust != "with approval":
                _check_part(encounter, part, who)
        if encounter.header.live:
            must_fit_the_turn(encounter, action)


def _check_part(encounter: Encounter, action: actions.Part, who: Audience) -> None:
    if action.trust == "never":
        raise Refusal("trust_gm", what=_REFUSAL_WORDING.get(type(action), "make that change"))
    if others := action.model_dump(exclude_defaults=True).keys() - trusted_fields(type(action)):
        raise Refusal("trust_gm", what=f"give {' or '.join(sorted(others))}")
    if action.actor is not None:
        unit = encounter.unit(action.actor)
        if what := _contradicts_the_map(encounter, action) or _beyond_its_figures(unit, action):
            raise Refusal("trust_gm", what=what)
        if action.trust == "in turn":
            check_turn(encounter, unit, who)


def check_turn(encounter: Encounter, unit: Unit, who: Audience) -> None:
    header = encounter.header
    if not (header.live and _is_restricted(encounter, who)):
        return
    if header.in_turns and unit.id not in header.up:
        raise Refusal("trust_gm", what=f"act with {unit.name} outside its turn")
    if who.person in header.done:
        raise Refusal("said_done")


def _contradicts_the_map(encounter: Encounter, action: Action) -> str | None:
    if not isinstance(action, actions.Attack):
        return None
    if action.blast and encounter.header.scale and encounter.unit(action.target).position:
        return "give distances, which the map has. End the target with a bare @"
    aim = on_the_map(encounter.header, action, encounter.unit(action.by), encounter.unit(action.target))
    if aim is None:
        return None
    typed = [name for name, figure in aim.given().items() if getattr(action, name) not in {None, figure}]
    return f"give {' or '.join(typed)}, which the map has" if typed else None


def _beyond_its_figures(unit: Unit, action: Action) -> str | None:
    if isinstance(action, actions.Attack | actions.ShiftPower | actions.Defend) and action.modifier > 0:
        return "give a modifier above 0"
    if isinstance(action, actions.EditUnit) and action.edit.given().keys() - trusted_fields(actions.UnitEdit):
        return "make that change"
    if isinstance(action, actions.Defend) and action.dodged:
        return "enter a number dodged"
    if isinstance(action, actions.Attack) and sum(each.distance < 1 for each in action.blast) > 1:
        return "put more than one unit within a yard of a blast's centre"
    if isinstance(action, actions.Attack) and action.damage:
        saved = unit.weapon_named(action.weapon)
        if not saved or (action.damage, action.skill, action.recoil) != (saved.damage, saved.skill, saved.recoil):
            return "give a skill or a weapon that is not saved"
        if action.shots > saved.shots:
            return "fire more shots than the weapon has"
    if isinstance(action, actions.SetCondition):
        return conditions.beyond_its_figures(unit, action)
    return game_of(unit).beyond_its_figures(unit, action)
