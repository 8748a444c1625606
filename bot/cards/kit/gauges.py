"""Bars and figures."""

from bot.cards.kit import conditions
from bot.cards.kit.text import counted, dotted, upper_first
from bot.rules.gurps.facings import FACINGS
from bot.rules.secrecy.views import Words
from bot.rules.values.gauges import Condition, Gauge

BAR = 10


def bar(gauge: Gauge) -> str:
    """Full only when it is, and empty only when it is."""
    if gauge.current <= 0 or gauge.current >= gauge.normal:
        filled = BAR if gauge.current > 0 else 0
    else:
        filled = min(BAR - 1, max(1, (2 * BAR * gauge.current // gauge.normal + 1) // 2))
    return f"`{'█' * filled}{'░' * (BAR - filled)}`"


def _shown(gauge: Gauge) -> int:
    return gauge.normal - gauge.current if gauge.in_levels else gauge.current


def reading(gauge: Gauge, before: Gauge | None = None) -> str:
    was = f"{_shown(before)} → " if before and _shown(before) != _shown(gauge) else ""
    levels = " levels" if gauge.in_levels else ""
    return f"{was}{_shown(gauge)}/{gauge.normal}{levels}"


def notes(gauge: Gauge) -> str:
    waiting = gauge.wait and f"waits {counted(gauge.wait, 'turn')}"
    return ", ".join(filter(None, (*gauge.marks, waiting or None)))


def line(gauge: Gauge, before: Gauge | None = None) -> str:
    return dotted(f"{bar(gauge)} {upper_first(gauge.name)} **{reading(gauge, before)}**", notes(gauge))


def lines(condition: Condition) -> list[str]:
    return [line(gauge) for gauge in condition.gauges]


def changed(before: Condition, after: Condition) -> list[tuple[Gauge, Gauge | None]]:
    old = {gauge.name: gauge for gauge in before.gauges}
    return [(gauge, old.get(gauge.name)) for gauge in after.gauges if gauge != old.get(gauge.name)]


def changes(before: Condition, after: Condition) -> list[str]:
    return [line(gauge, old) for gauge, old in changed(before, after)]


def order_ended(before: Condition, after: Condition) -> bool:
    return before.standing_order and not after.standing_order


def on_side(facing: str) -> str:
    return "" if facing in FACINGS[1] else f" ({facing})"


def changes_in_brief(before: Condition, after: Condition) -> str:
    told = []
    for gauge, old in changed(before, after):
        ended = [] if old is None else [f"no longer {mark}" for mark in old.marks if mark not in gauge.marks]
        if old and old.wait and not gauge.wait and gauge.current == old.current:
            ended.append("recovers next turn")
        remarks = ", ".join(filter(None, [notes(gauge), *ended]))
        told.append(f"{gauge.name} {reading(gauge, old)}" + (f" ({remarks})" if remarks else ""))
    if order_ended(before, after):
        told.append("standing order ended")
    if not after.destroyed:
        told += conditions.changes(before.status, after.status)
    return ", ".join(told)


def _remarked(gauge: Gauge) -> str:
    return f"{reading(gauge)} ({notes(gauge)})" if notes(gauge) else reading(gauge)


def compact(condition: Condition) -> str:
    told = [f"{gauge.name} {_remarked(gauge)}" for gauge in condition.gauges]
    facings = condition.shields
    if len(facings) > 1 and len(set(map(_remarked, facings))) == 1:
        told[: len(facings)] = [f"{len(facings)} facings {_remarked(facings[0])}"]
    return dotted(*told, condition.destroyed and "destroyed", ", ".join(conditions.in_words(condition.status)))


def in_words(words: Words) -> str:
    states = {word for _, word in words.shields}
    shields = [f"screen {states.pop()}"] if len(states) == 1 else [f"{name} {word}" for name, word in words.shields]
    return ", ".join([*shields, *filter(None, [words.health]), *words.conditions])
