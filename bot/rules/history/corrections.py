"""A GM's correction to a step, and the action that the step would have had if it had been typed right."""

from typing import Any

from bot.rules import actions
from bot.rules.base_unit import Weapon
from bot.rules.history.replay import handed_over
from bot.rules.history.step import Retake
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.values.dice import Throw
from bot.rules.values.model import Frozen
from bot.rules.values.refusal import Refusal


class Amendment(Frozen):
    """A GM's correction to an old step."""

    step: int
    target: int | None = None
    facing: str | None = None
    damage: str | None = None
    weapon: str | None = None  # the name of the saved weapon that `damage` came from
    void: bool = False
    location: str | None = None
    blast: tuple[actions.InBlast, ...] = ()  # where the target was given with distances
    centred: bool = False  # the target was given with a bare @

    @property
    def options(self) -> dict[str, Any]:
        """What the GM typed in place of the step's own."""
        typed = {"target", "facing", "damage", "location"}
        return {name: value for name, value in self.given().items() if name in typed}


def corrected(take: Retake, amendment: Amendment, then: Encounter, now: Encounter) -> Retake:
    """The step as corrected. `then` is the fight as the step found it."""
    options = amendment.options
    if bool(options) == amendment.void:
        raise Refusal("amend_how")
    if take.action is None:
        raise Refusal("already_void", step=amendment.step)
    if amendment.void:
        return Retake(action=None)
    parts = actions.parts_of(take.action)
    if not all(options.keys() <= type(part).model_fields.keys() for part in parts):
        raise Refusal("cannot_correct", step=amendment.step, options=sorted(options))
    if amendment.target and len({part.target for part in parts if isinstance(part, actions.Strike)}) > 1:
        raise Refusal("several_targets", step=amendment.step)
    units = {unit.id: unit for unit in (*now.units, *then.units)}
    rolled_parts: list[tuple[actions.Part, list[Throw]]] = []
    for part, throws in take.rolled_parts():
        if isinstance(part, actions.Strike):
            rearmed = _rearmed(part.but(target=amendment.target or part.target), amendment, units, now)
            strike = _located(_retargeted(_with_no_needless_blast(rearmed, units), amendment), amendment, units)
            rolled_parts.append((strike, handed_over(throws, part.target, strike.target)))
        else:
            rolled_parts.append((part.but(**options), list(throws)))
    retake = take.with_parts(rolled_parts)
    if retake.action == take.action:
        raise Refusal("already_so")
    return retake


Strike = actions.Hit | actions.Attack


def _with_no_needless_blast(strike: Strike, units: dict[int, Unit]) -> Strike:
    """The strike without its distances, if its damage no longer explodes."""
    if not (strike.blast or strike.centred) or game_of(units[strike.target]).explodes(strike.damage):
        return strike
    facing = next((caught.facing for caught in strike.blast if caught.unit == strike.target), None)
    return strike.but(blast=(), centred=False, facing=facing or strike.facing)


def _retargeted(strike: Strike, amendment: Amendment) -> Strike:
    """The strike with the amendment's target and facing. The old target's facing says nothing about a new one."""
    if amendment.target:
        if strike.blast and not (amendment.blast or amendment.centred):
            raise Refusal("amend_a_blast", step=amendment.step)
        centred = amendment.centred or (strike.centred and not amendment.blast)
        return strike.but(target=amendment.target, facing=amendment.facing, blast=amendment.blast, centred=centred)
    if amendment.facing is not None:
        return strike.but(facing=amendment.facing, blast=tuple(caught.but(facing=None) for caught in strike.blast))
    return strike


def _rearmed(strike: Strike, amendment: Amendment, units: dict[int, Unit], now: Encounter) -> Strike:
    """The strike with the amendment's damage or weapon."""
    if amendment.damage is None:
        return strike
    if isinstance(strike, actions.Hit):
        return strike.but(damage=amendment.damage, weapon=amendment.weapon)
    attacker = units[strike.by]
    # The weapon is taken as it is now, since it may have been saved wrongly at first.
    weapon = next((unit for unit in now.units if unit.id == strike.by), attacker).weapon_named(amendment.weapon)
    if weapon is None and strike.damage:  # only its damage was wrong, so its accuracy, reach and load still count
        return strike.but(damage=amendment.damage)
    if weapon is None and amendment.damage.strip().isdecimal():
        raise Refusal("amend_own_guns", step=amendment.step)
    weapon = weapon or Weapon(name=amendment.damage, damage="")  # a ship names others of its own guns
    fired = actions.Attack.with_weapon(attacker, weapon, strike.target, **_typed_figures(strike, attacker))
    return strike.but(**{name: getattr(fired, name) for name in _OF_THE_WEAPON})


_OF_THE_WEAPON = ("damage", "weapon", "skill", "shots", "recoil", "count", "repeated")


def _typed_figures(attack: actions.Attack, attacker: Unit) -> dict[str, int]:
    """The skill and the shots that were typed for the attack, and did not come from its weapon."""
    if not attack.damage:  # a count of some guns says nothing about others
        return {}
    saved = attacker.weapon_named(attack.weapon) or Weapon(name="", damage="")
    figures = {name: getattr(attack, name) for name in ("skill", "shots")}
    return {
        name: figure for name, figure in figures.items() if figure != getattr(saved, name) or name in attack.repeated
    }


def _located(strike: Strike, amendment: Amendment, units: dict[int, Unit]) -> Strike:
    """The strike with the amendment's location. Damage text can hold one too, and a new one replaces either."""
    game = game_of(units[strike.target])
    if amendment.location is None:
        is_in_the_damage = amendment.damage is not None and game.without_a_location(strike.damage) != strike.damage
        return strike.but(location=None) if is_in_the_damage else strike
    is_typed_now = amendment.damage is not None and amendment.weapon is None
    damage = strike.damage if is_typed_now else game.without_a_location(strike.damage)
    return strike.but(damage=damage, location=amendment.location)
