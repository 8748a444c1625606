"""The parts of an ftLibShip design in players' words, and what of it has no place on a sheet."""

import re
from collections.abc import Iterator
from typing import Any

from bot.importers.documents import dig, objects, positive, text

# Any other key reads well once it is split at its capitals, as stealthField does.
_NAMES = {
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
_BAYS = {"cargo": "cargo hold", "passenger": "passenger berth", "troop": "troop berth"}


def in_words(part: dict[str, Any]) -> str:
    key = text(part.get("name"))
    modifier = text(part.get("modifier"))
    rating = positive(part.get("class"))
    if key.lower() == "bay":
        return _BAYS.get(text(part.get("type")).lower(), f"{_spaced(text(part.get('type')))} bay".strip())
    words = (
        *(_spaced(flag) for flag in ("advanced", "area", "heavy", "highIntensity") if part.get(flag) is True),
        _MODIFIERS.get(modifier.lower(), _spaced(modifier)),
        f"class {rating}" if rating else "",
        _NAMES.get(key.lower()) or _spaced(key) or "unnamed system",
    )
    return " ".join(filter(None, words))


def _spaced(key: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", key).lower()


def left_out(design: dict[str, Any]) -> Iterator[str]:
    """The things in a design that would change a fight, but are not systems."""
    if stealth := positive(dig(design, "hull", "stealth")):
        yield f"level {stealth} stealth hull"
    if design.get("flawed"):
        yield _NAMES["flawed"]
    if any(text(each.get("name")).lower() == "screen" and each.get("area") for each in objects(design.get("systems"))):
        yield "its screen's cover for other ships"
    for key, group in {"gunboatSquadrons": "gunboat squadrons", "invaders": "enemy boarding parties"}.items():
        if objects(design.get(key)):
            yield group
