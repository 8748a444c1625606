"""A sheet lists Dodge and Move for every level of encumbrance. These functions find the level that applies."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.importers.documents import Reading, dig, named, number, objects, positive, text
from bot.importers.gcs.rows import POUNDS_IN, Node, Row, pounds
from bot.rules.values import limits
from bot.rules.values.model import decimal

_LEVELS = (("no", 1), ("light", 2), ("medium", 3), ("heavy", 6), ("extra-heavy", 10))  # up to this times Basic Lift


class Footwork(NamedTuple):
    """These are the two figures that a load lowers."""

    dodge: int | None
    move: int | None


def under_load(document: Node, unhurt: Footwork, reading: Reading) -> Footwork:
    """Give Dodge and Move for what is carried. An `unhurt` figure is used in place of the list, which may be halved."""
    dodges, moves = (
        [own] if own else _listed(document, key) for own, key in zip(unhurt, ("dodge", "move"), strict=True)
    )
    unloaded = Footwork(dodges[0], moves[0])
    level, why = _encumbrance(document, reading) if any(unloaded) else (0, "")
    if not level:
        return unloaded
    dodge = unloaded.dodge and (_at(level, dodges) or max(1, unloaded.dodge - level))
    move = unloaded.move and (_at(level, moves) or max(1, unloaded.move * (len(_LEVELS) - level) // len(_LEVELS)))
    pairs = zip(("Dodge", "Move"), (dodge, move), unloaded, strict=True)
    if lowered := ", and ".join(f"{name} {now}, not {was}" for name, now, was in pairs if now != was):
        reading.inferred.append(f"{lowered}: {why}")
    return Footwork(dodge, move)


def _listed(document: Node, key: str) -> list[int | None]:
    stated = dig(document, "calc", key)
    return [positive(each) for each in stated[: len(_LEVELS)]] if isinstance(stated, list) and stated else [None]


def _at(level: int, figures: Sequence[int | None]) -> int | None:
    return figures[level] if level < len(figures) else None


def _encumbrance(document: Node, reading: Reading) -> tuple[int, str]:
    """Give the level of encumbrance, from 0 to 4, and the reason for it in words."""
    usual_unit = text(dig(document, "settings", "default_weight_units")) or "lb"
    stated_lift = dig(document, "calc", "basic_lift")
    load = _load(document, usual_unit, reading)
    lift = pounds(stated_lift, usual_unit)
    if load <= 0:
        return 0, ""
    if lift is None:
        reading.left_out.append("encumbrance: the sheet gives no Basic Lift")
        return 0, ""
    level = sum(load > times * lift for _, times in _LEVELS[:-1])
    name, times = _LEVELS[level]
    unit = "kg" if text(stated_lift).endswith("g") else "lb"
    weight = f"{decimal(round(load / POUNDS_IN[unit], 2))} {unit}"
    beyond = "more than " if load > times * lift else ""
    return level, f"{weight} is {beyond}{name} encumbrance"


def _load(document: Node, usual_unit: str, reading: Reading) -> Fraction:
    """The weight of all that is carried, equipped or not. A computed weight includes quantity and contents."""
    load = Fraction(0)
    unweighed = []
    ahead = [(item, Fraction(1)) for item in objects(document.get("equipment"))]
    while ahead:
        item, containers = ahead.pop()
        computed = dig(item, "calc", "extended_weight")
        if computed is None:
            quantity = number(item.get("quantity"))
            count = containers if quantity is None else round(containers * max(quantity, Fraction(0)), 4)
            count = min(count, Fraction(limits.FIGURE.most))
            ahead += [(child, count) for child in objects(item.get("children"))]
            each = pounds(dig(item, "calc", "weight") or item.get("weight") or item.get("base_weight") or 0, usual_unit)
        else:
            count = containers
            each = pounds(computed, usual_unit)
        if each is None:
            unweighed.append(Row(item, "gear", in_use=True).name)
        load += count * (each or 0)
    if unweighed:
        reading.left_out.append(f"the weight of {named(unweighed)}, which cannot be read")
    return load
