"""The attacks of whatever is in use. A weapon's `calc` has each figure that gear or a trait has changed."""

import re
from typing import NamedTuple

from bot.importers.gcs.rows import Node, Row, Sheet
from bot.importers.reading import Reading, dig, named, positive, text
from bot.rules import limits
from bot.rules.gurps.notation import read_damage
from bot.rules.identity import Weapon
from bot.rules.parsing import unused
from bot.rules.refusal import Refusal

_MOST_READ = 500
_FEW_ATTACKS = 3  # a load that lasts longer seldom decides a fight


class _Listed(NamedTuple):
    row: Row
    node: Node

    @property
    def name(self) -> str:
        usage = text(self.row.filled(self.node.get("usage")), 24)
        item = self.row.name[: limits.NAME.most - (len(usage) + 3 if usage else 0)].strip()
        return f"{item} ({usage})" if item and usage else item or usage or "Weapon"

    def figure(self, key: str) -> str:
        computed = dig(self.node, "calc", key)
        return text(self.row.filled(self.node.get(key) if computed in (None, "") else computed), 20)


def weapons_of(sheet: Sheet, reading: Reading) -> tuple[Weapon, ...]:
    everything = [_Listed(row, node) for row in sheet.in_use for node in row.weapons]
    kept: dict[Weapon, str] = {}  # each as it is listed, and the name that it gets
    short_of_ammunition, over = [], len(everything[_MOST_READ:])
    for listed in everything[:_MOST_READ]:
        weapon, changes = _weapon(listed, reading)
        if weapon is None or weapon in kept:
            continue
        if len(kept) == limits.WEAPONS.most:
            over += 1
            continue
        name = kept[weapon] = unused(weapon.name, kept.values())
        reading.inferred.extend(f"{name}: {change}" for change in changes)
        if _runs_out_soon(listed):
            short_of_ammunition.append(name)
    if over:
        reading.left_out.append(f"{over} more weapon{'s' if over > 1 else ''}, past the limit of {limits.WEAPONS.most}")
    if unskilled := named(name for weapon, name in kept.items() if weapon.skill is None):
        reading.left_out.append(f"the skill for {unskilled}: the sheet gives none")
    if short_of_ammunition:
        reading.left_out.append(f"ammunition, which would soon run out for {named(short_of_ammunition)}")
    return tuple(weapon.but(name=name) for weapon, name in kept.items())


def _weapon(listed: _Listed, reading: Reading) -> tuple[Weapon | None, list[str]]:
    """The weapon, if we have a rule for its damage, and how it differs from the sheet's."""
    row, node = listed
    typed = text(row.filled(dig(node, "calc", "damage")), 2 * limits.DAMAGE_TEXT.most)
    try:
        damage = read_damage(typed)
    except Refusal:
        reading.left_out.append(f"{listed.name}: " + (f"no rule for {typed[:40]}" if typed else "no damage given"))
        return None, []
    changes = []
    if row.has_blank(row.saved_name) or row.has_blank(node.get("usage")):
        changes.append("a blank in its name is not filled in on the sheet")
    most = min(limits.HITS.most, limits.DICE_A_COMMAND.most // max(1, damage.dice))
    shots = _shots(listed.figure("rate_of_fire"), most, changes)
    recoil = _recoil(listed.figure("recoil"), shots, changes)
    skill = positive(dig(node, "calc", "level"))
    return Weapon(name=listed.name, damage=str(damage), skill=skill, shots=shots, recoil=recoil), changes


def _shots(rate: str, most: int, changes: list[str]) -> int:
    """The first mode of fire. 3x9 is three shells of nine pellets, each of which can hit."""
    shells, _, pellets = re.sub(r"[×*]", "x", rate.lower().replace(" ", "")).split("/")[0].partition("x")
    shots = _first_figure(shells) * _first_figure(pellets)
    if shots > most:
        changes.append(f"{most} shots, the most that one attack takes, for its {shots}")
    elif rate.replace(",", "").rstrip("!#") not in {str(shots), "", "-", "–"}:
        changes.append(f"{shots} shot{'s' if shots > 1 else ''} for the sheet's rate of fire, {rate}")
    return min(shots, most)


def _recoil(stated: str, shots: int, changes: list[str]) -> int:
    recoil = _first_figure(stated)
    if shots > 1 and not stated:
        changes.append(f"recoil {recoil}, as the sheet gives none")
    elif stated != str(recoil) and (shots > 1 or "." in stated):
        changes.append(f"recoil {recoil} for the sheet's {stated}")
    return recoil


def _runs_out_soon(listed: _Listed) -> bool:
    """A load is written as 30+1(3), with the time to reload in brackets, or as T for a thrown weapon."""
    load = listed.figure("shots")
    if not load[:1].isdecimal():
        return load.startswith("T")
    return _first_figure(load) < _FEW_ATTACKS * _first_figure(listed.figure("rate_of_fire"))


def _first_figure(typed: str) -> int:
    figure = re.match(r"\d{1,9}", typed.replace(",", ""))
    return max(1, int(figure[0])) if figure else 1
