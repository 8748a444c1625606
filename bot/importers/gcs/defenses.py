"""A GCS character's force screen and torso armor."""

import re
from collections import Counter
from typing import Any, NamedTuple

from bot.importers.gcs_tree import Node, active, equipped, title, traits, walk
from bot.importers.reading import ImportOptions, Reading, dig, number, objects, text, whole
from bot.rules.gurps.armor import Armor, Family
from bot.rules.gurps.shields import KINDS, AnyShield
from bot.rules.refusal import Refusal, refuse_options

DEFAULT_KIND = "semi-ablative"  # what GURPS itself makes of a force screen

_SCREEN = re.compile(r"force[ -]?(screen|field)", re.IGNORECASE)
_STATED_DR = re.compile(r"\bDR:? ?(\d{1,3}(?:,\d{3})+|\d{1,12})", re.IGNORECASE)
_FAMILIES: dict[str, Family] = {
    "cr": "cr", "crushing": "cr", "cut": "cut", "cutting": "cut", "imp": "imp", "impaling": "imp",
    "pi": "pi", "piercing": "pi", "burn": "burn", "burning": "burn", "cor": "cor", "corrosion": "cor",
    "tox": "tox", "toxic": "tox", "fat": "fat", "fatigue": "fat",
}  # fmt: skip


class Screen(NamedTuple):
    source: str
    dr: int
    in_torso: Counter[str]  # what its features add to the torso's total, by what they protect against


def defenses(sheet: Node, options: ImportOptions, reading: Reading) -> tuple[AnyShield, Armor]:
    screens = sorted(_screens(sheet), key=lambda screen: -screen.dr)
    found = screens[0] if screens else None
    dr = options.dr or (found.dr if found else None)
    kind = options.kind or (DEFAULT_KIND if dr else "unshielded")
    shielded = "dr" in KINDS[kind].editable
    if not shielded:
        refuse_options(f"the kind is {kind}", dr=options.dr)
    elif not dr:
        raise Refusal("dr_needed", kind=kind)

    torso = _torso_dr(sheet, reading)
    if found and shielded:
        torso.subtract(found.in_torso)
        moved = ", taken out of the torso's armor" if found.in_torso else ""
        reading.inferred.append(f"a DR {found.dr} force screen, from {found.source}{moved}")
    if shielded and not options.kind:
        reading.inferred.append(f"the kind, {kind}; the kind option picks another")
    for screen in screens[1:] if shielded else screens:
        fate = "stays in the armor" if screen.in_torso else "is not counted"
        reading.left_out.append(f"{screen.source}: its DR {screen.dr} force screen {fate}")
    return KINDS[kind].model_validate({"dr": dr} if shielded else {}), _armor(torso, reading)


def _screens(sheet: Node) -> list[Screen]:
    screens = []
    for node, is_trait in (*((trait, True) for trait in traits(sheet)), *((item, False) for item in equipped(sheet))):
        modifiers = list(walk(node.get("modifiers"), active))
        notes = text(node.get("local_notes") or node.get("notes"), 1_000)
        is_dr = is_trait and title(node).lower().startswith("damage resistance")
        added = _added_to_torso(node, modifiers)
        labelled = _SCREEN.search(" ".join([title(node), *map(title, modifiers if is_dr or added else ())]))
        dr = 0
        if labelled or (is_dr and _SCREEN.search(notes)):
            dr = added["all"] or (whole(node.get("levels")) if is_dr else 0) or _stated_dr(f"{title(node)} {notes}")
        elif not is_trait:
            # Only a DR in the same sentence: armor's notes may speak of screens that it is no part of.
            dr = max((_stated_dr(part) for part in re.split(r"[.;]", notes) if _SCREEN.search(part)), default=0)
            added = added if added["all"] == dr else Counter()
        if dr > 0:
            screens.append(Screen(title(node), dr, added))
    return screens


def _stated_dr(words: str) -> int:
    stated = _STATED_DR.search(words)
    return whole(stated[1].replace(",", "")) if stated else 0


def _added_to_torso(node: Node, modifiers: list[Node]) -> Counter[str]:
    added: Counter[str] = Counter()
    for owner in (node, *modifiers):
        levels = number(dig(owner, "calc", "current_level") or owner.get("levels") or node.get("levels")) or 0
        for feature in objects(owner.get("features")):
            places = feature.get("locations") or [feature.get("location")]
            if (
                feature.get("type") == "dr_bonus"
                and isinstance(places, list)
                and ("torso" in places or "all" in places)
            ):
                amount = (number(feature.get("amount")) or 0) * (levels if feature.get("per_level") else 1)
                added[text(feature.get("specialization")).lower() or "all"] += int(amount)
    return added


def _torso_dr(sheet: Node, reading: Reading) -> Counter[str]:
    body = dig(sheet, "settings", "body_type") or dig(sheet, "settings", "hit_locations")
    torso = next((place for place in objects(dig(body, "locations")) if place.get("id") == "torso"), None)
    dr: Any = dig(torso, "calc", "dr")
    if dr is None:
        reading.left_out.append("armor: the sheet gives no torso DR")
    by_type = dr if isinstance(dr, dict) else {"all": dr}
    return Counter({text(against).lower(): whole(amount) for against, amount in by_type.items()})


def _armor(torso: Counter[str], reading: Reading) -> Armor:
    """Every other key adds to `all`."""
    base = torso.pop("all", 0)
    extra: Counter[Family] = Counter()
    for against, amount in torso.items():
        families = [_FAMILIES.get(word) for word in re.split(r"\s*(?:[,/&]|\band\b)\s*", against)]
        if amount and not all(families):
            reading.left_out.append(f"armor's {amount:+} against {against}: no rule for it")
        else:
            extra.update(dict.fromkeys(filter(None, families), amount))
    return Armor(dr=max(0, base), against={family: max(0, base + more) for family, more in extra.items() if more})
