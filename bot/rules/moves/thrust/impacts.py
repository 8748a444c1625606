"""A salvo against a ship's screen, armor, hull and systems."""

from typing import Any, NamedTuple

from bot.rules import events
from bot.rules.moves.draft import Draft
from bot.rules.thrust import system_damage
from bot.rules.thrust.damage import Engagement
from bot.rules.thrust.salvo import Salvo, write_salvo
from bot.rules.thrust.ship import Ship
from bot.rules.values.dice import Dice


class Cup(NamedTuple):
    """The dice that an attack rolls: the bot's, or those that were entered."""

    dice: Dice
    entered: int = 0  # how many of the dice were thrown at the table


def land(
    draft: Draft,
    target: Ship,
    salvo: Salvo,
    engagement: Engagement,
    cup: Cup,
    *,
    system: str | None = None,
    shot_down: int = 0,
    **facts: Any,
) -> None:
    shots = tuple(gun.fire(engagement, cup.dice, shot_down=shot_down) for gun in salvo)
    ship = target.damaged(packet for shot in shots for packet in shot.packets)
    if system is not None:
        ship, facts["needled"] = system_damage.needled(ship, system, sum(shot.system_lost for shot in shots))
    threshold_entered = cup.entered > len(cup.dice.thrown)  # entered dice are left over
    if threshold := ship.threshold_since(target):
        ship, threshold = system_damage.checked(ship, threshold, cup.dice if threshold_entered else draft.dice)
    draft.change(
        ship.but(incoming=()) if ship.destroyed else ship,  # nobody is kept waiting for a wreck's answer
        events.Fired,
        damage=write_salvo(salvo),
        screen=str(engagement.screen),
        range=engagement.range,
        system=system,
        shots=shots,
        entered=bool(cup.entered),
        threshold=threshold,
        threshold_entered=threshold_entered,
        **facts,
    )
