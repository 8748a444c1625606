"""The force screens on a sheet. GCS has no mark for one, so they are found by what the sheet calls things."""

import re
from collections import Counter
from typing import NamedTuple

from bot.importers.documents import whole
from bot.importers.gcs.coverage import ALL, FAMILIES, ByLimit, added_to, coverage, covers_whole_body, written_limit
from bot.importers.gcs.rows import Row
from bot.rules.gurps.shields.variants import ENERGY, PHYSICAL, VARIANTS, Variant

_SURELY = re.compile(
    r"""\b(?<!not\ a\ )(?<!not\ )(?<!no\ )(?<!non-)(?:
        (?:force|energy|kinetic|plasma|personal|defen[cs]e|defensive|protective|deflector|deflection)
            [ -]?(?:screen|field|shield|barrier)s?\b(?!\ (?:kit|manual|ration))
      | (?:barrier|conformal)\ screens?\b
      | (?:screen|shield|barrier)\ (?:belt|generator|emitter|projector)
      | deflectors?\b)""",
    re.IGNORECASE | re.VERBOSE,
)
PERHAPS = re.compile(r"\b(?:shield(?:s|ing)?|screens?|barrier|ward|aegis|aura|bubble)\b|\bfield(?! \w)", re.IGNORECASE)
_PLAINLY_ARMOR = re.compile(r"armou?r|suit|vest|mail|plate|jacket|coat|hide|skin|scales|resistance", re.IGNORECASE)
_FIGURE = r"(\d{1,3}(?:,\d{3})+|\d{1,12})"
_STATED_DR = re.compile(rf"\bDR:? ?{_FIGURE}|\b{_FIGURE} DR\b(?!:? ?\d)", re.IGNORECASE)
_STATED_POOL = re.compile(rf"(?<![\d,.]){_FIGURE}[ -](?:hit points?|points?|HP|damage)\b", re.IGNORECASE)


class Screen(NamedTuple):
    """A row that is, or may be, a force screen."""

    row: Row
    dr: int  # 0 where the sheet gives no figure
    in_torso: ByLimit  # the part of the torso's total that is this screen
    limit: str  # what it protects against
    sure: bool  # otherwise it is a shield only if the options ask for one
    is_pool: bool  # stated in points, not as a DR
    source: Row | None  # whose DR bonuses are the screen: the row's, one modifier's, or none

    def part_of(self, ids: frozenset[str]) -> ByLimit:
        """The part of a location's total that is this screen."""
        if not self.source:
            return Counter()
        added = added_to(ids, self.row, only_from=None if self.source is self.row else self.source)
        return (self.in_torso or Counter({ALL: self.dr})) & added

    @property
    def limit_variant(self) -> Variant | None:
        """The variant that comes nearest to its limit."""
        covers = coverage(self.limit)
        harming = covers.families - {"tox", "fat"}
        if harming == PHYSICAL or (not harming and re.match(r"(physical|kinetic) |projectile", self.limit)):
            return "kinetic"
        return "energy" if harming == ENERGY else None

    @property
    def stops_nearly_all(self) -> bool:
        return len(coverage(self.limit).families) == len(FAMILIES)

    @property
    def variants(self) -> tuple[Variant, ...]:
        names = {modifier.name.lower().replace(" ", "-") for modifier in self.row.modifiers} - {"kinetic", "energy"}
        return tuple(variant for variant in VARIANTS if variant in names or variant == self.limit_variant)


def screens_in(rows: list[Row], torso: frozenset[str], wanted_dr: int | None) -> list[Screen]:
    """The screens among the rows: the surest first, then one with the DR that was asked for, then the strongest."""
    # A container passes its name on to the resistance that it holds.
    containers = {row.parent for row in rows if row.parent and row.is_resistance}
    labelled = {row for row in containers if _is_labelled(row) or _labelling_modifier(row)}
    candidates = (
        _screen(row, torso, wanted_dr, inherited=row.parent in labelled and row.is_resistance)
        for row in rows
        if row.section in {"trait", "gear"} and not row.has_dr_switched_off
    )
    found = [screen for screen in candidates if screen]
    holders = {screen.row.parent for screen in found}
    screens = [screen for screen in found if screen.dr or screen.row not in holders]
    return sorted(screens, key=lambda screen: (not screen.sure, screen.dr != wanted_dr, -screen.dr))


