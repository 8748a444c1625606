"""A character's traits that change injury: those that have rules, and notes on those that have none."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.importers.documents import Reading, named, text, within_limit
from bot.importers.gcs.body import bodies_given_by, bodies_in, is_about_others, is_injury_tolerance, tolerance_in_notes
from bot.importers.gcs.rows import Row
from bot.rules.gurps.traits import NamedTrait, Traits, traits_named_in

_NO_HEAD = re.compile(r"\bno head\b", re.IGNORECASE)  # which includes No Brain
_LABEL_OR_REMARK = re.compile(r"^[^:(]*:(?! ?\d)|\((?!\d+\)).*")  # before a trait's name, or after it
_HAS_NO_RULE = re.compile(
    r"(damage|injury) reduction|\b(no (eyes|head|neck)|unbreakable bones|independent body parts)\b"
    r"|^(vulnerability|supernatural durability|unkillable|regeneration|insubstantial|fragile|easy to kill|berserk"
    r"|electrical\b(?! )|extra (head|life)|unhealing|(very )?(un)?fit\b)"
)
_IMMUNITY = re.compile(r"(?=(?:immunity|resistant)\b)(?=.*\bimmun).*\b(?:metabolic|poison|toxi|pain)")
_ABOUT_HT_ROLLS = re.compile(r"\bht rolls?\b|knockdown", re.IGNORECASE)
_CHANGES_NOTHING = re.compile(r"\bno blood\b", re.IGNORECASE)  # since nobody bleeds here


class _Page(NamedTuple):
    """A page of the Basic Set, by which a trait is suspected when its name is in another language."""

    traits: str  # those on it that have rules
    others: str  # a pattern for the English names of the rest
    remedy: str = "/edit unit sets traits"


_INJURY_TOLERANCE = _Page(
    "Injury Tolerance",
    "hyperspectral|illuminated|g-tolerance|indomitable|infravision|higher purpose",
    "I could not read which body it gives, and /edit unit sets that",
)
_PAGES = {
    "B58": _Page("Hard to Kill", "gizmo|growth|gunslinger|gadgeteer"),
    "B59": _Page("High Pain Threshold and Hard to Subdue", "healing|hermaphromorph|manual dexterity|higher purpose"),
    "B60": _INJURY_TOLERANCE,
    "B142": _Page("Low Pain Threshold", "laz[iy]|lecher|lifebane|light sleeper|loner|low empathy|low self"),
}


def traits_of(rows: list[Row], reading: Reading) -> Traits:
    own = [row for row in rows if not is_about_others(row)]
    found = [each for row in own for each in _ruled(row)]
    if unruled := named(name for row in own for name in _unruled(row)):
        reading.left_out.append(f"no rule for {unruled}")
    for doubt, names in _doubts(own).items():
        reading.left_out.append(f"{named(names)}: {doubt}")
    fields = {each.field: each.value for each in found}
    for field in ("hard_to_kill", "hard_to_subdue"):  # a character's own levels add to its race's
        fields[field] = within_limit(sum(int(level) for its_field, level in found if its_field == field))
    if len({value for field, value in found if field == "pain_threshold"}) > 1:
        reading.left_out.append("both a high and a low pain threshold, which are taken to cancel out")
        del fields["pain_threshold"]
    return Traits.model_validate(fields)


def _ruled(row: Row) -> list[NamedTrait]:
    if is_injury_tolerance(row):
        modifiers = (f"{each.full_name}, {each.notes.partition('.')[0]}" for each in row.modifiers)
        return _missing_parts(", ".join([row.full_name, row.notes, *modifiers]))
    if row.node.get("children"):
        return []  # its parts speak for it, and any of them may be disabled
    return _as_its_name_says(row) or _missing_parts(tolerance_in_notes(row))


def _missing_parts(words: str) -> list[NamedTrait]:
    found, _ = traits_named_in(_NO_HEAD.sub("no brain", words))
    return [each for each in found if each.field in {"no_brain", "no_vitals"}]


def _as_its_name_says(row: Row) -> list[NamedTrait]:
    """The trait that the row is. The row's own level wins over any in its name."""
    found, other_words = traits_named_in(_LABEL_OR_REMARK.sub("", _NO_HEAD.sub("no brain", row.full_name)))
    if other_words:
        return []
    has_levels = row.levels or row.node.get("can_level")
    return [each._replace(value=max(0, row.levels)) if has_levels and each.has_a_level else each for each in found]


def _unruled(row: Row) -> Iterator[str]:
    """The names of the row and its modifiers, where they change injury in a way that has no rule."""
    name = row.full_name.lower()
    if is_injury_tolerance(row):
        if _HAS_NO_RULE.search(name):
            yield row.name
        yield from (match[0] for match in _HAS_NO_RULE.finditer(row.notes.lower()) if match[0] not in name)
        yield from (each.name for each in row.modifiers if not _is_understood(each))
    elif _HAS_NO_RULE.search(name):
        yield row.name
    elif _as_its_name_says(row):
        yield from (f"{each.name} on {row.name}" for each in row.modifiers)
    elif _seems_to_change_injury(row):
        yield row.name


def _is_understood(modifier: Row) -> bool:
    """Whether all that this modifier of Injury Tolerance does has a rule."""
    words = f"{modifier.full_name}, {modifier.notes}"
    return not _HAS_NO_RULE.search(modifier.full_name.lower()) and _says_what_it_tolerates(words)


def _says_what_it_tolerates(words: str) -> bool:
    return bool(bodies_in(words) or _missing_parts(words) or _CHANGES_NOTHING.search(words))


def _seems_to_change_injury(row: Row) -> bool:
    situations = (text(feature.get("situation"), 200) for _, feature, _ in row.bonuses("conditional_modifier"))
    with_modifiers = " ".join(f"{each.full_name} {each.notes}" for each in (row, *row.modifiers)).lower()
    names_a_trait = not row.node.get("children") and traits_named_in(row.full_name)[0]
    return bool(names_a_trait or _IMMUNITY.match(with_modifiers) or any(map(_ABOUT_HT_ROLLS.search, situations)))


def _doubts(rows: list[Row]) -> dict[str, list[str]]:
    """The names of the rows that may have a rule but cannot be read, under what the card says of them."""
    doubts: dict[str, list[str]] = {}
    for row in rows:
        if doubt := _doubt(row):
            doubts.setdefault(doubt, []).append(row.name)
    return doubts


def _doubt(row: Row) -> str | None:
    words = f"{row.full_name}, {row.notes}"
    has_no_rule = any(_HAS_NO_RULE.search(each.full_name.lower()) for each in (row, *row.modifiers))
    if row.node.get("children") or has_no_rule or _ruled(row) or bodies_given_by(row):
        return None
    if is_injury_tolerance(row):
        says_something = _says_what_it_tolerates(words) or any(map(_is_understood, row.modifiers))
        return None if says_something else _INJURY_TOLERANCE.remedy
    references = re.split(r"[,; ]+", text(row.node.get("reference")).upper())
    page = next((_PAGES[reference] for reference in references if reference in _PAGES), None)
    if page is None or _CHANGES_NOTHING.search(words) or re.search(page.others, row.full_name.lower()):
        return None
    return f"it has the page of {page.traits}, but not its English name; {page.remedy}"
