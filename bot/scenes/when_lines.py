"""This is the grammar of a `When` line, which reads `When <condition>: <effect>; <effect>`."""

import re
from collections.abc import Iterator
from typing import TypeVar

from bot.rules.map.typed_orders import as_a_point
from bot.rules.state.script import ConditionKind, EffectKind, Group, WhenCondition, WhenEffect, WhenLine
from bot.rules.values import limits
from bot.rules.values.figures import read_figure
from bot.rules.values.names import tidy
from bot.rules.values.refusal import Refusal
from bot.scenes.figures import Notes
from bot.scenes.keys import outside_quotes, unquoted

K = TypeVar("K")

_ROUND = r"(?:round|turn) ?#?(?P<number>\d+)"
_IS = r"(?: (?:is|are|has been|have been|goes|go|falls?|drops?)(?: all)?|'s)"
_OF_ITS_HEALTH = r"(?: (?:of )?(?:its )?(?:hp|hull|health))"
_ARRIVES = r"(?:arrives?|ha(?:s|ve) arrived|returns?)"
# The first pattern that matches wins, so a shield that is down comes before a unit that is.
_CONDITIONS: tuple[tuple[ConditionKind, str], ...] = (
    ("round-ends", rf"{_ROUND} (?:ends|is over|has ended)"),
    ("round-ends", rf"(?:(?:at )?(?:the )?end of|after) {_ROUND}"),
    ("round-begins", rf"(?:(?:at|in|on) )?(?:(?:the )?(?:start|beginning) of )?{_ROUND}(?: begins| starts)?"),
    ("round-begins", r"(?P<number>\d+)"),
    ("shield-down", rf"(?P<who>.+?)(?:'s?)? (?:shield|screen)s?{_IS}? down"),
    ("below", rf"(?P<who>.+?){_IS}? (?:below|under|<) ?(?:(?P<number>\d+) ?(?:%|percent)|half){_OF_ITS_HEALTH}?"),
    ("down", rf"(?P<who>.+?)(?:{_IS}? (?:down|defeated)| falls?)"),
    ("down", rf"(?P<who>.+?)(?:{_IS} | (?=die))(?P<taken_as_down>destroyed|dead|killed|unconscious|gone|dies?)"),
    ("arrives", rf"(?P<who>.+?) {_ARRIVES}"),
    ("reaches", r"(?P<who>.+?) (?:reach(?:es)?|ha(?:s|ve) reached|gets? to) (?P<mark>.+)"),
    ("full", r"(?P<who>.+?)(?: clock)? (?:is full|is complete|fills)"),
)  # fmt: skip
_EFFECTS: tuple[tuple[EffectKind, str], ...] = (
    ("say", r"say(?:s?: ?| )(?P<who>.+)"),
    ("reveal", r"reveal:? (?P<who>.+?)\.?"),
    ("reveal", r"(?P<who>.+?) (?:is|are) revealed\.?"),
    ("arrives", rf"(?P<who>.+?) {_ARRIVES}[.!]?"),
    ("leaves", r"(?P<who>.+?) (?:leaves?|flees?|escapes?|withdraws?|retreats?)[.!]?"),
    ("wins", r"(?P<who>.+?) wins?[.!]?"),
)
_HOW_MANY = re.compile(r"(?:(?P<any>any|either|an?|one of)|all|every|each|both)(?: of)? (?=\S)", re.IGNORECASE)
_ONE_IS_ENOUGH = {"arrives", "reaches"}  # unless the line says `all`
_OPENING = re.compile(r"(?:when|if):? ", re.IGNORECASE)
_SEPARATOR = re.compile(r" ?(?::|->|=>|→) ?(?:then )?|,? then |, (?![-+]?\d)| - ", re.IGNORECASE)
_A_WIN_IN_A_SPEECH = re.compile(r"(?:[.!,]| and) ([^.!,]+ wins?)[.!]?$", re.IGNORECASE)
_MOST_SEPARATORS = 20


def _matched(text: str, patterns: tuple[tuple[K, str], ...]) -> tuple[K, dict[str, str]] | None:
    """Find the first pattern that matches outside quotes, and give its kind and its parts as they were typed."""
    mask = outside_quotes(text)
    for kind, pattern in patterns:
        if found := re.fullmatch(pattern, mask, re.IGNORECASE):
            return kind, {part: text[slice(*found.span(part))] for part, typed in found.groupdict().items() if typed}
    return None


def without_its_when(typed: str) -> str:
    """Take any `When` or `If` off the front of a condition."""
    opening = _OPENING.match(typed)
    return typed[opening.end() :] if opening else typed


