"""GCS character sheets, versions 2 to 5. A sheet stores what it computed, so we need no character rules."""

import re
from collections.abc import Iterator
from typing import Any

from bot.importers.gcs_defenses import defenses
from bot.importers.gcs_tree import Node, active, carried, title, walk
from bot.importers.reading import ImportOptions, Reading, dig, number, objects, positive, text, whole
from bot.rules import limits
from bot.rules.gurps.notation import read_damage
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.identity import Weapon
from bot.rules.parsing import unused
from bot.rules.refusal import Refusal

VERSIONS = range(2, 6)
_SCREEN_SKILL = re.compile(r"shield|screen", re.IGNORECASE)
_MOST_WEAPONS_READ = 500


def is_sheet(document: Any) -> bool:
    if not isinstance(document, dict) or "version" not in document:
        return False
    return document.get("type") == "character" or bool({"profile", "attributes"} & document.keys())


def read(sheet: Node, file_name: str, options: ImportOptions) -> Reading:
    version = whole(sheet["version"])
    if version not in VERSIONS:
        raise Refusal("old_gcs" if version < VERSIONS[0] else "new_gcs", version=version)
    reading = Reading([], [], [])
    name = text(dig(sheet, "profile", "name"))
    if not name:
        name = text(file_name) or "Character"
        reading.inferred.append("the name, from the file's")
    attributes = {text(node.get("attr_id")): dig(node, "calc", "value") for node in objects(sheet.get("attributes"))}
    dodges, speed = dig(sheet, "calc", "dodge"), number(attributes.get("basic_speed"))
    figures = {
        "HP": positive(attributes.get("hp")),
        "Basic Speed": speed if speed and speed > 0 else None,
        "Dodge": positive(dodges[0]) if isinstance(dodges, list) and dodges else None,
    }
    reading.left_out.extend(f"{what}: the sheet does not state it" for what, value in figures.items() if not value)
    shield, armor = defenses(sheet, options, reading)
    unit = GurpsUnit(
        name=name,
        hp=figures["HP"],
        speed=figures["Basic Speed"],
        dodge=figures["Dodge"],
        shield=shield,
        armor=armor,
        body="living",
        engineering=_screen_skill(sheet, "engineer"),
        electronics=_screen_skill(sheet, "electronics operation"),
        weapons=_weapons(sheet, reading),
    )
    reading.units.append(unit)
    return reading


def _screen_skill(sheet: Node, name: str) -> int | None:
    levels = (
        positive(dig(skill, "calc", "level"))
        for skill in walk(sheet.get("skills"))
        if title(skill).lower().startswith(name) and _SCREEN_SKILL.search(text(skill.get("specialization")))
    )
    return max(filter(None, levels), default=None)


def _listed_weapons(sheet: Node) -> Iterator[tuple[str, Node]]:
    for node in (*carried(sheet), *walk(sheet.get("skills"), active), *walk(sheet.get("spells"), active)):
        for weapon in objects(node.get("weapons")):
            if not weapon.get("hide"):
                usage = text(weapon.get("usage"), 24)
                item = title(node)[: limits.NAME.most - (len(usage) + 3 if usage else 0)].strip()
                yield f"{item} ({usage})" if item and usage else item or usage or "Weapon", weapon


def _weapons(sheet: Node, reading: Reading) -> tuple[Weapon, ...]:
    weapons: list[Weapon] = []
    for name, listed in list(_listed_weapons(sheet))[:_MOST_WEAPONS_READ]:
        typed = text(dig(listed, "calc", "damage"), 2 * limits.DAMAGE_TEXT.most)
        try:
            damage = read_damage(typed)
        except Refusal:
            reading.left_out.append(f"{name}: no rule for {typed[:40]}" if typed else f"{name}: no damage given")
            continue
        shots = _shots(text(listed.get("rate_of_fire")))
        most = min(limits.HITS.most, limits.DICE_A_COMMAND.most // max(1, damage.dice))
        if shots > most:
            reading.inferred.append(f"{name}: {most} shots, the most that one attack takes, for its {shots}")
        weapon = Weapon(
            name=name,
            damage=str(damage),
            skill=positive(dig(listed, "calc", "level")),
            shots=min(shots, most),
            recoil=_first_figure(text(listed.get("recoil"))),
        )
        if weapon in weapons:
            continue
        if len(weapons) < limits.WEAPONS.most:
            weapons.append(weapon.but(name=unused(name, [other.name for other in weapons])))
        else:
            reading.left_out.append(f"{name}: past the limit of {limits.WEAPONS.most} weapons")
    return tuple(weapons)


def _first_figure(typed: str) -> int:
    figure = re.match(r"\d{1,9}", typed.replace(",", ""))
    return max(1, int(figure[0])) if figure else 1


def _shots(rate_of_fire: str) -> int:
    """The first mode of fire. 3x9 is three shells of nine pellets, each of which can hit."""
    shells, _, pellets = rate_of_fire.lower().replace("×", "x").replace(" ", "").split("/")[0].partition("x")
    return _first_figure(shells) * _first_figure(pellets)
