"""Small pieces of wording that many cards use."""

import re
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache

from bot.rules.base_unit import Overrides, Person, Ref
from bot.rules.secrecy.views import People
from bot.rules.state import events
from bot.rules.values.model import decimal
from bot.rules.values.success import Check

NOT_YET = "Nothing has changed yet"
NOT_STORED = "A ruling: nothing has changed"

_MARKUP = re.compile(r"[\\*_~|`\[\]<>#&]|^[-+]")
_LIVE = re.compile(r"@(?=everyone|here|[!&]?\d)|:(?=//)|discord\.(?=gg|com)", re.IGNORECASE)
_DICE_SHOWN = 24
_PEOPLE_SHOWN = 12


def plain(text: object) -> str:
    """A user's text, made to stay text: no Markdown, mention or link."""
    return _escaped(str(text))


@lru_cache(maxsize=2048)  # the same names are on card after card
def _escaped(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


def unescaped(text: str) -> str:
    """Words that were made for a card, for a menu, which shows every character as it is."""
    return re.sub(r"\\(.)", r"\1", text)


def name(unit: Ref) -> str:
    return plain(unit.name)


def whose_turn(unit: Ref, side: str | None) -> str:
    return f"{plain(side)} to act" if side else f"{name(unit)}'s turn"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def quoted(lines: Iterable[str]) -> list[str]:
    """The blank line ends the quote in every dialect of Markdown."""
    block = [f"> {line}" for line in lines]
    return [*block, ""] if block else []


def some(lines: Sequence[str], most: int, rest: str = "more") -> list[str]:
    return [*lines[:most], f"… and {len(lines) - most} {rest}"] if len(lines) > most + 1 else list(lines)


def present(*parts: object) -> list[str]:
    """Those of the parts that there are, so that each can be written as `condition and text`."""
    return [str(part) for part in parts if part]


def dotted(*parts: object) -> str:
    return " · ".join(present(*parts))


def figure(value: Fraction) -> str:
    """Exact where a few decimals will do it."""
    if (value * 10**6).denominator == 1:
        return decimal(value)
    return f"about {float(value):.4g}" if value < 1000 else f"about {round(value)}"


def percent(chance: float) -> str:
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1 - 1e-12:
        return "over 99.9%"
    return f"{100 * chance:.1f}%".replace(".0%", "%")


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


def mention(person: Person, people: People) -> str:
    """Inside an embed this shows a name and pings nobody."""
    return f"<@{people[person]}>" if person in people else "someone"


def mentions(persons: Iterable[Person], people: People) -> str:
    return ", ".join(some([mention(person, people) for person in persons], _PEOPLE_SHOWN))


def overridden(overrides: Overrides | None) -> list[str]:
    """A line for the defender, who has only the card to go by."""
    if overrides is None:
        return []
    told = present(
        overrides.skill is not None and f"skill {overrides.skill}",
        overrides.modifier and f"modifier {overrides.modifier:+}",
        overrides.shots and counted(overrides.shots, "shot"),
        overrides.bypass and "bypasses the screen",
        overrides.wounding and f"wounding ×{decimal(overrides.wounding)}",
    )
    return [f"**Entered** {', '.join(told) or 'a modifier or an override, which Figures shows'}"]


def out_of_range(guns: str | None) -> list[str]:
    return [f"Out of range, and not fired: {guns}"] if guns else []


def with_what(event: events.UnderFire) -> str:
    if event.damage is None:
        return ""
    named = event.weapon and event.weapon != event.damage
    return f" with {plain(event.weapon)} ({plain(event.damage)})" if named else f" with {plain(event.damage)}"


def tenths(value: float) -> str:
    rounded = Decimal(str(value)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return f"{rounded + 0:f}".removesuffix(".0")  # the sum turns -0.0 into 0.0
