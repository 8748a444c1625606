"""From the armor of each of a sheet's locations to a unit's, which stores only what differs from the torso."""

from collections import defaultdict

from bot.importers.documents import Reading, named
from bot.importers.gcs.hit_locations import Place
from bot.rules.gurps.armor import Armor, Protection
from bot.rules.gurps.locations import Location

Worn = tuple[Place, Protection]


def unit_armor(worn: list[Worn], reading: Reading, *, living: bool) -> Armor:
    """The first is the torso."""
    torso = worn[0][1]
    armor = Armor(dr=torso.dr, against=torso.against)
    parts: dict[Location, list[Worn]] = defaultdict(list)
    unruled, uneven = [], []
    for place, its in worn:
        if place.location and place.location not in {"torso", "central"}:
            parts[place.location].append((place, its))
        elif its != torso:
            unruled.append(f"{place.name} {its}")
    for location, sides in parts.items():
        place, weakest = min(sides, key=lambda side: (side[1].dr, sum(side[1].against.values())))
        if stronger := named(f"{other.name} {its}" for other, its in sides if its != weakest):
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
