"""What the shared moves leave to each game. `gurps/game.py` and `thrust/game.py` fill it in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.rules import actions
from bot.rules.aiming import Aim, Defender, Forecast, Reaches, Sights
from bot.rules.encounter.draft import Draft
from bot.rules.encounter.state import Header
from bot.rules.identity import BaseUnit, Incoming, Ref, Weapon
from bot.rules.map.courses import Launching
from bot.rules.map.position import Position
from bot.rules.questions import Unsettled
from bot.rules.refusal import Refusal

U = TypeVar("U", bound=BaseUnit)


def saved_weapons(unit: BaseUnit) -> Sequence[Weapon]:
    if not unit.weapons:
        raise Refusal("unarmed", unit=unit.name)
    return unit.weapons


@dataclass(frozen=True)
class Launchers(Generic[U]):
    """Ordnance that is aimed at a point as part of a sealed order."""

    ready: Callable[[U], Sequence[str]]
    # The guns that a name stands for. With no name, the unit must have only one kind.
    named: Callable[[U, str | None], Sequence[str]]
    # The unit once it has launched them. It refuses if it cannot.
    having_launched: Callable[[U, Sequence[Launching]], U]
    # After the move. It is given each launch that was made, with the id of its unit.
    arrive: Callable[[Draft, Sequence[tuple[int, Launching]]], None]


@dataclass(frozen=True)
class Game(Generic[U]):
    # Moves that tell their own events. A hit or an attack is given its target, then its attacker.
    hit: Callable[[Draft, U, Ref | None, actions.Hit], Unsettled | None]
    attack: Callable[[Draft, U, Ref, actions.Attack], Unsettled | None]
    defend: Callable[[Draft, U, actions.Defend], None]
    repair: Callable[[Draft, U, actions.Repair], Unsettled | None]

    # The unit as an action leaves it.
    switched: Callable[[U, actions.Switch], U]
    restored: Callable[[U, actions.Restore], U]
    edited: Callable[[U, actions.UnitEdit], U]

    # Each of these refuses what the game cannot take.
    read_damage: Callable[[str], object]
    checked_weapon: Callable[[Weapon], Weapon]
    check_limits: Callable[[U], None]

    # For the console. What it might do with its screens and gear, given its allies. The rules weed these out.
    orders: Callable[[U, Sequence[U]], Iterable[actions.Part]]
    # The ways in which a unit's weapon can strike the target, with the damage of each, and an attack's other options.
    aims: Callable[[U, Weapon, U], dict[Aim, str]]
    attack_options: Sequence[str]
    # It is given the attacker, and the target only if the caller may see its figures.
    forecast: Callable[[Header, actions.Attack, U, U | None], Forecast | None]
    measure: str  # as it is written after a range

    # What the map says of a strike by a unit at the first position, on this one at the second.
    measured: Callable[[Header, actions.Strike, Position, U, Position], Aim]
    # Whether an attack is incomplete without a range.
    needs_a_range: Callable[[Header], bool]
    # Who is caught by an explosion on the target, among these units.
    caught_around: Callable[[Header, actions.Strike, U, Sequence[U]], tuple[actions.InBlast, ...]]
    # Its arcs or facings, and the ranges at which its weapons change, for the console's map.
    reaches: Callable[[Header, U], Reaches]

    # Whether a text is damage and nothing else, so that it cannot be taken for a weapon's name.
    is_notation: Callable[[str], bool]
    roll_what_is_owed: Callable[[Draft, U], None] = lambda draft, unit: None

    # What the action does that only a GM may, if anything.
    needs_a_gm: Callable[[U, actions.UnitAction], str | None] = lambda unit, action: None
    # The same, under `trust:gm`: what it does that the unit's saved figures do not bear out.
    beyond_its_figures: Callable[[U, actions.Action], str | None] = lambda unit, action: None
    # Whether the number of dice that a hit needs can give away its target's figures.
    dice_count_is_secret: bool = True
    # The smallest of each order whose amount can be chosen. Where one is allowed, the console offers its form.
    least_orders: Callable[[U], Iterable[actions.Part]] = lambda unit: ()
    # Orders for several units at once, and the finer aim at a target whose figures may be hidden.
    group_orders: Callable[[Sequence[U]], Iterable[actions.Action]] = lambda units: ()
    sights: Callable[[Weapon, U | None], Sights | None] = lambda weapon, target: None

    # What it can attack with now. It refuses if there is nothing.
    arsenal: Callable[[U], Sequence[Weapon]] = saved_weapons
    # The weapon with no damage of its own that stands for the unit's systems, if the text does not mean a saved one.
    mounted: Callable[[U, str | None], Weapon | None] = lambda unit, typed: None
    # The guns, its own and its allies', that can meet a waiting attack.
    defenders: Callable[[U, Sequence[U], Incoming], list[Defender]] = lambda unit, allies, attack: []
    # Whether a saved weapon's name, or part of one, wins even where the text is readable as damage.
    yields_to_a_name: Callable[[str], bool] = lambda typed: False
    # Whether a text that names no saved weapon can be fired as damage.
    stands_for_a_weapon: Callable[[str], bool] = lambda typed: False

    launchers: Launchers[U] | None = None

    # For autocomplete.
    damage_to_suggest: Sequence[str] = ()
    systems_to_suggest: Callable[[U | None], Sequence[str]] = lambda unit: ()
