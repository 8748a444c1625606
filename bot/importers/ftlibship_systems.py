"""The systems of an ftLibShip design, in the order of a sheet: its weapons, the heaviest first, and then the rest."""

import re
from collections import deque
from typing import Any

from bot.importers.documents import number, objects, positive, text, whole
from bot.rules.thrust.arcs import ARCS, clockwise, write_arcs
from bot.rules.thrust.systems import A_GROUP, System
from bot.rules.thrust.weapons import MOUNTS, Gun
from bot.rules.values import limits

Part = dict[str, Any]

_GUNS = {
    "beam": "beam",
    "graser": "graser",
    "kgun": "k-gun",
    "missile": "heavy missile",
    "mkp": "mkp",
    "needle": "needle",
    "pbl": "plasma bolt",
    "pds": "pds",
    "pulser": "pulser",
    "salvo": "salvo rack",
    "salvolauncher": "salvo launcher",
    "scattergun": "scattergun",
    "submunition": "submunitions",
    "torpedopulse": "torpedo",
}
_OTHERS = {
    "magazine": "magazine",
    "firecontrol": "fire control",
    "adfc": "adfc",
    "drive": "drive",
    "ftl": "ftl",
    "hangar": "hangar",
}
_ORDER = [*MOUNTS, *_OTHERS.values()]
_HIRED_PARTY = "damagecontrol"
_USUAL_LOADS = 2  # as the ship builder has it
# Any other key reads well once it is split at its capitals, as stealthField does.
_NAMES = {
    "ads": "area defense system",
    "amt": "antimatter missile",
    "antimattermissile": "antimatter missile",
    "cloakdevice": "cloaking device",
    "cloakfield": "cloaking field",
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


def systems_of(design: Part) -> tuple[tuple[System, ...], list[str]]:
    """A design's systems, and notes of what was assumed about them."""
    parts = [part for part in _parts_of(design) if _key(part) not in {"screen", _HIRED_PARTY}]
    limits.SYSTEMS.check(len(parts))
    reader = _Reader(design, parts)
    systems = [reader.system(part) for part in parts]
    return tuple(sorted(systems, key=_place)), [*reader.notes, *reader.notes_on_fighters()]


def hired_parties(design: Part) -> int:
    return sum(_key(part) == _HIRED_PARTY for part in _parts_of(design))


def _parts_of(design: Part) -> list[Part]:
    return [part for key in ("weapons", "ordnance", "systems", "extras") for part in objects(design.get(key))]


def _key(part: Part) -> str:
    return text(part.get("name")).lower()


def _place(system: System) -> tuple[int, int, str, str]:
    """The key by which systems are sorted on a sheet."""
    kind = system.gun.kind if system.gun else system.kind
    rating = system.gun.rating if system.gun else 0
    return _ORDER.index(kind) if kind in _ORDER else len(_ORDER), -rating, system.name, system.arcs


class _Reader:
    """Turns parts into systems, following the ids by which a launcher names its magazine and a turret its guns."""

    def __init__(self, design: Part, parts: list[Part]) -> None:
        self.notes: list[str] = []
        magazines = [text(part.get("id")) for part in parts if _key(part) == "magazine"]
        self._feeds = {magazine: feed for feed, magazine in enumerate(magazines, 1) if magazine}
        self._has_magazines = bool(magazines)
        turrets = (part for part in parts if _key(part) == "turret" and isinstance(part.get("weapons"), list))
        self._turrets = {text(gun): turret for turret in turrets for gun in turret["weapons"] if text(gun)}
        self._groups = objects(design.get("fighters"))
        self._not_aboard = deque(self._groups)
        if text(design.get("orientation")).lower() == "beta":
            self.notes.append("its arcs are in the beta orientation, and count as the usual ones")

    def system(self, part: Part) -> System:
        if gun := self._gun(part):
            feed = self._feed(part) if gun.kind == "salvo launcher" else 0
            return System(name=str(gun), arcs=self._arcs(part), feed=feed)
        kind = _OTHERS.get(_key(part))
        if kind is None:
            return System(name=text(_in_words(part)), arcs=self._arcs(part))
        return System(name=f"advanced {kind}" if part.get("advanced") is True else kind, **self._figures(kind, part))

    def _figures(self, kind: str, part: Part) -> dict[str, Any]:
        if kind == "drive":
            if "thrust" not in part:
                self.notes.append("a drive with no thrust counts as drive 0")
            return {"size": positive(part.get("thrust")) or 0}
        if kind == "magazine":
            self._note_a_variant(part, "magazine")
            capacity = positive(part.get("capacity"))
            if not capacity:
                self.notes.append(f"a magazine with no capacity has {_USUAL_LOADS} loads")
            return {"size": capacity or _USUAL_LOADS, "feed": self._feeds.get(text(part.get("id")), 0)}
        if kind == "hangar":
            if part.get("isRack") is True:
                self.notes.append("a fighter rack counts as a hangar")
            return dict.fromkeys(("size", "fighters"), self._next_group())
        return {}

    def _next_group(self) -> int:
        """Take the next group aboard, and give its number of fighters."""
        if not self._not_aboard:
            self.notes.append("a hangar with no fighters in the file is empty")
            return 0
        stated = self._not_aboard.popleft().get("number", A_GROUP)
        if number(stated) in range(A_GROUP + 1):
            return whole(stated)
        self.notes.append(f"a group of {text(stated) or 'an unreadable number of'} fighters counts as {A_GROUP}")
        return A_GROUP

    def _gun(self, part: Part) -> Gun | None:
        kind = "megabattery" if _key(part) == "graser" and part.get("heavy") else _GUNS.get(_key(part))
        if kind is None:
            return None
        if kind == "pulser":
            return self._pulser(text(part.get("range")).lower())
        stated = positive(part.get("class"))
        top = MOUNTS[kind].ratings or 1
        if top > 1 and (stated or 1) > top:
            return None
        variant = f"{text(part.get('modifier')).lower()}-range {kind}"
        gun = Gun(variant if variant in MOUNTS else kind, min(stated or 1, top))
        if top > 1 and not stated:
            self.notes.append(f"a {kind} with no class counts as {gun}")
        if variant not in MOUNTS:
            self._note_a_variant(part, gun, is_one=(stated or 1) > top or bool(part.get("highIntensity")))
        return gun

    def _note_a_variant(self, part: Part, counts_as: object, *, is_one: bool = False) -> None:
        if is_one or text(part.get("modifier")) not in {"", "none"}:
            self.notes.append(f"{_in_words(part)} counts as an ordinary {counts_as}")

    def _pulser(self, reach: str) -> Gun:
        settings = ("short", "medium", "long")
        if reach not in settings:
            self.notes.append("a pulser with no range counts as pulser M")
        return Gun("pulser", settings.index(reach if reach in settings else "medium") + 1)

    def _feed(self, launcher: Part) -> int:
        feed = self._feeds.get(text(launcher.get("magazine")), 0)
        if not feed:
            fate = "draws on any" if self._has_magazines else "has no loads"
            self.notes.append(f"a salvo launcher with no magazine of its own {fate}")
        return feed

    def _arcs(self, part: Part) -> str:
        mount = self._turrets.get(text(part.get("id")), part)
        if mount is not part:
            self.notes.append("a gun in a turret has the turret's arcs")
        first = text(mount.get("leftArc") or mount.get("arc")).upper()
        how_many = whole(mount.get("numArcs"))
        if how_many >= len(ARCS) or not (first or how_many):
            return ""
        if first not in ARCS:
            self.notes.append(f"{_in_words(part)} bears all round, as its first arc cannot be read")
            return ""
        if how_many < 1 and "leftArc" in mount:
            how_many = 3 if _key(part) in {"missile", "salvo", "salvolauncher", "submunition"} else 1
            self.notes.append(f"{_in_words(part)} has no number of arcs, and is given {how_many}")
        return write_arcs(clockwise(first, max(1, how_many)))

    def notes_on_fighters(self) -> list[str]:
        notes = [f"fighter groups with no hangar are left out: {len(self._not_aboard)}"] if self._not_aboard else []
        for group in self._groups:
            mods = group.get("mods") if isinstance(group.get("mods"), list) else []
            stated = (group.get("skill"), *(mods or ()), group.get("type"))
            words = [_in_words({"name": word}) for word in stated if text(word)]
            if special := " ".join(word for word in words if word != "standard"):
                notes.append(f"{special} fighters count as standard")
        return notes


def _in_words(part: Part) -> str:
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
