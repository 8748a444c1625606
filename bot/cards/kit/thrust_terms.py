"""Small pieces of Full Thrust wording that several cards use."""

from collections.abc import Iterable

from bot.cards.kit.text import counted, plain
from bot.rules.thrust.gunnery import Held, Why, why_not_ready
from bot.rules.thrust.salvo import read_salvo, tallied
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.systems import System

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


def held_back(held: Held) -> str:
    return ". ".join(f"{_WHY_HELD[why]}: {plain(guns)}" for why, guns in held.items())


def not_fired(held: Held) -> list[str]:
    return [f"**Not fired** {held_back(held)}"] if held else []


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
