"""What an action left of the turn's spare power, and the trade that a recharge makes with the weapons."""

from collections.abc import Callable, Sequence

from bot.cards.kit.text import figure, listed, plain, some, upper_first
from bot.cards.sheets.gurps_shields import order_in_words, power_reading
from bot.rules.gurps.shields.power import PowerUse
from bot.rules.state import events


def _the(weapons: Sequence[str], shown: Callable[[str], str]) -> str:
    return f"the {listed(some([shown(weapon) for weapon in weapons], 3))}"


def power_left(use: PowerUse) -> str:
    starved = f": too little for {_the(use.starved, plain)}" if use.starved else ""
    return f"{power_reading(use.left, use.spare)} left{starved}"


def recharge_label(event: events.Recharged) -> str:
    """Plain text, for a button or a menu."""
    order, use = event.order, event.power
    if order.drop != "none" or order.facing or use is None:
        return upper_first(order_in_words(order))
    if order.divert >= use.left + use.spent:
        return f"Divert all {figure(order.divert)} MW"
    return f"Divert {figure(order.divert)} MW" + (f" and keep {_the(use.kept, str)}" if use.kept else "")


def what_it_starves(event: events.Recharged) -> str | None:
    return f"No power for {_the(event.power.starved, str)}" if event.power and event.power.starved else None
