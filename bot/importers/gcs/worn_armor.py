"""From a location's total to the armor that a hit meets. Each step works on all locations, and says things once."""

import re
from collections import Counter

from bot.importers.documents import Reading, named, text, within_limit
from bot.importers.gcs.coverage import ALL, FAMILIES, coverage, listed, written_limit
from bot.importers.gcs.hit_locations import Place
from bot.importers.gcs.protection import ByLimit, added_to, is_resistance
from bot.importers.gcs.rows import Row, Sheet, is_on
from bot.rules.gurps.armor import Family, Protection

Totals = list[tuple[Place, ByLimit]]  # what traits and gear give each location, the torso first

_UNRULED = re.compile(
    r"\b(?:hardened|(?:semi-)?ablative|directional|absorption|reflection|bane|laminate|all-or-nothing)\b", re.IGNORECASE
)


def totals_of(places: list[Place]) -> Totals:
    """Innate DR is set aside, so that taking out a screen never takes a skull's bone."""
    totals = [(place, place.dr.copy()) for place in places]
    for place, total in totals:
        total[ALL] -= place.innate
    return totals


def take_out_stowed_gear(totals: Totals, sheet: Sheet, reading: Reading) -> None:
    """Older releases of GCS count an equipped item even inside a container that is not. The sums show if one has."""
    stowed = [row for row in sheet.rows if row.section == "gear" and not row.in_use and is_on(row.node, "gear")]
    counted: list[Row] = []
    for place, total in totals:
        here = [row for row in stowed if row.dr_bonuses and added_to(place.ids, row)]
        if not here:
            continue
        surplus, expected = _sum(here, place), _sum(sheet.in_use, place)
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
    """No more than is there: a sheet's total can be older than its gear."""
    for limit, amount in part.items():
        total[limit] -= max(0, min(amount, total[limit]))


def apply_written_limits(totals: Totals, rows: list[Row], reading: Reading) -> None:
    torso = totals[0][0]
    for row in rows:
        if row.dr_bonuses and (limit := written_limit(row, is_only_dr=is_resistance(row))):
            _apply_limit(totals, row, limit, reading)
        if is_resistance(row) and row.levels > torso.dr[ALL] and not _adds_anywhere(row, totals):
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
    """`semi_ablative` is the row that became a shield of that kind, and so has a rule for that one modifier."""
    for row in rows:
        unruled = [_with_detail(modifier) for modifier in row.modifiers if _UNRULED.search(modifier.full_name)]
        if is_resistance(row):
            unruled += _UNRULED.findall(row.notes)
        if row is semi_ablative:
            unruled = [name for name in unruled if not name.lower().startswith("semi-ablative")]
        if unruled and (is_resistance(row) or _adds_anywhere(row, totals)):
            reading.left_out.append(f"{row.name}: no rule for {named(unruled)}")


def _with_detail(modifier: Row) -> str:
    return f"{modifier.name} ({text(modifier.notes, 30)})" if modifier.notes else modifier.name


def note_limits(totals: Totals, reading: Reading) -> None:
    """Each with its figure at the first location that has it."""
    amounts: dict[str, int] = {}
    for _, total in totals:
        amounts |= {limit: amount for limit, amount in total.items() if amount and limit not in amounts}
    amounts.pop(ALL, None)
    for limit, amount in amounts.items():
        covers, said = coverage(limit), f"armor's {amount:+} against {limit}"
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
