"""What each game adds to a unit's choices, so that the list never asks which game a unit is from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.rules import actions
from bot.rules.base_unit import Aim, BaseUnit, Incoming, Weapon, saved_weapons
from bot.rules.choices import gurps, loot, thrust
from bot.rules.choices.forecast import AimOptions, Circumstances, Forecast, Reaches
from bot.rules.gurps.defences import DefenceRoll, rolls_by_attack
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.loot import name_meant
from bot.rules.moves.thrust.ordnance import Defender, defenders
from bot.rules.state.encounter import Header, Unit
from bot.rules.thrust.ship import Ship

U = TypeVar("U", bound=BaseUnit)


@dataclass(frozen=True)
class GameChoices(Generic[U]):
    """The functions and settings with which one game fills in the choices of its units."""

    # What a unit might do besides attacking, given those whom it could help. The rules weed these out.
    deeds: Callable[[U, Sequence[U]], Iterable[actions.Part]]
    # The weapons that a unit can attack with now. It refuses if there are none.
    arsenal: Callable[[U], Sequence[Weapon]]
    # The aims with which a unit's weapon can strike a target, and the damage of each.
    aims: Callable[[U, Weapon, U], dict[Aim, str]]
    # The fine aim of a weapon, and the odds of an attack. Each is given the target only if its figures may be seen.
    aim_options: Callable[[Weapon, U | None], AimOptions | None]
    forecast: Callable[[Header, actions.Attack, U, U | None, Circumstances], Forecast | None]
    # A unit's arcs or facings, and the ranges at which its weapons change, for the map.
    reaches: Callable[[Header, U], Reaches]
    attack_options: Sequence[str]  # the fields of `Attack` that its form asks for
    measure: str  # as it is written after a range
    # What several units might do together.
    group_deeds: Callable[[Sequence[U]], Iterable[actions.Action]] = lambda units: ()
    # What a unit could take from the fallen among some others, and what it could do with the spoils after a fight.
    takings: Callable[[U, Sequence[U]], Iterable[actions.Part]] = lambda unit, others: ()
    spoils: Callable[[U, Sequence[U]], Iterable[actions.Part]] | None = None
    # The whole name of the item of a unit's that a typed name stands for.
    item_meant: Callable[[U, str], str] = lambda unit, typed: typed
    # Whether it matters what kind of damage a unit is hit with, so that weapons are worth comparing against it.
    has_weaknesses: Callable[[U], bool] = lambda unit: False
    # Whether one of a unit's deeds is seldom wanted.
    is_rare: Callable[[U, actions.Action], bool] = lambda unit, deed: False
    # Whether a weapon is better kept for defence than fired at this target.
    is_kept_back: Callable[[Weapon, U], bool] = lambda weapon, target: False
    # The smallest of each deed whose amount can be typed. Where one is allowed, the console offers its form.
    smallest_deeds: Callable[[U], Iterable[actions.Part]] = lambda unit: ()
    # The defences that a unit can roll against each waiting attack, by the attack's id, with the best first.
    defences: Callable[[U], Mapping[int, Sequence[DefenceRoll]]] = lambda unit: {}
    # The guns, a unit's own or those of others, that can meet a waiting attack.
    defenders: Callable[[U, Sequence[U], Incoming], list[Defender]] = lambda unit, others, attack: []


_GURPS: GameChoices[GurpsUnit] = GameChoices(
    deeds=gurps.deeds,
    group_deeds=gurps.group_deeds,
    takings=loot.takings,
    spoils=loot.spoils,
    item_meant=name_meant,
    has_weaknesses=gurps.has_weaknesses,
    is_rare=gurps.is_rare,
    smallest_deeds=gurps.smallest_deeds,
    arsenal=saved_weapons,
    aims=gurps.aims,
    aim_options=gurps.aim_options,
    forecast=gurps.forecast,
    reaches=gurps.reaches,
    defences=rolls_by_attack,
    measure=" yd",
    attack_options=("modifier", "skill", "shots", "rolled", "wounding"),
)
_FULL_THRUST: GameChoices[Ship] = GameChoices(
    deeds=thrust.deeds,
    defenders=defenders,
    arsenal=thrust.arsenal,
    is_kept_back=thrust.is_kept_back,
    aims=thrust.aims,
    aim_options=thrust.aim_options,
    forecast=thrust.forecast,
    reaches=thrust.reaches,
    measure='"',
    attack_options=("range", "shots", "rolled", "bypass"),
)
_BY_GAME: dict[str, GameChoices[Any]] = {"gurps": _GURPS, "thrust": _FULL_THRUST}


def game_choices(unit: Unit) -> GameChoices[Unit]:
    """The choices of this unit's game."""
    return _BY_GAME[unit.game]
