"""Reading and writing salvos such as `2x beam 3, torpedo`."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from bot.rules.thrust import point_defence
from bot.rules.thrust.damage import Engagement
from bot.rules.thrust.weapons import GUN_KINDS, MOUNTS, Gun
from bot.rules.values import limits
from bot.rules.values.figures import read_figure
from bot.rules.values.names import PLAIN, tidy
from bot.rules.values.refusal import Refusal

Salvo = tuple[Gun, ...]

_TORPEDO = r"(?:pulse )?torp(?:edo(?:e?s)?|s)?"
_K_GUN = r"k ?guns?"
_SHORT = r"(?:short(?: range)?|sr) "
_LONG = r"(?:long(?: range)?|lr) "
_SPELLINGS = {
    "advanced-battery": r"adv(?:anced)?\.? ?batter(?:y|ies)",
    "megabattery": r"mega ?batter(?:y|ies)|heavy grasers?",
    "graser": r"grasers?",
    "pulser": r"pulsers?",
    "needle": r"needles?(?: beams?)?",
    "beam": r"beams?(?: batter(?:y|ies))?|(?:main )?batter(?:y|ies)",
    "fighters": r"fighters?",
    "submunitions": r"sub ?munitions?(?: packs?)?|smp",
    "torpedo": _TORPEDO,
    "short-range torpedo": _SHORT + _TORPEDO,
    "long-range torpedo": _LONG + _TORPEDO,
    "missile": r"missiles?",
    "railgun": r"rail ?guns?",
    "k-gun": _K_GUN,
    "short-range k-gun": _SHORT + _K_GUN,
    "long-range k-gun": _LONG + _K_GUN,
    "mkp": r"mkps?|multiple kinetic penetrators?",
    "scattergun": r"scatter ?guns?",
    "salvo launcher": r"salvo (?:missile )?launchers?|smls?",
    "salvo rack": r"salvo (?:missile )?racks?|smrs?|salvos?(?: missiles?)?",
    "heavy missile": r"heavy missiles?",
    "plasma bolt": r"plasma bolts?(?: launchers?)?|pbls?",
    "pds": r"pds|point defen[cs]e(?: systems?)?",
}
_FORMS = {
    kind: re.compile(
        rf"(?:(?P<count>\d+) ?x? ?)?(?:class ?(?P<class>\d+) )?(?:{spelling})"
        r"(?: ?(?:class ?)?(?P<rating>\d+|[lmcs]|short|medium|long))?(?: ?x ?(?P<times>\d+))?"
    )
    for kind, spelling in _SPELLINGS.items()
}
_ANY_WEAPON = re.compile(rf"(?:\d+ ?x? ?)?(?:class ?\d+ )?(?:{'|'.join(_SPELLINGS.values())})(?![a-z])")
_RANGE_LAST = re.compile(rf"((?:class ?\d+ )?(?:{_TORPEDO}|{_K_GUN})(?: ?\d+)?) \(?((?:short|long)(?: range)?)\)?")
_NEVER_STOOD_IN_FOR = {
    *("beam", "advanced-battery", "megabattery", "fighters", "submunitions", "torpedo"),
    *("missile", "railgun", "k-gun", "needle", "pds", "flat"),
}
_SHAPE_OF_A_GUN = re.compile(r"(\d+ ?x ?)?[a-z ]+\d*")


def _parts(typed: str) -> list[str]:
    text = tidy(typed.lower()).translate(PLAIN).strip("`\"'.!? ").replace("×", "x").replace("*", "x")
    text = _RANGE_LAST.sub(r"\2 \1", re.sub(r"(?<=[a-z])[-_](?=\w)", " ", text))
    return [part.strip() for part in re.split(r"[,;+&]|\band\b", text) if part.strip()]


@lru_cache(maxsize=512)
def names_a_weapon(typed: str) -> bool:
    """Whether the text begins with a Full Thrust weapon. After a count, as in `2x beem 3`, a misspelt one will do.

    Otherwise it must be spelt right, since `Laser` and `Beam rifle` are more likely the names of saved weapons.
    """
    first = next(iter(_parts(typed[: limits.DAMAGE_TEXT.most])), "")
    if first[:1].isdecimal():
        return bool(_ANY_WEAPON.match(first) or (_SHAPE_OF_A_GUN.fullmatch(first) and _nearest(first)))
    has_a_class = re.match(rf"{_ANY_WEAPON.pattern} ?\d", first)
    return bool(has_a_class or any(form.fullmatch(first) for form in _FORMS.values()))


def _nearest(part: str) -> list[str]:
    """The kind of gun that was probably meant, if any."""
    letters = re.sub(r"^\d+ ?x|[\d ]", "", part)
    return get_close_matches(letters, GUN_KINDS, n=1, cutoff=0.7)


@lru_cache(maxsize=128)
def read_salvo(typed: str) -> Salvo:
    limits.DAMAGE_TEXT.check(len(typed))
    parts = _parts(typed)
    if len(parts) == 1 and parts[0].isdecimal():
        return (Gun("flat", read_figure(parts[0])),)
    salvo = tuple(gun for part in parts or [""] for gun in _read_guns(part))
    limits.HITS.check(len(salvo))
    limits.DICE_A_ROLL.check(sum(gun.dice_at(None) for gun in salvo))
    return salvo


def read_gun(typed: str) -> Gun | None:
    """The gun that the text names, or None if it does not name exactly one."""
    guns = _guns_in(" ".join(_parts(typed)))
    return guns[0] if len(guns) == 1 else None


def _guns_in(part: str) -> Salvo:
    for kind, form in _FORMS.items():
        match = form.fullmatch(part)
        if not match or (match["count"] and match["times"]) or (match["class"] and match["rating"]):
            continue
        count = int(match["count"] or match["times"] or 1)
        gun = Gun(kind, _read_rating(kind, match["class"] or match["rating"]))
        limits.HITS.check(count)
        if count and kind == "fighters" and not (match["class"] or match["rating"]):
            return (Gun(kind, count),)  # 6 fighters are one group
        if count:
            return (gun,) * count
    return ()


def _read_guns(part: str) -> Salvo:
    if guns := _guns_in(part):
        return guns
    if meant := [kind for kind in _nearest(part) if not _ANY_WEAPON.match(part)]:
        raise Refusal("misspelt_gun", typed=part, meant=meant[0])
    raise Refusal("bad_salvo", typed=part, weapons=GUN_KINDS)


def _read_rating(kind: str, typed: str | None) -> int:
    top = MOUNTS[kind].ratings
    letters = MOUNTS[kind].letters
    if letters:
        letter = (typed or ("m" if kind == "pulser" else "?"))[0].upper()
        if letter in letters:
            return letters.index(letter) + 1
        raise Refusal("bad_class", gun=kind, classes="{}, {} or {}".format(*letters), example="M")
    if typed is None and top in {1, None}:
        return 1
    if top == 1:
        raise Refusal("classless", gun=kind)
    if typed and typed.isdecimal() and 1 <= int(typed) <= (top or int(typed)):
        return int(typed)
    raise Refusal("bad_class", gun=kind, classes=f"1 to {top}" if top else "1 or more", example=2)


def so_many(count: int, thing: object) -> str:
    return f"{count}x {thing}" if count > 1 else str(thing)


def tallied(names: Iterable[str]) -> str:
    """Write the names with like ones counted together, as in `2x beam 3, pds`, wherever they come in the list."""
    return ", ".join(so_many(count, name) for name, count in Counter(names).items())


def write_salvo(guns: Iterable[Gun]) -> str:
    return ", ".join(so_many(len(list(run)), gun) for gun, run in groupby(guns))


def is_notation(typed: str) -> bool:
    """Whether the text is a salvo as a card writes it. `Torpedoes` can be read as one, but is more likely a name."""
    try:
        return write_salvo(read_salvo(typed)).lower() == tidy(typed.lower())
    except Refusal:
        return False


def yields_to_a_name(typed: str) -> bool:
    """Whether a saved weapon of this name wins over the salvo. Ships have saved stand-ins for some guns."""
    try:
        return any(gun.kind not in _NEVER_STOOD_IN_FOR for gun in read_salvo(typed))
    except Refusal:
        return False


def split_by_range(salvo: Salvo, engagement: Engagement) -> tuple[Salvo, str | None]:
    """Split the salvo into the guns that reach and, as text, those that do not. Refuse it if none reaches."""
    distance = engagement.range
    if engagement.at_fighters and salvo[0].kind != "flat":
        if useless := [gun for gun in salvo if not gun.defence]:
            raise Refusal("not_at_fighters", guns=write_salvo(useless))
        must_be_close("fire at fighters", distance)
    max(salvo, key=lambda gun: gun.reach).must_reach(distance)
    reaching = tuple(gun for gun in salvo if gun.reaches(distance))
    return reaching, write_salvo(gun for gun in salvo if not gun.reaches(distance)) or None


def must_be_close(what: str, distance: Fraction | None) -> None:
    if distance is not None and distance > point_defence.REACH:
        raise Refusal("out_of_range", gun=what, reach=point_defence.REACH, range=distance)


def tech_shifted(gun: Gun) -> Gun:
    """The gun a generation later, when what only advanced screens used to stop has become an ordinary beam."""
    if gun.family in {"railgun", "k-gun"}:
        return Gun("beam", gun.rating)
    explosives = {"torpedo", "missile", "heavy missile", "salvo rack", "salvo launcher", "submunitions", "scattergun"}
    return Gun("beam") if gun.family in explosives else gun
