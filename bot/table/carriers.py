"""Which unit /launch is for."""

from bot.rules.encounter.state import Unit
from bot.rules.thrust.hangars import is_a_carrier
from bot.table.seat import Seat


def carrier(seat: Seat, typed: str | None) -> Unit:
    """Once its groups are out, a carrier is no longer anyone's only unit."""
    carriers = [] if typed else list(filter(is_a_carrier, seat.own_units()))
    return carriers[0] if len(carriers) == 1 else seat.unit(typed)
