"""Dodge under a load. A sheet lists it for every level of encumbrance, but does not say which level applies."""

from fractions import Fraction

from bot.importers.documents import Reading, dig, named, number, objects, positive, text
from bot.importers.gcs.rows import POUNDS_IN, Node, Row, pounds
from bot.rules.values import limits
from bot.rules.values.model import decimal

_LEVELS = (("no", 1), ("light", 2), ("medium", 3), ("heavy", 6), ("extra-heavy", 10))  # up to this times Basic Lift


def dodge_under_load(document: Node, unhurt: int | None, reading: Reading) -> int | None:
    """The Dodge for what is carried. `unhurt` stands in for the sheet's figures where those are halved for wounds."""
    dodges = [unhurt] if unhurt else dig(document, "calc", "dodge")
    unloaded = positive(dodges[0]) if isinstance(dodges, list) and dodges else None
    if not unloaded:
        return None
    usual_unit = text(dig(document, "settings", "default_weight_units")) or "lb"
    stated_lift = dig(document, "calc", "basic_lift")
    load = _load(document, usual_unit, reading)
    lift = pounds(stated_lift, usual_unit)
    if load <= 0:
        return unloaded
    if lift is None:
        reading.left_out.append("encumbrance: the sheet gives no Basic Lift")
        return unloaded
    level = sum(load > times * lift for _, times in _LEVELS[:-1])
    if not level:
        return unloaded
    dodge = positive(dodges[level] if level < len(dodges) else None) or max(1, unloaded - level)
    name, times = _LEVELS[level]
    unit = "kg" if text(stated_lift).endswith("g") else "lb"
    weight = f"{decimal(round(load / POUNDS_IN[unit], 2))} {unit}"
    beyond = "more than " if load > times * lift else ""
    reading.inferred.append(f"Dodge {dodge}, not {unloaded}: {weight} is {beyond}{name} encumbrance")
    return dodge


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
