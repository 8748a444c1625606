"""A unit's conditions, shock and owed rolls, in a few words."""

from collections import Counter

from bot.cards.kit.text import counted, dotted, name, plain, present, upper_first, with_times
from bot.rules.base_unit import Ref
from bot.rules.values.status import FINE, RULED, OwedRoll, Reason, Status, Tag

REASONS: dict[Reason, str] = {
    "death": "against death",
    "wound": "against stun",
    "consciousness": "to stay conscious",
    "recovery": "to recover from stun",
}


def _tag(tag: Tag) -> str:
    return plain(tag.name) + (f" ({counted(tag.ticks, 'round')})" if tag.ticks else "")


def in_words(status: Status | None) -> list[str]:
    if status is None:
        return []
    rolls = status.rolls_owed
    times = f" {rolls} times" if rolls > 1 else ""
    shock = status.shock and f"shock -{status.shock}"
    coming = status.shock_coming and f"shock -{status.shock_coming} next turn"
    return present(*map(_tag, status.conditions), shock, coming, rolls and "must roll HT" + times)


def in_bold(status: Status | None) -> str:
    """The unit's conditions as one bold line, or an empty string if it has none."""
    words = upper_first(", ".join(in_words(status)))
    return f"**{words}**" if words else ""


def effects(status: Status) -> list[str]:
    """Give a line that says what the unit's conditions do, if any has effects."""
    return present(dotted(*(f"{plain(tag.name)}: {plain(tag.effects)}" for tag in status.conditions if tag.effects)))


def ended(condition: str) -> str:
    return f"no longer {condition}" if condition in RULED else f"{plain(condition)} cleared"


def changes(before: Status | None, after: Status | None) -> list[str]:
    """A phrase for each condition that has begun or ended."""
    was = before or FINE
    now = after or FINE
    gone = [ended(tag.name) for tag in was.conditions if not now.has(tag.name)]
    more = present(
        was.shock and not now.shock and not now.helpless and "shock has passed",
        now.turn_lost and not was.turn_lost and not now.owed and "turn lost to stun",
    )
    return [*(words for words in in_words(now) if words not in in_words(was)), *gone, *more]


def roll_for(reason: Reason, modifier: int) -> str:
    return REASONS[reason] + (f" at {modifier:+}" if modifier else "")


def owed(rolls: tuple[OwedRoll, ...]) -> str:
    """What the owed HT rolls are for, such as `against death (×2), against stun`."""
    times = Counter[str]()
    for roll in rolls:
        times[roll_for(roll.reason, roll.modifier)] += roll.times
    return ", ".join(with_times(words, count) for words, count in times.items())


def must_roll(unit: Ref, status: Status) -> str:
    return f"**{name(unit)} must roll HT** {owed(status.owed)}"
