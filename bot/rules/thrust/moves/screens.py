"""What a crew does with its ship's screen."""

from bot.rules import actions
from bot.rules.refusal import Refusal, refuse_options
from bot.rules.thrust.ship import Ship


def switched(ship: Ship, action: actions.Switch) -> Ship:
    if not ship.generators:
        raise Refusal("no_screen")
    refuse_options("a Full Thrust screen is in one piece", facing=action.facing)
    return ship.but(lowered=not action.up)
