"""What a salvo would do to a ship, real or described."""

from itertools import repeat
from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.moves.damage_text import salvo_for
from bot.rules.rulings.trial import Described, trial
from bot.rules.thrust.damage import Engagement, Screen, ScreenType
from bot.rules.thrust.hull import read_layers
from bot.rules.thrust.ship import HULL_UNKNOWN, Ship
from bot.rules.values import limits
from bot.rules.values.refusal import refuse_options

SCREEN_TYPES: tuple[ScreenType, ...] = ("standard", "advanced")


class ThrustCase(NamedTuple):
    hit: actions.Hit
    ship: Ship
    rerolls: bool

    def engagement(self, screen: Screen) -> Engagement:
        return self.ship.engaged(self.hit.range, self.rerolls, ())._replace(screen=screen)

    @property
    def screen(self) -> Screen:
        """Give the ship's own screen, as any effects on it leave it."""
        return self.ship.screen_under(self.ship.influences())

    @property
    def hull_is_known(self) -> bool:
        return self.ship.hull != HULL_UNKNOWN

    @property
    def needs_dice(self) -> bool:
        return not self.hit.rolled and salvo_for(self.hit.damage)[0].kind != "flat"


def thrust_case(hit: actions.Hit, ship: Ship, rerolls: bool) -> ThrustCase:
    limits.HITS.check(hit.hits)
    salvo_for(hit.damage)
    refuse_options("a Full Thrust screen is in one piece", facing=hit.facing, location=hit.location)
    refuse_options("only GURPS has explosions", distance=hit.blast)
    return ThrustCase(hit, ship, rerolls)


def described_ship(described: Described) -> Ship:
    why = "a Full Thrust ship takes kind, level, armor and hp (its hull)"
    of_gurps = ("dr", "points", "overflow", "body", "weakness", "layers")
    refuse_options(why, **{option: getattr(described, option) for option in of_gurps})
    screen = next((screen for screen in SCREEN_TYPES if screen == described.kind), "none")
    if screen == "none":
        refuse_options("it needs kind:standard or kind:advanced", level=described.level)
    generators = 0 if screen == "none" else described.level or 1
    armor = read_layers(described.armor)
    return Ship(name="Ship", hull=described.hp or HULL_UNKNOWN, armor=armor, screen=screen, generators=generators)


def what_if(case: ThrustCase) -> events.Fired:
    """Try a case that needs no dice. Threshold dice that were not entered are left unrolled."""
    (step,) = trial(case.ship, case.hit.but(target=case.ship.id), faces=repeat(1), rerolls=case.rerolls)
    (fired,) = step.events_of(events.Fired)
    if fired.threshold and not fired.threshold_entered:
        return fired.but(threshold=fired.threshold.but(dice=(), system_dice=()))
    return fired
