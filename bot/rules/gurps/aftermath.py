"""What a wound brings on: a crippled limb for anyone, and shock and rolls for a unit with HT."""

from collections.abc import Iterator

from bot.rules.gurps.injury import DEATH_CHECKS, Body, as_it_wounds
from bot.rules.gurps.locations import Location
from bot.rules.gurps.status import OwedRoll, Status, crippled
from bot.rules.gurps.wounds import Wound

_TO_STAY_UP: dict[Location | None, int] = {"face": -5, "vitals": -5, "groin": -5, "skull": -10, "eye": -10}


def after_a_wound(status: Status, wound: Wound, hp: int, body: Body, *, has_ht: bool) -> Status:
    if "crippled" in wound.milestones:
        status = status.with_condition(crippled(wound.location))
    if not has_ht:
        return status
    return status.injured(wound.injury // max(1, hp // 10), _rolls_for(wound, body))


def _rolls_for(wound: Wound, body: Body) -> Iterator[OwedRoll]:
    yield from (OwedRoll(reason="death") for reached in wound.milestones if reached in DEATH_CHECKS)
    if {"major wound", "crippled"}.intersection(wound.milestones):
        yield OwedRoll(reason="wound", modifier=_TO_STAY_UP.get(as_it_wounds(wound.location, body), 0))


def to_stay_conscious(hp: int, current: int) -> int | None:
    """The modifier of the roll at each tick, or None where there is no roll."""
    return -(-current // hp) if current <= 0 else None