def is_called_a_screen(row: Row) -> bool:
    return _is_labelled(row) or bool(_sentences_about_screens(row) and not row.weapons)


def _is_labelled(row: Row) -> bool:
    return any(_SURELY.search(label) for label in (row.full_name, *row.tags))


def _labelling_modifier(row: Row) -> Row | None:
    return next((modifier for modifier in row.modifiers if _SURELY.search(modifier.full_name)), None)


def _sentences_about_screens(row: Row) -> str:
    return ". ".join(sentence for sentence in re.split(r"[.;](?!\d)", row.notes) if _SURELY.search(sentence))


def _screen(row: Row, torso: frozenset[str], wanted_dr: int | None, *, inherited: bool) -> Screen | None:
    added = added_to(torso, row)
    noted = _sentences_about_screens(row)
    modifier = _labelling_modifier(row)
    if row.is_resistance and (inherited or noted or modifier or _is_labelled(row)):
        return _measured(row, added, f"{row.full_name}. {row.notes}", sure=True)
    if _is_labelled(row):
        # A force shield that is blocked with is a buckler, and its DR is only its own.
        is_held = not added and any(weapon.get("block") not in (None, "No") for weapon in row.weapons)
        return None if is_held else _measured(row, added, f"{row.full_name}. {row.notes}", sure=True)
    if modifier and (added or row.section == "gear"):
        return _fitted(row, modifier, torso, added)
    if noted and (dr := _stated(_STATED_DR, noted)) and row.section == "gear":
        # Armor's notes may speak of a screen that is no part of the armor's own DR.
        if added[ALL] != dr:
            return _measured(row, Counter(), noted, sure=True)._replace(source=None)
        return _measured(row, added, noted, sure=True)
    if noted and not row.weapons and (added or row.section == "gear"):
        sure = covers_whole_body(row) and not _PLAINLY_ARMOR.search(row.name)
        screen = _measured(row, added, row.notes, sure=sure)
        return screen if screen.dr else None
    has_the_dr = added[ALL] == wanted_dr and covers_whole_body(row) and not _PLAINLY_ARMOR.search(row.name)
    if added and (has_the_dr or PERHAPS.search(row.full_name)):
        return _measured(row, added, "", sure=False)
    return None


def _fitted(row: Row, modifier: Row, torso: frozenset[str], added: ByLimit) -> Screen:
    """The screen that a modifier makes: its own DR if it has one, and otherwise the whole DR of its row."""
    own = added_to(torso, row, only_from=modifier)
    words = f"{modifier.full_name}. {modifier.notes}"
    if own or _stated(_STATED_DR, words):
        return _measured(row, own, words, sure=True)._replace(source=modifier)
    return _measured(row, added, words, sure=True)


def _measured(row: Row, added: ByLimit, words: str, *, sure: bool) -> Screen:
    """A screen with its strength, from the DR that it adds or else from a figure in its words."""
    limit = written_limit(row, is_only_dr=True) or ALL
    if added[ALL] > 0:
        return Screen(row, added[ALL], Counter({ALL: added[ALL]}), limit, sure, is_pool=False, source=row)
    if (dr := max(added.values(), default=0)) > 0:
        strongest = Counter({against: dr for against, amount in added.items() if amount == dr})
        return Screen(row, dr, strongest, ", ".join(strongest)[:100], sure, is_pool=False, source=row)
    dr = (max(0, row.levels) if row.is_resistance else 0) or _stated(_STATED_DR, words)
    pool = _stated(_STATED_POOL, words) if row.section == "gear" else 0  # a trait's points are its cost
    return Screen(row, dr or pool, Counter(), limit, sure, is_pool=bool(pool and not dr), source=row)


def _stated(form: re.Pattern[str], words: str) -> int:
    stated = form.search(words)
    return whole(next(filter(None, stated.groups())).replace(",", "")) if stated else 0
