"""Full Thrust ships and fleets, in ftLibShip's JSON."""

from collections.abc import Iterator
from math import ceil
from typing import Any

from bot.importers.documents import Reading, check_size, dig, named, objects, positive, text, whole
from bot.importers.ftlibship_systems import Part, hired_parties, systems_of
from bot.rules.thrust.ship import Ship
from bot.rules.values import limits
from bot.rules.values.lists import find_several
from bot.rules.values.refusal import Refusal

Design = tuple[dict[str, Any], str]  # a ship, and the name of its fleet

_USUAL_ROWS = 4
_MASS_A_PARTY = 20
_MASS_A_CIVILIAN_PARTY = 50


def ships_in(document: Any) -> list[Design]:
    """The designs in a file, which may be one ship, a fleet, or a list of either."""
    designs: list[Design] = []
    for node in objects(document if isinstance(document, list) else [document]):
        fleet = text(node.get("name")) if "ships" in node else ""
        designs += [(ship, fleet) for ship in objects(node.get("ships", [node])) if "hull" in ship]
    return designs


def _name(design: dict[str, Any]) -> str:
    return text(design.get("name")) or text(design.get("class")) or "Ship"


def read(designs: list[Design], wanted: str | None) -> Reading:
    reading = Reading([], [], [])
    if wanted is not None:
        designs = _those_named(designs[:5_000], wanted, reading)
    limits.UNITS.check(len(designs))
    check_size([design for design, _ in designs])
    for design, fleet in designs:
        if positive(dig(design, "hull", "points")):
            reading.units.append(_ship(design, fleet, reading))
        elif len(designs) > 1:
            reading.left_out.append(f"{_name(design)}: the whole ship, which has no hull points")
    if not reading.units:
        raise Refusal("no_hull", ship=_name(designs[0][0]))
    return reading


def _those_named(designs: list[Design], wanted: str, reading: Reading) -> list[Design]:
    by_name: dict[str, list[Design]] = {}
    for design in designs:
        by_name.setdefault(_name(design[0]), []).append(design)
    names = [listed.name for listed in find_several(wanted, by_name, "ship")]
    twins = (name for name in names if len(by_name[name]) > 1)
    reading.inferred.extend(f"{len(by_name[name])} ships are named {name}: this is the first" for name in twins)
    return [by_name[name][0] for name in names]


def _ship(design: dict[str, Any], fleet: str, reading: Reading) -> Ship:
    name = _name(design)
    if not text(design.get("name")):
        reading.inferred.append(f"the name {name}, as the file gives none")
    screens = [system for system in objects(design.get("systems")) if text(system.get("name")).lower() == "screen"]
    advanced = [bool(screen.get("advanced")) for screen in screens]
    if any(advanced) and not all(advanced):
        reading.inferred.append(f"{name}: its generators are of both types, and all count as advanced")
    systems, notes = systems_of(design)
    if unruled := named((system.name for system in systems if not system.has_a_rule), 40):
        notes.append(f"on the sheet, but the table's to rule on: {unruled}")
    reading.inferred.extend(f"{name}: {note}" for note in dict.fromkeys(notes))
    if dropped := named(_left_out(design, screens), 40):
        reading.left_out.append(f"{name}: {dropped}")
    rows = positive(dig(design, "hull", "rows"))
    if not rows:
        reading.inferred.append(f"{name}: {_USUAL_ROWS} hull rows, as the file gives none")
    ship = Ship(
        name=name,
        side=fleet or None,
        hull=whole(dig(design, "hull", "points")),
        rows=rows or _USUAL_ROWS,
        armor=_armor(design, reading),
        screen="advanced" if any(advanced) else "standard" if screens else "none",
        generators=sum(positive(screen.get("level")) or 1 for screen in screens),
        systems=systems,
    )
    ship.check_limits()
    return ship.but(full_parties=_parties(design, ship, reading))


def _parties(design: Part, ship: Ship, reading: Reading) -> int:
    """The damage control parties of its crew and those that are hired, or 0 if the file tells of neither."""
    hired = hired_parties(design)
    if mass := positive(design.get("mass")):
        return ceil(mass / (_MASS_A_CIVILIAN_PARTY if design.get("civilian") is True else _MASS_A_PARTY)) + hired
    if not hired:
        return 0
    parties = ship.parties + hired
    reading.inferred.append(f"{ship.name}: {parties} repair parties, going by its hull, as the file gives no mass")
    return parties


def _armor(design: dict[str, Any], reading: Reading) -> tuple[int, ...]:
    """The armor's layers, outermost first.

    A file lists them innermost first, as [standard, regenerative] pairs or, in old files, as plain numbers.
    """
    saved = design.get("armour")
    layers = [layer if isinstance(layer, list) else [layer] for layer in saved] if isinstance(saved, list) else []
    if any(positive(boxes) for layer in layers for boxes in layer[1:]):
        reading.inferred.append(f"{_name(design)}: regenerative armor counts as ordinary boxes")
    return tuple(filter(None, (sum(positive(boxes) or 0 for boxes in layer) for layer in reversed(layers))))


def _left_out(design: Part, screens: list[Part]) -> Iterator[str]:
    """The things in a design that would change a fight, but are not systems."""
    if stealth := positive(dig(design, "hull", "stealth")):
        yield f"level {stealth} stealth hull"
    if design.get("flawed"):
        yield "flawed design"
    if any(screen.get("area") for screen in screens):
        yield "its screen's cover for other ships"
    if objects(design.get("gunboatSquadrons")):
        yield "gunboat squadrons"
    if objects(design.get("invaders")):
        yield "enemy boarding parties"
