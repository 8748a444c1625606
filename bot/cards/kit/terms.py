"""The words for dice, attacks and a ship's systems that several cards share."""

from collections.abc import Iterable, Sequence

from bot.cards.kit.text import counted, name, ordinal, plain, present, some
from bot.rules import events
from bot.rules.base_unit import Extra, Overrides
from bot.rules.secrecy.views import Exchange, MaskedEvent
from bot.rules.thrust.gunnery import Held, Why, why_not_ready
from bot.rules.thrust.salvo import read_salvo, tallied
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.systems import System
from bot.rules.values.effects import Influences
from bot.rules.values.model import decimal
from bot.rules.values.success import Check

_DICE_SHOWN = 24
_INFLUENCES_SHOWN = 6
_WHY_HELD: dict[Why, str] = {
    "lost": "Lost",
    "spent": "Spent",
    "no loads": "No loads",
    "fired": "Already fired this turn",
    "dealt": "Dealt to another target",
    "cooling": "Fired last turn, and cooling",
    "fighters": "Only point defence that is named in `weapon` can hurt fighters",
    "range": "Out of range",
    "arc": "Out of arc",
    "fire control": "No fire control left",
    "no rule": "The table's to rule on",
    "not named": "Fires only if it is named in `weapon`",
}


def faces(dice: Sequence[int]) -> str:
    if len(dice) > _DICE_SHOWN:
        return f"[{len(dice)} dice: {sum(dice)}]"
    return f"[{' '.join(map(str, dice))}]"


def entered(was_entered: bool) -> str:
    return " (entered)" if was_entered else ""


def verdict(check: Check) -> str:
    outcome = "success" if check.success else "failure"
    return f"critical {outcome}" if check.critical else outcome


def rolled_against(check: Check) -> str:
    roll = f"{faces(check.dice)} = {check.total}" if check.dice else str(check.total)
    margin = f" by {abs(check.margin)}" if not check.critical and (check.margin >= 0) == check.success else ""
    return f"{roll}{entered(check.entered)} against {check.skill}: {verdict(check)}{margin}"


def with_their_effects(influences: Influences) -> str:
    """Name each condition or zone with what it does, as in `Nebula (dr +5), braced (dodge +1)`."""
    return ", ".join(some([f"{plain(each.name)} ({plain(each.effects)})" for each in influences], _INFLUENCES_SHOWN))


def counting(influences: Influences) -> list[str]:
    """Give a line that names the effects that counted, if any did."""
    return [f"Counting {with_their_effects(influences)}"] if influences else []


def overridden(overrides: Overrides | None) -> list[str]:
    """A line that lists what the attacker entered by hand, since the defender has only the card to go by."""
    if overrides is None:
        return []
    phrases = present(
        overrides.skill is not None and f"skill {overrides.skill}",
        overrides.modifier and f"modifier {overrides.modifier:+}",
        overrides.shots and counted(overrides.shots, "shot"),
        overrides.bypass and "bypasses the screen",
        overrides.wounding and f"wounding ×{decimal(overrides.wounding)}",
    )
    return [f"**Entered** {', '.join(phrases) or 'a modifier or an override, which Figures shows'}"]


def nth_of_the_turn(extra: Extra) -> str:
    """Words such as `second attack this turn`."""
    return f"{ordinal(extra.number)} {extra.of} this turn"


def beyond_the_turn(exchange: Exchange) -> list[str]:
    """The line that warns of an action beyond its unit's allowance, such as a second attack, if this was one."""
    first = exchange.events[0]
    unit = first.unit if isinstance(first, events.Reloaded | events.Used) else exchange.attacker
    return [f"⚠ This is {name(unit)}'s **{nth_of_the_turn(exchange.extra)}**"] if exchange.extra and unit else []


def out_of_range(guns: str | None) -> list[str]:
    return [f"Out of range, and not fired: {guns}"] if guns else []


def with_what(event: events.UnderFire) -> str:
    """An attack's weapon and damage, such as ` with Rifle (5d pi)`, or nothing if they are hidden."""
    if event.damage is None:
        return ""
    if event.weapon and event.weapon != event.damage:
        return f" with {plain(event.weapon)} ({plain(event.damage)})"
    return f" with {plain(event.damage)}"


def held_back(held: Held) -> str:
    return ". ".join(f"{_WHY_HELD[why]}: {plain(guns)}" for why, guns in held.items())


def fire_remarks(event: events.ShipFire | MaskedEvent) -> list[str]:
    """The lines on what a ship's attacker entered by hand, and on the guns that did not fire."""
    not_fired = event.held and f"**Not fired** {held_back(event.held)}"
    return present(*overridden(event.overrides), *out_of_range(event.out_of_range), not_fired)


def ordnance(damage: str | None) -> str:
    """The name of the ordnance that is on its way, or just `an attack` if its damage is hidden."""
    if not damage:
        return "an attack"
    (gun,) = read_salvo(damage)
    if gun.kind == "fighters":
        return counted(gun.rating, "fighter")
    return f"a class {gun.rating} plasma bolt" if gun.kind == "plasma bolt" else f"a {gun.mount.threat}"


def as_damaged(systems: Iterable[System]) -> str:
    """A list of the systems that have just failed. A drive that still works has lost only half."""
    return tallied(plain(each) if each.lost else f"half of {plain(each)}" for each in systems)


def fails_on(number: int) -> str:
    return "6" if number == 6 else f"{number}+"


def state_of(ship: Ship, place: int) -> str:
    """The state of one of a ship's systems, or an empty string if there is nothing to tell."""
    system = ship.systems[place]
    if system.lost:
        return "beyond repair" if system.wrecked else "lost"
    if system.kind == "hangar":
        return counted(system.fighters, "fighter") if system.fighters else "empty"
    if system.kind == "magazine" and system.loads:
        return f"{system.loads} of {counted(system.size, 'load')}"
    return f"thrust {system.thrust}" if system.failures else why_not_ready(ship, place) or ""
