"""A masked unit's state, in words that give no figure away."""

from typing import Literal, NamedTuple

from bot.rules.condition import Condition, Gauge
from bot.rules.gurps.status import Ruled

ShieldWord = Literal["holding", "strained", "failing", "down"]
HealthWord = Literal["unhurt", "hurt", "badly hurt", "crippled", "destroyed"]


class Words(NamedTuple):
    shields: tuple[tuple[str, ShieldWord], ...]  # by facing
    health: HealthWord | None
    conditions: tuple[Ruled, ...] = ()


def words(condition: Condition) -> Words:
    shields = tuple((gauge.name, _shield_word(gauge)) for gauge in condition.shields)
    health = _health_word(condition.health) if condition.health else None
    conditions = condition.status.ruled if condition.status else ()
    return Words(shields, "destroyed" if condition.destroyed else health, conditions)


def _shield_word(gauge: Gauge) -> ShieldWord:
    if not gauge.up:
        return "down"
    thirds = 3 * gauge.current
    return "holding" if thirds > 2 * gauge.normal else "strained" if thirds > gauge.normal else "failing"


def _health_word(gauge: Gauge) -> HealthWord:
    if gauge.current <= 0:
        return "crippled"
    if gauge.current == gauge.normal:
        return "unhurt"
    return "badly hurt" if 3 * gauge.current < gauge.normal else "hurt"
