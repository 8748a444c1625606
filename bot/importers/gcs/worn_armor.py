"""A unit's armor, worked out in steps from the total DR that a sheet gives each location."""

import re
from collections import Counter, defaultdict

from bot.importers.documents import Reading, named, text, within_limit
from bot.importers.gcs.coverage import ALL, FAMILIES, ByLimit, added_to, coverage, listed, written_limit
from bot.importers.gcs.hit_locations import Place
from bot.importers.gcs.rows import Row, Sheet, is_on
from bot.rules.gurps.armor import Armor, Family, Protection
from bot.rules.values.locations import Location

Totals = list[tuple[Place, ByLimit]]  # what traits and gear give each location, the torso first
Worn = tuple[Place, Protection]

_UNRULED = re.compile(
    r"\b(?:hardened|(?:semi-)?ablative|directional|absorption|reflection|bane|laminate|all-or-nothing)\b", re.IGNORECASE
)


def totals_of(places: list[Place]) -> Totals:
    """Each location's DR without its innate part, so that taking out a screen never takes a skull's bone."""
    totals = [(place, place.dr.copy()) for place in places]
    for place, total in totals:
        total[ALL] -= place.innate
    return totals


def take_out_stowed_gear(totals: Totals, sheet: Sheet, reading: Reading) -> None:
    """Subtract the DR of equipped items in an unequipped container, if the totals show that an older GCS counted it."""
    stowed = [row for row in sheet.rows if row.section == "gear" and not row.in_use and is_on(row.node, "gear")]
    counted: list[Row] = []
    for place, total in totals:
        here = [row for row in stowed if row.dr_bonuses and added_to(place.ids, row)]
        if not here:
            continue
        surplus = _sum(here, place)
        expected = _sum(sheet.in_use, place)
        if all(total[limit] == expected[limit] + amount for limit, amount in surplus.items()):
            total.subtract(surplus)
            counted += here
    if counted:
        reading.inferred.append(f"the armor without {named(row.name for row in counted)}, counted there though stowed")


def _sum(rows: list[Row], place: Place) -> ByLimit:
    total: ByLimit = Counter()
    for row in rows:
        if row.dr_bonuses:
            total.update(added_to(place.ids, row))
    return total


def take_out(total: ByLimit, part: ByLimit) -> None:
    """Subtract a part from a total, but never below 0, since a sheet's total can be older than its gear."""
    for limit, amount in part.items():
        total[limit] -= max(0, min(amount, total[limit]))


def apply_written_limits(totals: Totals, rows: list[Row], reading: Reading) -> None:
    """Limit the DR of each row whose modifiers or notes say that it is only against some kinds of damage."""
    torso = totals[0][0]
    for row in rows:
        if row.dr_bonuses and (limit := written_limit(row, is_only_dr=row.is_resistance)):
            _apply_limit(totals, row, limit, reading)
        if row.is_resistance and row.levels > torso.dr[ALL] and not _adds_anywhere(row, totals):
            reading.left_out.append(f"{row.name} {row.levels}: the sheet does not count it on the {torso.name}")


def _apply_limit(totals: Totals, row: Row, limit: str, reading: Reading) -> None:
    moves = []
    for place, total in totals:
        added = added_to(place.ids, row)
        if added.keys() == {ALL}:
            moved = max(0, min(added[ALL], total[ALL]))
            total[ALL] -= moved
            total[limit] += moved
            moves.append(moved)
    if moves:
        reading.inferred.append(f"{row.name}: its DR {moves[0]} is only against {limit}")


def _adds_anywhere(row: Row, totals: Totals) -> bool:
    return bool(row.dr_bonuses) and any(added_to(place.ids, row) for place, _ in totals)


def note_unruled_modifiers(rows: list[Row], totals: Totals, semi_ablative: Row | None, reading: Reading) -> None:
    """Note the modifiers that have no rule here.

    `semi_ablative` is the row, if any, that became a semi-ablative shield. Its modifier of that name is not noted.
    """
    for row in rows:
        unruled = [_with_detail(modifier) for modifier in row.modifiers if _UNRULED.search(modifier.full_name)]
        if row.is_resistance:
            unruled += _UNRULED.findall(row.notes)
        if row is semi_ablative:
            unruled = [name for name in unruled if not name.lower().startswith("semi-ablative")]
        if unruled and (row.is_resistance or _adds_anywhere(row, totals)):
            reading.left_out.append(f"{row.name}: no rule for {named(unruled)}")


def _with_detail(modifier: Row) -> str:
    return f"{modifier.name} ({text(modifier.notes, 30)})" if modifier.notes else modifier.name


def note_limits(totals: Totals, reading: Reading) -> None:
    """Note each limit on DR that had to be interpreted, with its figure at the first location that has it."""
    amounts: dict[str, int] = {}
    for _, total in totals:
        amounts |= {limit: amount for limit, amount in total.items() if amount and limit not in amounts}
    amounts.pop(ALL, None)
    for limit, amount in amounts.items():
        covers = coverage(limit)
        said = f"armor's {amount:+} against {limit}"
        if not covers.families:
            reading.left_out.append(f"{said}: no rule for it")
        elif covers.unknown or covers.loose:
            counted = "everything" if len(covers.families) == len(FAMILIES) else listed(covers.families)
            reading.inferred.append(f"{said} counts against {counted}")


def protection_from(total: ByLimit, innate: int) -> Protection:
    base = total[ALL] + innate
    extra: Counter[Family] = Counter()
    for limit, amount in total.items():
        if limit == ALL or not amount:
            continue
        covers = coverage(limit)
        if covers.excepting:
            base += amount
            extra.subtract({family: amount for family in FAMILIES if family not in covers.families})
        else:
            extra.update(dict.fromkeys(covers.families, amount))
    dr = max(0, within_limit(base))
    against = {family: max(0, within_limit(base + extra[family])) for family in FAMILIES}
    return Protection(dr=dr, against={family: other for family, other in against.items() if other != dr})


def unit_armor(worn: list[Worn], reading: Reading, *, living: bool) -> Armor:
    """The armor of the torso, which comes first in `worn`, and of each location that differs from it."""
    torso = worn[0][1]
    armor = Armor(dr=torso.dr, against=torso.against)
    parts: dict[Location, list[Worn]] = defaultdict(list)
    unruled = []
    uneven = []
    for place, protection in worn:
        if place.location and place.location not in {"torso", "central"}:
            parts[place.location].append((place, protection))
        elif protection != torso:
            unruled.append(f"{place.name} {protection}")
    for location, sides in parts.items():
        place, weakest = min(sides, key=lambda side: (side[1].dr, sum(side[1].against.values())))
        if stronger := named(f"{other.name} {protection}" for other, protection in sides if protection != weakest):
            uneven.append(f"{place.name} {weakest} (not {stronger})")
        usual = armor.at(location, living=living)
        # A section is stored even if it is no different, since that is what makes a vessel.
        if location in {"front", "rear"} or (weakest.dr, weakest.against) != (usual.dr, usual.against):
            armor = armor.with_location(location, weakest)
    if uneven:
        reading.inferred.append(f"the weaker armor where a location's parts differ: {named(uneven)}")
    if unruled:
        reading.left_out.append(f"DR of locations that have no rule here: {named(unruled)}")
    return armor
