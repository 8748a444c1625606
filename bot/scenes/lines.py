"""The lines of a pasted text, without the marks of Markdown, and what kind of line each is."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

from bot.rules.gurps.damage_notation import TYPES
from bot.rules.values import limits
from bot.rules.values.locations import WORDS
from bot.rules.values.names import folded, tidy
from bot.scenes.attacks import as_an_attack, is_a_salvo
from bot.scenes.figures import number_and_remark
from bot.scenes.keys import (
    FIGURES,
    HIDDEN,
    LOOSELY_USED,
    NO_RULE,
    WEAPON_FIGURES,
    Entry,
    begins_with_a_number,
    masked,
    outside_quotes,
)
from bot.scenes.when_lines import is_a_when_line
from bot.scenes.zones import goes_on_with_a_zone, opens_a_zone

Kind = Literal[
    "figures", "attack", "supply", "condition", "traits", "briefing", "party", "note", "prose",
    "when", "goal", "clock", "zone",
]  # fmt: skip

# A line with one of these labels is of this kind, whatever follows the label.
_KINDS: dict[str, Kind] = {
    "supply": "supply", "supplies": "supply", "condition": "condition", "conditions": "condition",
    "briefing": "briefing", "party": "party", "the party": "party", "players": "party", "pcs": "party",
    **dict.fromkeys(("traits", "trait", "advantages", "disadvantages", "perks", "features"), "traits"),
    **dict.fromkeys((
        "notes", "note", "skills", "primary skills", "secondary skills", "background skills", "spells", "techniques",
        "quirks", "class", "equipment", "gear", "languages", "tactics", "description", "treasure", "loot", "powers",
        "variant", "special", "encumbrance", "initiative", "reaction", "number appearing",
    ), "note"),
}  # fmt: skip
# These labels count only with a value after them, since either word alone could name a unit.
_OF_THE_SCRIPT: dict[str, Kind] = {
    "goal": "goal", "goals": "goal", "objective": "goal", "clock": "clock", "clocks": "clock",
}  # fmt: skip
_SUBHEADING = re.compile(
    r"(?:(?:typical|game|primary|secondary|combat|melee|ranged|basic) )?"
    r"(?:attributes|characteristics|stats|statistics|attacks|weapons|defen[cs]es|combat|melee|ranged)"
    r"(?: ?\[-?\d+\])?(?::?$|: (?=[^\W\d]))",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:#{1,6}|>+|[-*+]) +|[•●▪‣◦] ?")
_NUMBERING = re.compile(r" *\d{1,3}[.)] +")
_RULE = re.compile(r"```\w*|[-=_*|:~ ]{3,}")
_EMPHASIS = re.compile(r"\*\*|__|`|(?:^|(?<= ))[*_](?=[^\W\d_])|(?<=:)[*_]|(?<=[^\W\d_])[*_](?=[: ]|$)")
_IN_AN_ARRIVAL = re.compile(r"arrives:[^;*]*\w$", re.IGNORECASE)  # where a star stands for a list
_DANGLING = re.compile(r"(?:[,;/]|(?<!pi)(?<!pi\+)[+-]|\b(?:and|or|with|has|have|gets?|to|of|is|are|the|an?|Basic))$")
_BEFORE_FIGURES = re.compile(r"(?P<name>[^\W\d][^:;,(]{0,70}?)(?: ?[:;,] | - | (?P<bracket>\())(?=[a-zA-Z])")
_HAS_A_COUNT = re.compile(r"[x×] ?\d{1,3}$")
_SCENE = re.compile(r"(?P<word>(?:scene|scenario)(?: \d{1,3})?)(?: ?[:.-] ?| (?=\w)|$)", re.IGNORECASE)
_NUMBERS_FIRST = re.compile(r"(?:^|(?<=[,;] ))(\d+) (hp|ht|dr|dodge)(?=[,;]|$)", re.IGNORECASE)
# No book has these keys, so they count even in the middle of a note or an attack.
_ALWAYS_KEYS = r"visibility\b|(?:side|at|seats?|arrives|order|scale|trust|auto-roll|deadline|reminders|refresh):"
_SMALL_WORDS = {"a", "an", "and", "at", "de", "for", "from", "in", "of", "on", "or", "the", "to", "van", "von", "with"}
_A_FULL_LINE = 35  # characters, from which a line may have been wrapped
_MOST_GAPS = 100  # in one line, at which it may be split
_LOOK_AHEAD = 200  # characters
_LONGEST_LABEL = 5  # words


@dataclass
class Line:
    """One line of a pasted text, together with any wrapped lines that have been joined to it."""

    number: int
    text: str
    kind: Kind
    opens_a_paragraph: bool
    last_part: str = ""  # the last of the typed lines that were joined into it
    is_a_column: bool = False  # its label stood alone, above a list with an item to a line
    stands_alone: bool = False  # it was split off the line before, and is never joined to that again
    depth: int = 0  # as a heading in Markdown

    @property
    def label(self) -> str:
        return self.text[: masked(self.text).find(":")].strip() if ":" in masked(self.text) else self.text

    @property
    def has_a_known_label(self) -> bool:
        return folded(self.label) in _KINDS or self.is_of_the_script

    @property
    def is_of_the_script(self) -> bool:
        return self.kind in {"when", "goal", "clock", "zone"}

    @property
    def after_its_label(self) -> str:
        return self.text[len(self.label) :].lstrip(" :")

    @property
    def entries(self) -> list[Entry]:
        return [entry._replace(line=self.number) for entry in FIGURES.entries(self.text)]

    @property
    def is_finished(self) -> bool:
        return self.text.rstrip(")\"'”’").endswith((".", "!", "?"))

    @property
    def is_cut_off(self) -> bool:
        """Whether it ends as a wrapped line does."""
        return self.is_left_hanging or (len(self.last_part) >= _A_FULL_LINE and not self.is_finished)

    @property
    def is_left_hanging(self) -> bool:
        """Whether it ends in a comma, or in a word such as `and`."""
        return bool(_DANGLING.search(self.text[-10:]))


def looks_like_a_title(text: str) -> bool:
    """Whether the text is short, has capitals as a name does, and does not end as a sentence or a clause does."""
    if len(text) > 2 * limits.NAME.most + 10 or text.startswith("(") or text.endswith((".", ",", ";", "!", "?")):
        return False
    words = re.sub(r"\b[x×]\d+|\b\d+[x×]|\d+[ -]points?\b", "", masked(text)).split()
    is_capitalised = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    return bool(words) and is_capitalised and not words[0][0].islower() and ";" not in "".join(words)


def cleaned(text: str) -> str:
    """The text with one kind of line ending, and nothing that cannot be stored."""
    return "\n".join(text.splitlines()).encode(errors="replace").decode().rstrip() + "\n"


def typed_lines(text: str) -> Iterator[Line]:
    last: Line | None = None
    zone: Line | None = None
    opens_a_paragraph = True
    has_met_print = False  # below a printed block, `Leaders: HP 15` is a note, and not a unit on one line
    is_public = False  # the paragraph has a briefing or a goal, which a mistyped When line must never run on into
    for number, typed in _with_when_lines_apart(text):
        follows_a_cue = last and not opens_a_paragraph and (last.kind == "when" or last.text.endswith(":"))
        when, line = _with_its_stars(tidy(typed)), _without_markdown(tidy(typed))
        is_expected = (is_public and when[:1].isupper()) or follows_a_cue or (opens_a_paragraph and not has_met_print)
        if is_a_when_line(when, is_expected=bool(is_expected) and not _could_name_a_unit(when)):
            lines = [Line(number, when, "when", opens_a_paragraph, when, stands_alone=True)]
        elif opens_a_zone(line) or _is_more_of(zone, line):
            lines = [Line(number, line, "zone", opens_a_paragraph, line, stands_alone=opens_a_zone(line))]
        else:
            line = _in_the_usual_form(line, is_the_first=last is None)
            has_met_print |= bool(re.match(r"ST\b", line))
            lines = list(_lines_in(number, line, opens_a_paragraph=opens_a_paragraph, needs_a_count=has_met_print))
        for last in lines:
            last.depth = len(typed) - len(typed.lstrip("#"))
            yield last
        opens_a_paragraph, zone = not lines, _zone_left_open(zone, lines)
        is_public = bool(lines) and (is_public or any(each.kind in {"briefing", "goal"} for each in lines))


def _is_more_of(zone: Line | None, line: str) -> bool:
    """Say whether the line goes on with the zone that is being read, if one is."""
    if not (zone and line) or opens_a_zone(line):
        return False
    is_unfinished = zone.text.endswith((":", ",")) or (zone.is_left_hanging and not looks_like_a_title(line))
    return is_unfinished or goes_on_with_a_zone(line)


def _zone_left_open(zone: Line | None, lines: list[Line]) -> Line | None:
    """Give the last line of the zone that more lines could add to. A note or a sentence does not end its block."""
    if lines and lines[-1].kind == "zone":
        return lines[-1]
    is_an_aside = lines and all(each.kind == "note" or (each.kind == "prose" and each.is_finished) for each in lines)
    return zone if is_an_aside else None


def _lines_in(number: int, line: str, *, opens_a_paragraph: bool, needs_a_count: bool) -> Iterator[Line]:
    """Split a typed line into a line for each kind of thing in it, such as a name and then its figures."""
    name, line = _name_and_figures(line, needs_a_count=needs_a_count)
    if name:
        yield Line(number, name, "prose", opens_a_paragraph=True)
    for place, part in enumerate(_parts_of(line) if line else ()):
        new = _line(number, part, opens_a_paragraph=opens_a_paragraph and not (name or place))
        new.stands_alone = bool(name or place)
        yield new


def _with_when_lines_apart(text: str) -> Iterator[tuple[int, str]]:
    """Yield each typed line with its number. A `When` line that follows a sentence on one line is split off it."""
    for number, typed in enumerate(text.split("\n"), 1):
        marks = re.finditer(r"(?<=[.!?;\0]) +(?=When )", outside_quotes(typed)) if "When " in typed else ()
        starts = [mark.end() for mark in islice(marks, _MOST_GAPS) if not _NUMBERING.fullmatch(typed[: mark.end()])]
        starts = [start for start in starts if is_a_when_line(tidy(typed[start:][:_LOOK_AHEAD]), is_expected=False)]
        yield from ((number, typed[start:end]) for start, end in pairwise([0, *starts, len(typed)]))


def _with_its_stars(line: str) -> str:
    """Take any bullet, number or emphasis off a line. A star after a name stays, since it stands for a list."""
    mark = _BULLET.match(line) or _NUMBERING.match(line)
    line = re.sub(r"\*\*|__|`|\|\|", "", line[mark.end() :] if mark else line).strip()
    return re.sub(r"^([*_])(.+?)\1$|^([*_])(\w+)\3", r"\2\4", line)


def _could_name_a_unit(line: str) -> bool:
    return looks_like_a_title(line) and ":" not in line


def _in_the_usual_form(line: str, *, is_the_first: bool) -> str:
    """The line without any subheading, and with a few other ways of writing made into the usual ones."""
    scene = _SCENE.match(outside_quotes(line))
    if scene and (is_the_first or scene[0].rstrip().endswith((":", "-"))):
        title = line[scene.end() :]
        return f"Scene: {title or ('' if scene['word'].isalpha() else line[: scene.end('word')])}"
    if _NUMBERS_FIRST.match(line):
        return _NUMBERS_FIRST.sub(r"\2 \1", line)
    subheading = _SUBHEADING.match(line)
    label, _, rest = line.partition(": ")
    if folded(label) == "weapons" and is_a_salvo(re.sub(r" [FA][PS]?\b.*|,.*", "", rest)):
        return f"Systems: {rest}"
    return line[subheading.end() :] if subheading else line


def _line(number: int, text: str, *, opens_a_paragraph: bool) -> Line:
    kind = kind_of(text, opens_a_paragraph=opens_a_paragraph)
    if folded(text) in _KINDS:
        text += ":"
    elif kind == "prose" and opens_a_paragraph and looks_like_a_title(text.rstrip(";")):
        text = text.rstrip(";")
    return Line(number, text, kind, opens_a_paragraph, text)


def _name_and_figures(line: str, *, needs_a_count: bool) -> tuple[str, str]:
    """Split a unit that is on one line, such as `Grunt x6: HP 10; DR 4`. Any other line has an empty name."""
    found = _BEFORE_FIGURES.match(outside_quotes(line[:200]))
    if not found or FIGURES.leading_key(line) or folded(found["name"]) in _KINDS:
        return "", line
    name, figures = line[: found.end("name")], line[found.end() :]
    figures = figures.removesuffix(")") if found["bracket"] else figures
    key = FIGURES.leading_key(figures)
    is_a_name = (looks_like_a_title(name) or name.isalpha()) and key in {"st", "hp", "hull"} and not needs_a_count
    is_a_unit = key and (is_a_name or _HAS_A_COUNT.search(name)) and _is_of_figures(figures, opens_a_paragraph=True)
    return (name, figures) if is_a_unit and not re.search(r"\d \w", name) else ("", line)


def _without_markdown(line: str) -> str:
    if _RULE.fullmatch(line):
        return ""
    bullet = _BULLET.match(line)
    line = "".join(_between_marks(line[bullet.end() :] if bullet else line))
    return line.lstrip(" ;").rstrip()


def _between_marks(line: str) -> Iterator[str]:
    """The pieces of the line without its emphasis, and with semicolons for the bars of a table. Quotes are spared."""
    start = 0
    for mark in re.finditer(rf"{_EMPHASIS.pattern}|(?P<bar> ?[|·] ?)", outside_quotes(line)):
        if mark[0] == "*" and _IN_AN_ARRIVAL.search(line[max(0, mark.start() - _LOOK_AHEAD) : mark.start()]):
            continue
        yield line[start : mark.start()]
        start = mark.end()
        if mark["bar"]:
            yield " " if begins_with_a_number(line[start:]) else "; "
    yield line[start:]


def _parts_of(line: str) -> Iterator[str]:
    """Split a line wherever something of another kind begins, as an attack does after figures."""
    mask, start = masked(line), 0
    for gap in islice(re.finditer(r"(?:;|[.,](?= )) *(?=\S)", mask), _MOST_GAPS):
        rest = line[gap.end() : gap.end() + _LOOK_AHEAD]
        if _begins_another(line[start : gap.start()][:_LOOK_AHEAD], gap[0][0], rest):
            yield line[start : gap.start() + (gap[0][0] == ".")]
            start = gap.end()
    yield line[start:]


def _begins_another(before: str, mark: str, rest: str) -> bool:
    """Whether what follows a semicolon, a full stop or a comma is no part of what comes before it."""
    label, colon, _ = masked(rest).partition(":")
    key = FIGURES.leading_key(rest)
    if not (colon or key):
        return False
    kind = kind_of(before, opens_a_paragraph=False)
    if re.match(_ALWAYS_KEYS, rest, re.IGNORECASE):
        return kind not in {"figures", "prose"}
    if mark == "," or (mark == "." and kind not in {"attack", "figures"}):
        return False
    if colon and (folded(label) in _KINDS or folded(label) in _OF_THE_SCRIPT):
        return True
    attack = as_an_attack(rest) if colon and not re.search(r"[;.] ", label) else None
    if attack and kind in {"attack", "figures"}:
        return FIGURES.leading_key(before) != "title" and not WEAPON_FIGURES.key_of(attack.name)
    is_a_units_own = key not in {None, *NO_RULE} and not WEAPON_FIGURES.leading_key(rest)
    return kind == "attack" and mark == ";" and is_a_units_own and _is_of_figures(rest, opens_a_paragraph=False)


def kind_of(text: str, *, opens_a_paragraph: bool) -> Kind:
    label, colon, value = masked(text).partition(":")
    if (colon or HIDDEN not in label) and (kind := _KINDS.get(folded(label))):
        return kind
    if value.strip() and (kind := _OF_THE_SCRIPT.get(folded(label))):
        return kind
    if as_an_attack(text):
        return "attack"
    if _is_of_figures(text, opens_a_paragraph=opens_a_paragraph):
        return "figures"
    is_a_label = len(label.split()) <= (2 if label[:1].islower() else _LONGEST_LABEL)
    return "note" if colon and is_a_label and not text.endswith(":") else "prose"


def _is_of_figures(text: str, *, opens_a_paragraph: bool) -> bool:
    """Whether the line is keys and values, and not a name or a sentence that happens to begin with a key."""
    entries = FIGURES.entries(text)
    if not entries:
        return False
    first, *others = entries
    has_more = any(each.key and (each.has_a_colon or begins_with_a_number(each.value)) for each in others)
    if first.key is None:
        is_a_note = first.value.endswith(":")  # as in Leaders: HP 15
        return has_more and len(first.value.split()) <= 3 and not is_a_note
    if first.has_a_colon or (first.key == "arrives" and re.search(r"\d|^when ", first.value)):
        return True
    if first.key in {"name", "count", "fighters"} and opens_a_paragraph and not others:  # such as Unit 7
        return False
    if begins_with_a_number(first.value):
        _, remark = number_and_remark(first.value) or ("", "")
        words = len(masked(remark).replace(HIDDEN, "").split())
        is_a_sentence = words >= 3 or (words > 0 and text.endswith(".") and not others)
        if first.key in {"armor", *LOOSELY_USED}:  # these have words of their own, as in DR 4 on the torso
            is_a_sentence = not others and text.endswith(".") and words_of_prose(text) >= 3
        return not is_a_sentence
    is_a_name = first.value[:1].isupper() and first.key not in {"side", "from"}  # such as Shield Maiden
    is_brief = len(first.value.split()) <= 3 and not is_a_name
    return is_brief and (has_more or not (opens_a_paragraph or text.endswith(".")))


def words_of_prose(text: str) -> int:
    """Count the lower-case words that suggest a sentence, which are those that are not keys or game terms."""
    words = re.findall(r"\b[a-z]{2,}\b", masked(text))
    return sum(not (FIGURES.key_of(word) or word in _SMALL_WORDS or word in WORDS or word in TYPES) for word in words)
