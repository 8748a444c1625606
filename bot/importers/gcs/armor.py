"""From the torso's total to the armor that a hit meets."""

import re
from collections import Counter

from bot.importers.gcs.coverage import ALL, FAMILIES, coverage, listed, written_limit
from bot.importers.gcs.locations import Location
from bot.importers.gcs.protection import ByLimit, added_to, is_resistance
from bot.importers.gcs.rows import Row, Sheet, is_on
from bot.importers.reading import Reading, named, text
from bot.rules.gurps.armor import Armor, Family

_UNRULED = re.compile(
    r"\b(?:hardened|(?:semi-)?ablative|directional|absorption|reflection|bane|laminate|all-or-nothing)\b", re.IGNORECASE
)


def without_stowed_gear(sheet: Sheet, torso: Location, reading: Reading) -> ByLimit:
    """Older releases of GCS count an equipped item even inside a container that is not. The sums show if one has."""
    stowed = [
        row
        for row in sheet.rows
        if row.section == "gear" and not row.in_use and is_on(row.node, "gear") and added_to(torso.id, row)
    ]
    surplus, expected = _sum(stowed, torso), _sum(sheet.in_use, torso)
    expected[ALL] += torso.innate
    total = torso.dr.copy()
    if surplus and all(total[limit] == expected[limit] + amount for limit, amount in surplus.items()):
        total.subtract(surplus)
        reading.inferred.append(f"the armor without {named(row.name for row in stowed)}, counted there though stowed")
    return total


def _sum(rows: list[Row], torso: Location) -> ByLimit:
    total: ByLimit = Counter()
    for row in rows:
        total.update(added_to(torso.id, row))
    return total


def take_out(total: ByLimit, part: ByLimit) -> None:
    """No more than is there: a sheet's total can be older than its gear."""
    total.subtract(total & part)


def apply_written_limits(total: ByLimit, rows: list[Row], torso: Location, reading: Reading) -> None:
    for row in rows:
        added = added_to(torso.id, row)
        if added.keys() == {ALL} and (limit := written_limit(row, is_only_dr=is_resistance(row))):
            moved = max(0, min(added[ALL], total[ALL]))
            total[ALL] -= moved
            total[limit] += moved
            reading.inferred.append(f"{row.name}: its DR {moved} is only against {limit}")
        if is_resistance(row) and not added and row.levels > torso.dr[ALL]:
            reading.left_out.append(f"{row.name} {row.levels}: the sheet does not count it on the {torso.name}")


def note_unruled_modifiers(rows: list[Row], torso: Location, semi_ablative: Row | None, reading: Reading) -> None:
    """`semi_ablative` is the row that became a shield of that kind, and so has a rule for that one modifier."""
    for row in rows:
        unruled = [_with_detail(modifier) for modifier in row.modifiers if _UNRULED.search(modifier.full_name)]
        if is_resistance(row):
            unruled += _UNRULED.findall(row.notes)
        if row is semi_ablative:
            unruled = [name for name in unruled if not name.lower().startswith("semi-ablative")]
        if unruled and (is_resistance(row) or added_to(torso.id, row)):
            reading.left_out.append(f"{row.name}: no rule for {named(unruled)}")


def _with_detail(modifier: Row) -> str:
    return f"{modifier.name} ({text(modifier.notes, 30)})" if modifier.notes else modifier.name


def armor_from(total: ByLimit, reading: Reading) -> Armor:
    base = total[ALL]
    extra: Counter[Family] = Counter()
    for limit, amount in total.items():
        if limit == ALL or not amount:
            continue
        covers, said = coverage(limit), f"armor's {amount:+} against {limit}"
        if covers.excepting:
            base += amount
            extra.subtract({family: amount for family in FAMILIES if family not in covers.families})
        else:
            extra.update(dict.fromkeys(covers.families, amount))
        if not covers.families:
            reading.left_out.append(f"{said}: no rule for it")
        elif covers.unknown or covers.loose:
            counted = "everything" if len(covers.families) == len(FAMILIES) else listed(covers.families)
            reading.inferred.append(f"{said} counts against {counted}")
    dr = max(0, base)
    against = {family: max(0, base + extra[family]) for family in FAMILIES}
    return Armor(dr=dr, against={family: other for family, other in against.items() if other != dr})
