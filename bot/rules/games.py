"""Which game a unit is from, so that the shared moves need not ask."""

from typing import Any

from bot.rules.encounter.game import Game
from bot.rules.encounter.state import Unit
from bot.rules.gurps.game import GURPS
from bot.rules.thrust.game import FULL_THRUST

_GAMES: dict[str, Game[Any]] = {"gurps": GURPS, "thrust": FULL_THRUST}


def game_of(unit: Unit) -> Game[Unit]:
    return _GAMES[unit.game]
