"""A unit's gauges as bars and figures, and how they have changed."""

from functools import lru_cache

from bot.cards.kit import conditions
from bot.cards.kit.text import counted, dotted, plain, present, upper_first, with_note
from bot.rules.gurps.facings import FACINGS
from bot.rules.secrecy.views import Words
from bot.rules.values.gauges import Condition, Gauge

BAR = 10
_ENDINGS = {"nova spent": "nova ready"}


def bar(gauge: Gauge) -> str:
    """The gauge as a bar, which looks full or empty only when the gauge really is."""
    if gauge.current <= 0 or gauge.current >= gauge.normal:
        filled = BAR if gauge.current > 0 else 0
    else:
        filled = min(BAR - 1, max(1, (2 * BAR * gauge.current // gauge.normal + 1) // 2))
    return f"`{'█' * filled}{'░' * (BAR - filled)}`"


def _shown(gauge: Gauge) -> int:
    return gauge.normal - gauge.current if gauge.in_levels else gauge.current


def reading(gauge: Gauge, before: Gauge | None = None) -> str:
    """The gauge's figures, such as `40/60`, or `55 → 40/60` if it has changed."""
    was = f"{_shown(before)} → " if before and _shown(before) != _shown(gauge) else ""
    levels = " levels" if gauge.in_levels else ""
    return f"{was}{_shown(gauge)}/{gauge.normal}{levels}"


def notes(gauge: Gauge) -> str:
    return ", ".join(present(*gauge.marks, gauge.wait and f"waits {counted(gauge.wait, 'turn')}"))


def line(gauge: Gauge, before: Gauge | None = None) -> str:
    return dotted(f"{bar(gauge)} {plain(upper_first(gauge.name))} **{reading(gauge, before)}**", notes(gauge))


def lines(condition: Condition) -> list[str]:
    return [line(gauge) for gauge in condition.gauges]


def changed(before: Condition, after: Condition) -> list[tuple[Gauge, Gauge | None]]:
    """Each gauge that has changed, paired with what it was before."""
    old = {gauge.name: gauge for gauge in before.gauges}
    return [(gauge, old.get(gauge.name)) for gauge in after.gauges if gauge != old.get(gauge.name)]


def changes(before: Condition, after: Condition) -> list[str]:
    return [line(gauge, old) for gauge, old in changed(before, after)]


def any_dropped(condition: Condition) -> bool:
    return any("dropped" in gauge.marks for gauge in condition.shields)


def order_ended(before: Condition, after: Condition) -> bool:
    return before.standing_order and not after.standing_order


def on_side(facing: str) -> str:
    """The facing in brackets, or nothing for a screen that is not split."""
    return "" if facing in FACINGS[1] else f" ({facing})"


def changes_in_brief(before: Condition, after: Condition) -> str:
    phrases = []
    for gauge, old in changed(before, after):
        gone = [] if old is None else [mark for mark in old.marks if mark not in gauge.marks]
        ended = [_ENDINGS.get(mark, f"no longer {mark}") for mark in gone if mark != "adapted"]
        if old and old.wait and not gauge.wait and gauge.current == old.current:
            ended.append("recovers next turn")
        remarks = ", ".join(present(notes(gauge), *ended))
        phrases.append(with_note(f"{plain(gauge.name)} {reading(gauge, old)}", remarks))
    if order_ended(before, after):
        phrases.append("standing order ended")
    if not after.destroyed:
        phrases += conditions.changes(before.status, after.status)
    return ", ".join(phrases)


def _reading_with_notes(gauge: Gauge) -> str:
    return with_note(reading(gauge), notes(gauge))


@lru_cache(maxsize=1024)  # a console lists every unit twice, and most are as they were at the last tap
def compact(condition: Condition) -> str:
    """All of a unit's gauges and conditions on one line."""
    phrases = [f"{plain(gauge.name)} {_reading_with_notes(gauge)}" for gauge in condition.gauges]
    facings = condition.shields
    if len(facings) > 1 and len(set(map(_reading_with_notes, facings))) == 1:
        phrases[: len(facings)] = [f"{len(facings)} facings {_reading_with_notes(facings[0])}"]
    return dotted(*phrases, condition.destroyed and "destroyed", ", ".join(conditions.in_words(condition.status)))


def in_words(words: Words) -> str:
    """A masked unit's state, which has words such as `strained` in place of figures."""
    states = {word for _, word in words.shields}
    shields = [f"screen {states.pop()}"] if len(states) == 1 else [f"{name} {word}" for name, word in words.shields]
    layers = [f"{plain(name)} {word}" for name, word in words.layers]
    return ", ".join(present(*shields, *layers, words.health, *words.conditions))
