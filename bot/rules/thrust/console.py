"""What the console offers a Full Thrust ship."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from bot.rules import actions
from bot.rules.aiming import Aim, Forecast, Outcome
from bot.rules.damage_text import salvo_for
from bot.rules.encounter.state import Header
from bot.rules.identity import Weapon
from bot.rules.refusal import Refusal
from bot.rules.thrust.salvo import Salvo, split_by_range
from bot.rules.thrust.screens import Screen
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import Engagement

ATTACK_OPTIONS = ("range", "shots", "rolled", "bypass")


def orders(ship: Ship, allies: Sequence[Ship]) -> Iterator[actions.Part]:
    yield from (actions.Repair(unit=ship.id, parties=parties) for parties in (1, 2, 3))
    yield from (actions.Switch(unit=ship.id, up=up) for up in (True, False))


def aims(weapon: Weapon, target: Ship) -> list[Aim]:
    """One for each stretch of range within which no gun's dice change."""
    salvo = salvo_for(weapon.damage)
    edges = sorted({edge for gun in salvo for edge in gun.band_edges}) or [0]
    return [Aim(range=Fraction(edge)) for edge in edges]


def forecast(header: Header, attack: actions.Attack, attacker: Ship, target: Ship | None) -> Forecast | None:
    screen = target.active_screen if target and not attack.bypass else Screen()
    salvo, _ = split_by_range(salvo_for(attack.damage) * attack.shots, attack.range)
    try:
        to_hit, mean = _chance_and_mean(salvo, Engagement(screen, attack.range, header.rerolls))
    except Refusal:  # too many dice to follow
        return None
    return Forecast(to_hit, Outcome(mean / to_hit if to_hit else 0), before=target.condition() if target else None)


@lru_cache(maxsize=256)
def _chance_and_mean(salvo: Salvo, engagement: Engagement) -> tuple[float, float]:
    from bot.rules.thrust.odds import spread  # numpy is loaded only once odds are wanted

    damage = spread(salvo, engagement)
    return sum(chance for points, chance in enumerate(damage.chances, damage.lowest) if points), damage.mean
