"""What a player may do under `trust:gm`. An action or an option that is not listed here is left to the GMs."""

from collections.abc import Sequence

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.encounter.permissions import Audience
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.games import game_of
from bot.rules.map.measuring import on_the_map
from bot.rules.refusal import Refusal

# With the fields that a player may fill in.
_IN_TURN: dict[type[Action], set[str]] = {
    actions.Attack: {"by", "weapon", "damage", "skill", "shots", "recoil", "modifier", "aim"}
    | {"target", "facing", "range", "location", "blast", "arc", "count", "split", "system", "centred"},
    actions.Launch: {"unit", "groups", "recall"},
    actions.Reload: {"unit", "name"},
    actions.UseSupply: {"unit", "name", "target", "facing"},
    actions.SetCondition: {"unit", "name", "rounds", "remove"},
    actions.ShiftPower: {"unit", "to", "source", "amount", "modifier"},
    actions.Recharge: {"unit", "facing", "divert", "drop", "repeat"},
    actions.Switch: {"unit", "up", "facing"},
    actions.Repair: {"unit", "facing", "parties", "system"},
}
_AT_ANY_TIME: dict[type[Action], set[str]] = {
    actions.Defend: {"unit", "attack", "dodged", "modifier", "if_able", "guards"},
    actions.Plot: {"unit", "orders"},
    actions.RollHT: {"unit"},
    actions.EditUnit: {"unit", "edit"},
    actions.Next: set(),
    actions.Done: {"person"},
    actions.SetCrew: {"unit", "person", "remove"},
    actions.RemoveWeapon: {"unit", "name"},
}
_WITH_APPROVAL = actions.Add | actions.SaveWeapon | actions.SaveSupply | actions.Remove

_INSTEAD: dict[type[Action], str] = {
    actions.Hit: "use /hit. Players use /attack",
    actions.Place: "place a unit",
    actions.Restore: "use /restore. Players /use a supply",
}


def _binds(encounter: Encounter, who: Audience) -> bool:
    return encounter.header.trust == "gm" and not who.is_gm


def worth_asking_for(encounter: Encounter, who: Audience, kind: type[Action], options: Sequence[str]) -> list[str]:
    """Of a form's options. A skill has to be the saved one."""
    allowed = _IN_TURN[kind] - {"skill"}
    return [option for option in options if option in allowed or not _binds(encounter, who)]


def needs_approval(encounter: Encounter, action: Action, who: Audience) -> bool:
    return _binds(encounter, who) and actions.includes(action, _WITH_APPROVAL)


def check(encounter: Encounter, action: Action, who: Audience) -> None:
    """For an action that this person could take under open trust."""
    if _binds(encounter, who):
        for part in actions.parts_of(action):
            if not isinstance(part, _WITH_APPROVAL):
                _check_part(encounter, part, who)


def _check_part(encounter: Encounter, action: actions.Part, who: Audience) -> None:
    allowed = (_IN_TURN | _AT_ANY_TIME).get(type(action))
    if allowed is None:
        raise Refusal("trust_gm", what=_INSTEAD.get(type(action), "make that change"))
    if others := action.model_dump(exclude_defaults=True).keys() - allowed:
        raise Refusal("trust_gm", what=f"give {' or '.join(sorted(others))}")
    if isinstance(action, actions.Attack | actions.UnitAction):
        unit = encounter.unit(action.by if isinstance(action, actions.Attack) else action.unit)
        if what := _beyond_its_figures(unit, action) or _against_the_map(encounter, action):
            raise Refusal("trust_gm", what=what)
        if type(action) in _IN_TURN:
            check_turn(encounter, unit, who)


def check_turn(encounter: Encounter, unit: Unit, who: Audience) -> None:
    header = encounter.header
    if not _binds(encounter, who):
        return
    if header.in_turns and unit.id not in header.up:
        raise Refusal("trust_gm", what=f"act with {unit.name} outside its turn")
    if who.person in header.done:
        raise Refusal("trust_gm", what="act after saying /done")


def _against_the_map(encounter: Encounter, action: Action) -> str | None:
    if not isinstance(action, actions.Attack):
        return None
    aim = on_the_map(encounter.header, action, encounter.unit(action.by), encounter.unit(action.target))
    if aim is None:
        return None
    if action.blast and encounter.header.scale:
        return "give distances, which the map has. End the target with a bare @"
    typed = [name for name, figure in aim.given().items() if getattr(action, name) not in {None, figure}]
    return f"give {' or '.join(typed)}, which the map has" if typed else None


def _beyond_its_figures(unit: Unit, action: Action) -> str | None:
    if isinstance(action, actions.Attack | actions.ShiftPower | actions.Defend) and action.modifier > 0:
        return "give a modifier above 0"
    if isinstance(action, actions.EditUnit) and action.edit.given().keys() - {"auto_roll"}:
        return "make that change"
    if isinstance(action, actions.Defend) and action.dodged:
        return "enter a number dodged"
    if isinstance(action, actions.Attack) and action.damage:
        saved = unit.weapon_named(action.weapon)
        if not saved or (action.damage, action.skill, action.recoil) != (saved.damage, saved.skill, saved.recoil):
            return "give a skill or a weapon that is not saved"
        if action.shots > saved.shots:
            return "fire more shots than the weapon has"
    return game_of(unit).beyond_its_figures(unit, action)
