"""A salvo against a ship's screen, armor, hull and systems."""

from itertools import chain, product
from typing import Any, NamedTuple

from bot.rules import events
from bot.rules.base_unit import Ref
from bot.rules.gurps.damage_notation import read_stored_damage
from bot.rules.map.geometry import Point
from bot.rules.moves.draft import Draft
from bot.rules.thrust import system_damage
from bot.rules.thrust.damage import EVERY_SCREEN, Engagement
from bot.rules.thrust.salvo import Salvo, names_a_weapon, read_salvo, write_salvo
from bot.rules.thrust.ship import HULL_UNKNOWN, Ship
from bot.rules.thrust.weapons import Gun
from bot.rules.values.dice import Dice
from bot.rules.values.effects import Influences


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
    by: Ref | None,
    system: str | None = None,
    shot_down: int = 0,
    **facts: Any,
) -> None:
    by_id = by.id if by else None
    shots = tuple(
        gun.fire(engagement, cup.dice.for_roll("fire", by_id, target.id, gun), shot_down=shot_down) for gun in salvo
    )
    ship = target.damaged(packet for shot in shots for packet in shot.packets)
    if system is not None:
        ship, facts["needled"] = system_damage.needled(ship, system, sum(shot.system_lost for shot in shots))
    threshold_entered = cup.entered > len(cup.dice.thrown)  # entered dice are left over
    if threshold := ship.threshold_since(target):
        dice = cup.dice if threshold_entered else draft.dice
        ship, threshold = system_damage.checked(ship, threshold, dice.for_roll("threshold", ship.id))
    draft.change(
        ship.but(incoming=()) if ship.destroyed else ship,  # nobody is kept waiting for a wreck's answer
        events.Fired,
        by=by,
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


def screening_of(draft: Draft, ship: Ship) -> Influences:
    """Find the effects that change the ship's screen, for fire that is about to meet it."""
    return draft.felt_by(ship, ship.screening_among(ship.influences(draft.header.zones)))


def suffer(draft: Draft, ship: Ship, hazard: events.Hazard, source: Point | None, acting: Influences) -> None:
    """Land a hit at the ship's tick. Damage that is not a salvo is rolled, and deals that many points."""
    if names_a_weapon(hazard.damage):
        salvo = read_salvo(hazard.damage)
    else:
        parts = read_stored_damage(hazard.damage).parts
        throws = [draft.dice.for_roll("damage", None, ship.id, part.formula).roll(part.dice) for part in parts]
        salvo = (Gun("flat", sum(part.total(sum(throw)) for part, throw in zip(parts, throws, strict=True))),)
        hazard = hazard.but(dice=tuple(chain(*throws)))
    influences = draft.felt_by(ship, ship.screening_among(acting))
    engagement = ship.engaged(None, draft.header.rerolls, influences)._replace(at_fighters=False)
    land(draft, ship, salvo, engagement, Cup(draft.dice), by=None, hazard=hazard, influences=influences)


def stand_ins(ship: Ship) -> list[Ship]:
    """Ships like this one to an outsider, with each screen, that answer at once or wait, and reach no threshold."""
    if ship.sortie:  # a group's figures make no difference to the dice
        return []
    seen = {name: getattr(ship, name) for name in ("id", "name", "visibility", "crew", "side", "position", "incoming")}
    return [
        Ship(**seen, hull=HULL_UNKNOWN, screen=screen.type, generators=screen.level, auto_roll=at_once)
        for screen, at_once in product(EVERY_SCREEN, (False, True))
    ]
