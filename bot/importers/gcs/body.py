"""A character's size, and whether its body is living, unliving, homogenous or diffuse."""

import re
from collections.abc import Sequence

from bot.importers.documents import Reading, dig, text, whole, within_limit
from bot.importers.gcs.rows import Row, Sheet
from bot.rules.gurps.injury import Body

_HARDIEST_FIRST: tuple[Body, ...] = ("diffuse", "homogenous", "unliving")
_BODY = r"(?:unliving|homogene?ous|diffuse)\b"
_MENTIONED = re.compile(rf"(?<!not )(?<!no )(?<!non-)\b{_BODY}")
_ALONE = re.compile(rf"{_BODY}(?= ?(?:$|[(\[,;:.+\d]|body))")  # and not Diffuse Light
_TOLERANCE = re.compile(r"\binjury tolerance|^it ?[:(]")
_TOLERANCE_IN_NOTES = re.compile(r"injury tolerance ?[:(,][^).]*")
_ABOUT_OTHERS = re.compile(r"(affliction|all(y|ies)|alternate form|dependents?|enem(y|ies)|patrons?|summon)")
_META_TRAIT = re.compile(r"(?:meta[- ]?trait ?[:(-]? ?)?(machine|body of \w+)\)?(?: \(.*| meta[- ]?trait)?")
_META_TRAITS: dict[str, Body] = {
    "machine": "unliving",
    **{f"body of {stuff}": "homogenous" for stuff in ("ice", "metal", "stone", "wood")},
    **{f"body of {stuff}": "diffuse" for stuff in ("air", "earth", "fire", "water")},
}


def is_about_others(trait: Row) -> bool:
    return bool(_ABOUT_OTHERS.match(trait.full_name.lower()))


def is_injury_tolerance(trait: Row) -> bool:
    return bool(_TOLERANCE.search(trait.full_name.lower()))


def tolerance_in_notes(trait: Row) -> str:
    """What the notes of another trait, such as a racial one, say of the Injury Tolerance that it includes."""
    return " ".join(_TOLERANCE_IN_NOTES.findall(trait.notes.lower()))


def bodies_in(words: str) -> list[str]:
    return _MENTIONED.findall(words.lower())


def body_of(traits: list[Row], reading: Reading) -> Body:
    sources = {body: trait.name for trait in reversed(traits) for body in bodies_given_by(trait)}
    found = [body for body in _HARDIEST_FIRST if body in sources]
    if found:
        others = f"; the sheet also says {' and '.join(found[1:])}" if len(found) > 1 else ""
        reading.inferred.append(f"the body, {found[0]}, from {sources[found[0]]}{others}")
    return found[0] if found else "living"


def bodies_given_by(trait: Row) -> list[Body]:
    name = trait.full_name.lower()
    if is_about_others(trait):
        return []
    words: Sequence[str | None]
    if is_injury_tolerance(trait):
        words = bodies_in(" ".join([name, *(modifier.full_name for modifier in trait.modifiers)]))
        # Notes may explain one body by another, so they count only where no name does.
        noted = (_ALONE.match(modifier.notes.lower()) for modifier in trait.modifiers)
        words = words or [word[0] for word in noted if word] or bodies_in(trait.notes)[:1]
    elif alone := _ALONE.match(name):
        words = [alone[0]]
    elif trait.node.get("children"):
        words = []  # its parts speak for it, and any of them may be disabled
    else:
        meta_trait = _META_TRAIT.fullmatch(name)
        words = bodies_in(tolerance_in_notes(trait))
        words = words or [_META_TRAITS.get(meta_trait[1]) if meta_trait else None]
    return [body for body in _HARDIEST_FIRST if body in words or (body == "homogenous" and "homogeneous" in words)]


def size_of(sheet: Sheet) -> int:
    """The Size Modifier. The sheet stores it without its bonuses, so they are added here."""
    bonuses = (each for row in sheet.in_use for each in row.bonuses("attribute_bonus"))
    added = sum(amount for _, bonus, amount in bonuses if text(bonus.get("attribute")).lower() == "sm")
    return within_limit(whole(dig(sheet.document, "profile", "SM")) + added)
