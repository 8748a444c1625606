"""A GCS character of version 2 to 5 as a unit. A sheet stores what it computed, so few character rules are needed."""

import re
from fractions import Fraction
from math import floor
from typing import Any

from bot.importers.documents import ImportOptions, Reading, check_size, dig, named, number, positive, text, whole
from bot.importers.gcs.body import body_of, size_of
from bot.importers.gcs.defenses import defenses, protects
from bot.importers.gcs.encumbrance import Footwork, under_load
from bot.importers.gcs.injury_traits import traits_of
from bot.importers.gcs.rows import Node, Row, Sheet
from bot.importers.gcs.weapon_list import best_defence, weapons_of
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.injury import is_reeling
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal

VERSIONS = range(2, 6)
_SCREEN_SKILL = re.compile(r"shield|screen", re.IGNORECASE)


def is_sheet(document: Any) -> bool:
    if not isinstance(document, dict) or "version" not in document:
        return False
    return document.get("type") == "character" or bool({"profile", "attributes"} & document.keys())


def read(document: Node, file_name: str, options: ImportOptions) -> Reading:
    version = whole(document["version"])
    if version not in VERSIONS:
        raise Refusal("old_gcs" if version < VERSIONS[0] else "new_gcs", version=version)
    check_size(document)
    sheet = Sheet(document)
    reading = Reading([], [], [])
    name = _name(document, file_name, reading)
    hp, current_hp = _hit_points(sheet, reading)
    stated_speed = number(dig(sheet.attributes, "basic_speed", "calc", "value"))
    speed = stated_speed if stated_speed and stated_speed > 0 else None
    is_halved = bool(hp and is_reeling(hp, current_hp))
    unhurt = Footwork(
        dodge=_unhalved_dodge(document, speed, reading) if is_halved else None,
        move=positive(dig(sheet.attributes, "basic_move", "calc", "value")),
    )
    dodge, move = under_load(document, unhurt, reading)
    body = body_of(sheet.traits, reading)
    traits = traits_of(sheet.traits, reading)
    shield, armor = defenses(sheet, options, reading, living=body == "living")
    unit = GurpsUnit(
        name=name,
        hp=hp,
        current_hp=current_hp,
        speed=speed,
        dodge=dodge,
        move=move,
        parry=best_defence(sheet, "parry", reading),
        block=best_defence(sheet, "block", reading),
        shield=shield,
        armor=armor,
        body=body,
        traits=traits,
        ht=positive(dig(sheet.attributes, "ht", "calc", "value")),
        size=size_of(sheet),
        engineering=_screen_skill(sheet, "engineer"),
        electronics=_screen_skill(sheet, "electronics operation"),
        weapons=weapons_of(sheet, reading),
    )
    figures = {"HP": hp, "HT": unit.ht, "Basic Speed": speed, "Dodge": dodge}
    reading.left_out.extend(f"{what}: the sheet does not state it" for what, value in figures.items() if not value)
    if idle := named(row.name for row in sheet.rows if _is_missed(row)):
        reading.left_out.append(f"not in use on the sheet: {idle}")
    reading.units.append(unit)
    return reading


def _is_missed(row: Row) -> bool:
    """Whether a row has a weapon or protection that does not count, as it is not in use or its DR is switched off."""
    return row.has_dr_switched_off if row.in_use else bool(row.weapons) or protects(row)


def _name(document: Node, file_name: str, reading: Reading) -> str:
    stated = dig(document, "profile", "name")
    if not text(stated):
        reading.inferred.append("the name, from the file's")
        return text(file_name) or "Character"
    if text(stated, 2 * limits.NAME.most) != text(stated):
        reading.inferred.append(f"the name, cut to {limits.NAME.most} characters")
    return text(stated)


def _hit_points(sheet: Sheet, reading: Reading) -> tuple[int | None, int]:
    """The full HP and the current HP."""
    hp = positive(dig(sheet.attributes, "hp", "calc", "value"))
    if not hp:
        return None, 0
    stated = number(dig(sheet.attributes, "hp", "calc", "current"))
    current = hp - whole(dig(sheet.attributes, "hp", "damage")) if stated is None else int(stated)
    if current < hp:
        reading.inferred.append(f"{current} of its {hp} HP, as the sheet was saved")
    elif current > hp:
        reading.left_out.append(f"{current - hp} HP above its full {hp}")
    return hp, min(current, hp)


def _unhalved_dodge(document: Node, speed: Fraction | None, reading: Reading) -> int | None:
    """The unhurt Dodge of a reeling character, if the sheet has halved it. Otherwise the rules would halve it twice.

    An unhurt Dodge is at least Basic Speed + 3, so a lower one has been halved.
    """
    dodges = dig(document, "calc", "dodge")
    halved = whole(dodges[0]) if isinstance(dodges, list) and dodges else 0
    if not (speed and 0 < halved < int(speed) + 3):
        return None
    dodge = max(int(speed) + 3, floor(2 * halved - 2 - speed % 1) + 1)  # the least that rounds up to it
    reading.inferred.append(f"Dodge {dodge}, which the sheet has halved to {halved} for its wounds")
    return dodge


def _screen_skill(sheet: Sheet, name: str) -> int | None:
    levels = (
        positive(dig(skill.node, "calc", "level"))
        for skill in sheet.skills
        if skill.name.lower().startswith(name) and _SCREEN_SKILL.search(skill.filled(skill.node.get("specialization")))
    )
    return max(filter(None, levels), default=None)