def read_condition(typed: str, notes: Notes) -> WhenCondition:
    limits.WHEN_TEXT.check(len(typed))
    found = _matched(without_its_when(typed).strip(" ."), _CONDITIONS)
    if not found:
        raise Refusal("bad_condition", typed=typed)
    kind, parts = found
    if "taken_as_down" in parts:
        notes.inferred.append(f"that “{parts['taken_as_down']}” means down: destroyed, unconscious, out or gone")
    number = read_figure(parts.get("number", "50" if kind == "below" else "0"))
    if "number" in parts and (not number or (kind == "below" and number > 100)):
        raise Refusal("bad_percentage" if kind == "below" else "bad_round")
    if "who" not in parts:
        return WhenCondition(kind=kind, number=number)
    if kind == "full":
        return WhenCondition(kind=kind, clock=unquoted(parts["who"]))
    how_many = _HOW_MANY.match(parts["who"])
    point = as_a_point(parts["mark"]) if "mark" in parts else None
    return WhenCondition(
        kind=kind,
        who=Group(named=parts["who"]),
        needs_all=not how_many["any"] if how_many else kind not in _ONE_IS_ENOUGH,
        number=number,
        mark=Group(named="" if point else parts.get("mark", "")),
        point=point,
    )


def without_how_many(named: str) -> str:
    """Take a word such as `any` or `all` off the front of a name, as in `any of Grunt*`."""
    how_many = _HOW_MANY.match(named)
    return named[how_many.end() :] if how_many else named


def _read_effect(typed: str) -> WhenEffect:
    found = _matched(typed, _EFFECTS)
    if not found:
        raise Refusal("bad_effect", typed=typed)
    kind, parts = found
    if kind != "say":
        return WhenEffect(kind=kind, who=Group(named=parts["who"]))
    said = parts["who"]
    return WhenEffect(kind=kind, text=tidy(said[1:-1] if said[0] + said[-1] == "“”" else unquoted(said)))


def is_an_effect(text: str) -> bool:
    return len(text) <= limits.WHEN_TEXT.most and bool(_matched(text.rstrip(";"), _EFFECTS))


def _read_effects(typed: str) -> tuple[WhenEffect, ...]:
    mask = re.sub("“[^”]*”", lambda quote: "\0" * len(quote[0]), typed)
    ends = [found.start() for found in re.finditer(";", outside_quotes(mask))]
    pieces = (typed[start + 1 : end].strip() for start, end in zip([-1, *ends], [*ends, len(typed)], strict=True))
    effects = tuple(map(_read_effect, filter(None, pieces)))
    if not effects:
        raise Refusal("when_needs_an_effect")
    return effects


def _halves(text: str) -> Iterator[tuple[str, str]]:
    """Yield each way to divide the line into its condition and its effects. Those at a colon come first."""
    opening = _OPENING.match(text)
    marks = list(_SEPARATOR.finditer(outside_quotes(text), opening.end() if opening else 0))[:_MOST_SEPARATORS]
    for mark in sorted(marks, key=lambda mark: ":" not in mark[0]):
        yield text[: mark.start()], text[mark.end() :]


def read_when_line(text: str, notes: Notes) -> WhenLine:
    refusals = []
    for condition, effects in _halves(text):
        its_notes = Notes()  # kept apart, in case this is the wrong place to divide the line
        try:
            line = WhenLine(text=text, condition=read_condition(condition, its_notes), effects=_read_effects(effects))
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            for win in (win for effect in line.effects for win in _A_WIN_IN_A_SPEECH.findall(effect.text)):
                notes.inferred.append(f"that “{win}” is only said, since no semicolon comes before it")
            notes.inferred.extend(its_notes.inferred)
            return line
    raise refusals[0] if refusals else Refusal("when_needs_an_effect")


def is_a_when_line(text: str, *, is_expected: bool) -> bool:
    """Say whether the text is meant as a `When` line, and is not prose that begins with the word.

    Where one `is_expected`, any text that begins with `When` is, so that a mistake in it is refused and not left out.
    """
    opening = _OPENING.match(text)
    if not opening:
        return False
    begins_with_when = opening[0].lower().startswith("when")
    if begins_with_when and is_expected:
        return True
    for condition, effects in _halves(text[: limits.WHEN_TEXT.most]):
        has_a_colon = begins_with_when and ":" in text[len(condition) : len(condition) + 2]
        are_sound = (_matched(condition[opening.end() :], _CONDITIONS), _matched(effects.split(";")[0], _EFFECTS))
        if all(are_sound) or (has_a_colon and any(are_sound)):
            return True
    return False
