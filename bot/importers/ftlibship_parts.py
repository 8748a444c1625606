"""The parts of an ftLibShip design in players' words, and which of them would change a fight."""

import re
from collections.abc import Iterator
from typing import Any

from bot.importers.reading import dig, objects, positive, text

# Any other key reads well once it is split at its capitals, as stealthField does.
_NAMES = {
    "adfc": "area defense fire control",
    "ads": "area defense system",
    "amt": "antimatter missile",
    "antimattermissile": "antimatter missile",
    "cloakdevice": "cloaking device",
    "cloakfield": "cloaking field",
    "damagecontrol": "extra damage control party",
    "ecm": "ECM",
    "emp": "EMP projector",
    "flawed": "flawed design",
    "fusion": "fusion array",
    "gatling": "gatling battery",
    "gravitic": "gravitic gun",
    "kgun": "k-gun",
    "meson": "meson projector",
    "missile": "heavy missile",
    "mkp": "multiple kinetic penetrator",
    "needle": "needle beam",
    "particle": "twin particle array",
    "pbl": "plasma bolt launcher",
    "pds": "point defense system",
    "reflex": "reflex field",
    "salvo": "salvo missile rack",
    "salvolauncher": "salvo missile launcher",
    "shroud": "vapor shroud",
    "spinalnova": "nova cannon",
    "spinalplasma": "spinal plasma mount",
    "spinalsingularity": "spinal singularity projector",
    "spinalwave": "wave gun",
    "submunition": "submunition pack",
    "suicide": "antimatter suicide charge",
    "torpedopulse": "pulse torpedo",
    "transporter": "transporter beam",
}
_MODIFIERS = {"none": "", "er": "long-range", "long": "long-range", "short": "short-range", "twostage": "two-stage"}
# These move the ship, or only serve something that is named in its own right. A system that is new to us is named.
_UNREMARKABLE = {"drive", "ftl", "bay", "hangar", "launchtube", "magazine", "boardingtorpedomagazine", "turret"}


def in_words(part: dict[str, Any]) -> str:
    key, modifier, rating = text(part.get("name")), text(part.get("modifier")), positive(part.get("class"))
    words = (
        *(flag for flag in ("advanced", "area", "heavy") if part.get(flag) is True),
        _MODIFIERS.get(modifier.lower(), _spaced(modifier)),
        f"class {rating}" if rating else "",
        _NAMES.get(key.lower()) or _spaced(key) or "unnamed system",
    )
    return " ".join(filter(None, words))


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).lower()


def without_rules(design: dict[str, Any]) -> Iterator[str]:
    """All but its guns."""
    if stealth := positive(dig(design, "hull", "stealth")):
        yield f"level {stealth} stealth hull"
    if design.get("flawed"):
        yield _NAMES["flawed"]
    for system in (*objects(design.get("systems")), *objects(design.get("extras"))):
        key = text(system.get("name")).lower()
        if key == "screen":
            if system.get("area"):
                yield "its screen's cover for other ships"
        elif key not in _UNREMARKABLE and (key != "firecontrol" or system.get("advanced")):
            yield in_words(system)
    yield from map(in_words, objects(design.get("ordnance")))
    groups = {"fighters": "fighter group", "gunboatSquadrons": "gunboat squadron", "invaders": "enemy boarding party"}
    for key, group in groups.items():
        yield from (group for _ in objects(design.get(key)))
