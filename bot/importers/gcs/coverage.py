"""Which locations a trait or item gives DR to, and which kinds of damage that DR protects against.

A "limit" is the free text in which a sheet says the second, such as `non crushing` or `Limited (Energy)`.
"""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple, cast, get_args

from bot.importers.documents import text, within_limit
from bot.importers.gcs.rows import Row
from bot.rules.gurps.armor import Family
from bot.rules.gurps.damage_notation import FAMILY_WORDS
from bot.rules.gurps.shields.variants import ENERGY, PHYSICAL

ALL = "all"  # GCS's word for a DR with no limit
FAMILIES: tuple[Family, ...] = get_args(Family)

_TYPES = {word: frozenset({cast(Family, family)}) for word, family in (FAMILY_WORDS | {"pierce": "pi"}).items()}
_GROUPS = {"energy": ENERGY, "physical": PHYSICAL, "kinetic": PHYSICAL, ALL: frozenset(FAMILIES)}
_FILLER = re.compile(r"\b(?:only|vs|versus|against|to|from|damage|attacks?|types?)\b\.?|[+-] ?\d+%|[().:]")
_EXCEPT = re.compile(r"\b(?:non|not|except(?: for)?|excluding|but(?: not)?|other than)\b-?")
_BETWEEN = re.compile(r"[,/&;]|\b(?:and|or|nor)\b")
_LIMITED = r"limited(?: defen[sc]e)?(?! use)\b[ ,:(-]*"
_LIMIT_IN_NOTES = re.compile(rf"\b(?:{_LIMITED}|only (?:vs\.?|versus|against) )([^;.)]+)")
_SOMETHING_ONLY = re.compile(r"(?:^|[;.,(] ?)(?:(?:vs\.?|versus|against) )?([^;.,()]{1,40}) only\b")
ByLimit = Counter[str]  # DR by what it protects against. Every other key adds to ALL.

_EYES_TOO = frozenset({"all", "full_body"})
_EVERYWHERE = _EYES_TOO | {"full_body_except_eyes"}


class Coverage(NamedTuple):
    """The kinds of damage that a limit covers, and how surely it was read."""

    families: frozenset[Family]
    unknown: tuple[str, ...]  # the words that name no type of damage
    excepting: bool  # it covers everything but what it names
    loose: bool  # it names a group, whose types are our reading


@lru_cache(maxsize=256)
def coverage(limit: str) -> Coverage:
    covered, *exceptions = _EXCEPT.split(limit)
    included = _terms(covered)
    excluded = _terms(",".join(exceptions))
    families = _families(included or [ALL]) - _families(excluded)
    terms = [*included, *excluded]
    unknown = tuple(term for term in terms if term not in _TYPES and term not in _GROUPS)
    loose = any(term in _GROUPS and term != ALL for term in terms)
    return Coverage(families, unknown, excepting=bool(excluded) and set(included) <= {ALL}, loose=loose)


def _terms(words: str) -> list[str]:
    plain = _FILLER.sub(" ", re.sub(r"\b(everything|anything|any)\b", ALL, words))
    return [term for part in _BETWEEN.split(plain) if (term := " ".join(part.split()))]


def _families(terms: list[str]) -> frozenset[Family]:
    return frozenset().union(*(_TYPES.get(term) or _GROUPS.get(term) or () for term in terms))


def listed(families: frozenset[Family]) -> str:
    return ", ".join(family for family in FAMILIES if family in families)


def written_limit(row: Row, *, is_only_dr: bool) -> str | None:
    """The limit that a row's modifiers, name or notes put on its DR, if any.

    GCS counts a Limited DR against everything, unless the player has also edited its features. Armor's name and notes
    may be about anything, so they are read only for a trait or a screen that is nothing but DR.
    """
    for modifier in row.modifiers:
        name = modifier.full_name.lower()
        if limited := re.match(_LIMITED, name):
            return _cleaned(name[limited.end() :]) or _cleaned(modifier.notes) or "something unstated"
        if is_only_dr and _is_a_limit(name):
            return _cleaned(name)
    if not is_only_dr:
        return None
    words = f"{row.full_name}; {row.notes}".lower()
    if stated := _LIMIT_IN_NOTES.search(words):
        return _cleaned(stated[1])
    asides = [*re.split(r"[(:]|, ", row.full_name.lower(), maxsplit=1)[1:], *_SOMETHING_ONLY.findall(words)]
    asides += re.findall(r"^(energy|kinetic) force", words)
    return next((_cleaned(aside) for aside in asides if _is_a_limit(aside)), None)


def _is_a_limit(words: str) -> bool:
    if re.match(r"(only )?(vs|versus|against)\b", words):
        return True
    covers = coverage(_cleaned(words))
    return not covers.unknown and 0 < len(covers.families) < len(FAMILIES)


def _cleaned(words: str) -> str:
    bare = re.sub(r"^(?:only )?(?:(?:vs\.?|versus|against|to) )?|[, ]*[+-] ?\d+%| only\b", "", words.lower().strip())
    return text(bare.strip(" (),"))


def covers_whole_body(row: Row) -> bool:
    places = row.places_covered
    return bool(places & _EVERYWHERE) or {"torso", "arm", "leg", "face"} <= places


def added_to(ids: frozenset[str], row: Row, only_from: Row | None = None) -> ByLimit:
    """The DR that a row adds to the location with these ids."""
    reaching = ids | (_EYES_TOO if "eye" in ids else _EVERYWHERE)
    added: dict[str, int] = {}
    if not row.places_covered.isdisjoint(reaching):
        for owner, places, against, amount in row.dr_bonuses:
            # A bonus that names no place, such as a thicker plate's, goes wherever the armor does.
            if (not places or places & reaching) and only_from in {None, owner}:
                added[against or ALL] = added.get(against or ALL, 0) + amount
    return Counter({limit: within_limit(amount) for limit, amount in added.items() if amount})
