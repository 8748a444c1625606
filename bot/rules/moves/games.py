"""What the shared moves leave to each game, so that they never ask which game a unit is from."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.rules import actions, events
from bot.rules.base_unit import Aim, BaseUnit, Person, Ref, Weapon
from bot.rules.gurps.damage_notation import is_notation, read_stored_damage, stands_for_a_weapon
from bot.rules.gurps.explosions import explodes
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.map.courses import Launching
from bot.rules.map.geometry import Point, Position
from bot.rules.moves.damage_text import salvo_for
from bot.rules.moves.draft import Draft
from bot.rules.moves.gurps import attacks, gear, hits, ht_rolls, ranges, screens, unit_edits
from bot.rules.moves.thrust import broadsides, impacts, ordnance, repairs, ship_edits, volleys
from bot.rules.questions import Unsettled
from bot.rules.state.encounter import Header, Unit
from bot.rules.thrust import launchers, salvo
from bot.rules.thrust.ship import Ship
from bot.rules.values.effects import Influences
from bot.rules.values.refusal import Refusal

U = TypeVar("U", bound=BaseUnit)


@dataclass(frozen=True)
class Launchers(Generic[U]):
    """Ordnance that is aimed at a point as part of a sealed order."""

    ready: Callable[[U], Sequence[str]]
    # The guns that a name stands for. With no name, the unit must have only one kind.
    named: Callable[[U, str | None], Sequence[str]]
    # Refuses a gun that would never attack the unit at which it is launched.
    must_lock_on: Callable[[U, str, BaseUnit, Collection[Person]], None]
    # The unit once it has launched them. It refuses if it cannot.
    having_launched: Callable[[U, Sequence[Launching]], U]
    # Plays out the launches after the plotted move. Each comes with the id of its unit.
    arrive: Callable[[Draft, Sequence[tuple[int, Launching]]], None]


@dataclass(frozen=True)
class Game(Generic[U]):
    # Moves that add their own events. A hit or an attack is given its target, then its attacker.
    hit: Callable[[Draft, U, Ref | None, actions.Hit], Unsettled | None]
    attack: Callable[[Draft, U, Ref, actions.Attack], Unsettled | None]
    defend: Callable[[Draft, U, actions.Defend], None]
    repair: Callable[[Draft, U, actions.Repair], Unsettled | None]
    # Lands a hit at a tick. It is given the point that the hit comes from, if any, and what else acts on the unit.
    suffer: Callable[[Draft, U, events.Hazard, Point | None, Influences], None]

    # The unit as an action leaves it.
    switched: Callable[[U, actions.Switch], U]
    restored: Callable[[U, actions.Restore], U]
    edited: Callable[[U, actions.UnitEdit], U]

    # Each of these refuses what the game cannot take.
    read_damage: Callable[[str], object]
    checked_weapon: Callable[[Weapon], Weapon]
    check_limits: Callable[[U], None]

    # The aim that the map gives, from an attacker at the first position to this unit at the second.
    measured: Callable[[Header, actions.Strike, Position, U, Position], Aim]
    # Whether an attack is incomplete without a range.
    needs_a_range: Callable[[Header], bool]
    # Who is caught by an explosion on the target, among these units.
    caught_around: Callable[[Header, actions.Strike, U, Sequence[U]], tuple[actions.InBlast, ...]]

    # Whether a text is damage and nothing else, so that it cannot be taken for a weapon's name.
    is_notation: Callable[[str], bool]
    roll_what_is_owed: Callable[[Draft, U], None] = lambda draft, unit: None

    # Whether damage that is dealt each turn has a rule for the game's units.
    is_hurt_by: Callable[[str], bool] = lambda damage: True

    # The unit with these weapons in place of its own.
    with_weapons: Callable[[U, tuple[Weapon, ...]], U] = lambda unit, weapons: unit.but(weapons=weapons)
    # Damage text without any hit location that it names.
    without_a_location: Callable[[str], str] = lambda typed: typed
    # Whether damage text is for an explosion.
    explodes: Callable[[str], bool] = lambda typed: False
    # What the action does that only a GM may, if anything.
    needs_a_gm: Callable[[U, actions.UnitAction], str | None] = lambda unit, action: None
    # What the action does beyond the unit's saved figures, which `trust:gm` refuses.
    beyond_its_figures: Callable[[U, actions.Action], str | None] = lambda unit, action: None
    # Units that stand in for a hidden one, with each set of figures that changes how many dice a hit on it needs.
    stand_ins: Callable[[U], Sequence[U]] = lambda unit: ()
    # The weapon with no damage of its own that stands for the unit's systems, if the text does not mean a saved one.
    mounted: Callable[[U, str | None], Weapon | None] = lambda unit, typed: None
    # Whether a saved weapon's name, or part of one, wins even where the text is readable as damage.
    yields_to_a_name: Callable[[str], bool] = lambda typed: False
    # Whether a text that names no saved weapon can be fired as damage.
    stands_for_a_weapon: Callable[[str], bool] = lambda typed: False

    launchers: Launchers[U] | None = None


def _without_a_location(typed: str) -> str:
    with suppress(Refusal):  # the move refuses it, with the reason
        damage = read_stored_damage(typed)
        return str(damage._replace(location=None)) if damage.location else typed
    return typed


GURPS: Game[GurpsUnit] = Game(
    hit=attacks.hit,
    attack=attacks.attack,
    defend=attacks.defend,
    roll_what_is_owed=ht_rolls.roll_what_is_owed,
    suffer=hits.suffer,
    is_hurt_by=lambda damage: not salvo.names_a_weapon(damage),
    repair=screens.repair,
    switched=screens.switched,
    restored=screens.restored,
    edited=unit_edits.edited,
    with_weapons=gear.with_weapons,
    checked_weapon=unit_edits.checked_weapon,
    check_limits=unit_edits.check_limits,
    measured=ranges.measured,
    caught_around=ranges.caught_around,
    needs_a_range=lambda header: bool(header.scale),
    read_damage=read_stored_damage,
    is_notation=is_notation,
    without_a_location=_without_a_location,
    explodes=lambda typed: explodes(read_stored_damage(typed)),
    stands_for_a_weapon=stands_for_a_weapon,
    needs_a_gm=unit_edits.needs_a_gm,
    beyond_its_figures=screens.beyond_its_figures,
)


FULL_THRUST: Game[Ship] = Game(
    hit=volleys.hit,
    attack=volleys.attack,
    defend=ordnance.defend,
    repair=repairs.damage_control,
    suffer=impacts.suffer,
    switched=repairs.switched,
    restored=repairs.restored,
    edited=ship_edits.edited,
    checked_weapon=ship_edits.checked_weapon,
    check_limits=ship_edits.check_limits,
    measured=broadsides.measured,
    caught_around=broadsides.caught_around,
    needs_a_range=lambda header: True,
    read_damage=salvo_for,
    is_notation=salvo.is_notation,
    yields_to_a_name=salvo.yields_to_a_name,
    needs_a_gm=ship_edits.needs_a_gm,
    mounted=broadsides.mounted,
    stand_ins=impacts.stand_ins,
    launchers=Launchers(
        launchers.ready, launchers.named, launchers.must_lock_on, launchers.having_launched, ordnance.arrive
    ),
)


_GAMES: dict[str, Game[Any]] = {"gurps": GURPS, "thrust": FULL_THRUST}


def game_of(unit: Unit) -> Game[Unit]:
    return _GAMES[unit.game]
