"""This is what each game adds to the policy, so that the policy never asks which game a unit is from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic

from bot.rules.map.courses import Launching
from bot.rules.state.encounter import Unit
from bot.rules.tactics import gurps_deeds, thrust_deeds
from bot.rules.tactics.combatant import C
from bot.rules.tactics.gurps import GurpsCombatant
from bot.rules.tactics.intent import Intent
from bot.rules.tactics.targeting import Targeting
from bot.rules.tactics.thrust import ShipCombatant


@dataclass(frozen=True)
class GameTactics(Generic[C]):
    """These are one game's kind of combatant, and the deeds that it chooses at each stage of a turn."""

    combatant: type[C]
    before_moving: Callable[[C, Targeting[C]], Iterable[Intent]]
    after_firing: Callable[[C, Targeting[C]], Iterable[Intent]]
    before_firing: Callable[[C, Targeting[C]], Iterable[Intent]] = lambda me, targeting: ()
    in_place_of_firing: Callable[[C, Targeting[C]], Intent | None] = lambda me, targeting: None
    # The ordnance to launch with a sealed order.
    launches: Callable[[C, Targeting[C]], tuple[Launching, ...]] = lambda me, targeting: ()
    # The friend that a unit must go back to, whatever its tactic.
    home: Callable[[C, Targeting[C]], C | None] = lambda me, targeting: None


_BY_GAME: dict[str, GameTactics[Any]] = {
    "gurps": GameTactics(
        GurpsCombatant,
        before_moving=gurps_deeds.getting_ready,
        before_firing=gurps_deeds.work_on_its_screens,
        in_place_of_firing=gurps_deeds.better_than_firing,
        after_firing=gurps_deeds.with_what_is_left,
    ),
    "thrust": GameTactics(
        ShipCombatant,
        before_moving=thrust_deeds.getting_ready,
        after_firing=thrust_deeds.landing,
        launches=thrust_deeds.launches,
        home=thrust_deeds.carrier_to_rearm_on,
    ),
}


def game_tactics(unit: Unit) -> GameTactics[Any]:
    return _BY_GAME[unit.game]
