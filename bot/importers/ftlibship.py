"""Full Thrust ships and fleets, in ftLibShip's JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from bot.importers.ftlibship_parts import in_words, without_rules
from bot.importers.reading import Reading, check_size, dig, named, objects, positive, text, whole
from bot.rules import limits
from bot.rules.identity import Weapon
from bot.rules.parsing import find
from bot.rules.refusal import Refusal
from bot.rules.thrust.salvo import write_salvo
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import MOUNTS, Gun

Design = tuple[dict[str, Any], str]  # a ship, and the name of its fleet

_ARCS = 6
_USUAL_ROWS = 4
_GUNS = {
    "beam": "beam",
    "kgun": "k-gun",
    "torpedopulse": "torpedo",
    "submunition": "submunitions",
    "needle": "needle",
    "pds": "pds",
}


def ships_in(document: Any) -> list[Design]:
    """From one ship, a fleet, or a list of either."""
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
        name = find(wanted, dict.fromkeys(_name(design) for design, _ in designs[:5_000]), "ship")
        designs = [(design, fleet) for design, fleet in designs if _name(design) == name]
        if len(designs) > 1:
            reading.inferred.append(f"{len(designs)} ships are named {name}: this is the first")
        designs = designs[:1]
    limits.UNITS.check(len(designs))
    check_size([design for design, _ in designs])
    for design, fleet in designs:
        if positive(dig(design, "hull", "points")):
            reading.units.append(_ship(design, fleet, reading))
        elif len(designs) > 1:
            reading.left_out.append(f"{_name(design)}: the whole ship, which has no hull points")
    if not reading.units:
        raise Refusal("no_hull", ship=_name(designs[0][0]))
    reading.left_out.extend(_limits_on_firing(designs))
    return reading


def _limits_on_firing(designs: list[Design]) -> Iterator[str]:
    """Said once for the file, since nearly every ship has them."""
    guns = [gun for design, _ in designs for gun in objects(design.get("weapons")) if _kind(gun)]
    if any(0 < whole(gun.get("numArcs")) < _ARCS for gun in guns):
        yield "firing arcs: every gun can fire at any target"
    if any(_kind(gun) == "submunitions" for gun in guns):
        yield "ammunition: a submunition pack is not used up"


def _kind(weapon: dict[str, Any]) -> str | None:
    return _GUNS.get(text(weapon.get("name")).lower())


def _ship(design: dict[str, Any], fleet: str, reading: Reading) -> Ship:
    name = _name(design)
    if not text(design.get("name")):
        reading.inferred.append(f"the name {name}, as the file gives none")
    screens = [system for system in objects(design.get("systems")) if text(system.get("name")).lower() == "screen"]
    advanced = [bool(screen.get("advanced")) for screen in screens]
    if any(advanced) and not all(advanced):
        reading.inferred.append(f"{name}: its generators are of both types, and all count as advanced")
    weapons, unknown = _weapons(design, reading)
    if dropped := Counter([*without_rules(design), *unknown]):
        listed = (f"{count}x {what}" if count > 1 else what for what, count in dropped.items())
        reading.left_out.append(f"{name}: {named(listed, 40)}")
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
        weapons=weapons,
    )
    ship.check_limits()
    return ship


def _armor(design: dict[str, Any], reading: Reading) -> tuple[int, ...]:
    """The file lists [standard, regenerative] pairs innermost first; old files list plain numbers."""
    saved = design.get("armour")
    layers = [layer if isinstance(layer, list) else [layer] for layer in saved] if isinstance(saved, list) else []
    if any(positive(boxes) for layer in layers for boxes in layer[1:]):
        reading.inferred.append(f"{_name(design)}: regenerative armor counts as ordinary boxes")
    return tuple(filter(None, (sum(positive(boxes) or 0 for boxes in layer) for layer in reversed(layers))))


def _weapons(design: dict[str, Any], reading: Reading) -> tuple[tuple[Weapon, ...], list[str]]:
    """Like guns are saved together, as the salvo that they fire. Those that we have no rule for come second."""
    guns: Counter[Gun] = Counter()
    unknown = []
    for weapon in objects(design.get("weapons")):
        kind, stated = _kind(weapon), positive(weapon.get("class"))
        rating, top = stated or 1, MOUNTS[kind].ratings if kind else None
        if not kind or not top or (top > 1 and rating > top):
            unknown.append(in_words(weapon))
            continue
        gun = Gun(kind, min(rating, top))
        guns[gun] += 1
        if text(weapon.get("modifier")) not in {"", "none"} or rating > top:
            reading.inferred.append(f"{_name(design)}: {in_words(weapon)} counts as an ordinary {gun}")
        if top > 1 and not stated:
            reading.inferred.append(f"{_name(design)}: a {kind} with no class counts as {gun}")
    limits.HITS.check(max(guns.values(), default=0))
    return tuple(Weapon(name=str(gun), damage=write_salvo([gun] * count)) for gun, count in guns.items()), unknown
