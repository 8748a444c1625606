"""A character's weapons: the attacks of every trait and item that is in use, with their figures as GCS writes them."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from enum import Enum
from operator import itemgetter
from typing import Literal, NamedTuple

from bot.importers.documents import Reading, dig, named, positive, text, within_limit
from bot.importers.gcs.rows import Node, Row, Sheet
from bot.rules.base_unit import Weapon
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.values import limits
from bot.rules.values.names import unused
from bot.rules.values.reach import Reach, figures_of_a_reach, melee_reach
from bot.rules.values.refusal import Refusal

_MOST_READ = 500
_NOTHING = {"", "-", "–", "—", "0", "n/a"}
_ACCURACY = re.compile(r"\+?(\d{1,12})(?:\+(\d{1,12}))?")
_MINIMUM_RANGE = re.compile(r"(?:^|(?<=/))[\d,.]+[-–](?=\d)")
# The magazine, the chamber, a flamer's seconds for each shot, and the time to reload.
_LOAD = re.compile(r"(\d{1,12})(?:\+(\d{1,12}))?(?:x\d+s?)?(?:\(.*)?")
_SCORE = re.compile(r"[1-9]\d{0,2}(?!\d)")  # of a defence, which a letter may follow
_THROWN = re.compile(r"t(?:\(.*)?")


class Remark(Enum):
    """Something to note about a weapon. The card has one line for all the weapons that it is true of."""

    SCOPE = "accuracy with the scope's bonus"
    PELLETS = "loads counted in pellets"
    MINIMUM = "minimum range"
    ODD_ACCURACY = "accuracy that cannot be read"
    ODD_RANGE = "range that is a multiple of ST or cannot be read"
    ODD_REACH = "reach that cannot be read, so that the weapon is not one for melee"
    ODD_LOAD = "load that cannot be read"


Remarks = dict[Remark, str]  # one weapon's, each with the figure that it is about


class _Listed(NamedTuple):
    """One attack as the sheet lists it, and the row that it belongs to."""

    row: Row
    node: Node

    @property
    def name(self) -> str:
        usage = text(self.row.filled(self.node.get("usage")), 24)
        item = self.row.name[: limits.NAME.most - (len(usage) + 3 if usage else 0)].strip()
        return f"{item} ({usage})" if item and usage else item or usage or "Weapon"

    def figure(self, key: str) -> str:
        """One of its figures. The computed one wins, since it has the changes that gear and traits make."""
        computed = dig(self.node, "calc", key)
        return text(self.row.filled(self.node.get(key) if computed in (None, "") else computed), 40)


def weapons_of(sheet: Sheet, reading: Reading) -> tuple[Weapon, ...]:
    everything = [_Listed(row, node) for row in sheet.in_use for node in row.weapons]
    kept: dict[Weapon, str] = {}  # each as it is listed, and the name that it gets
    remarks: dict[str, Remarks] = {}
    thrown: dict[Weapon, set[Row]] = defaultdict(set)  # like items in several pockets are one weapon
    loads: Counter[Row] = Counter()
    over = len(everything[_MOST_READ:])
    for listed in everything[:_MOST_READ]:
        weapon, changes, its_remarks = _weapon(listed, reading)
        if weapon is None:
            continue
        if listed.row.section == "gear" and _is_thrown(listed.figure("shots")):
            thrown[weapon].add(listed.row)
        if weapon in kept:
            continue
        if len(kept) == limits.WEAPONS.most:
            over += 1
            continue
        name = kept[weapon] = unused(weapon.name, kept.values())
        reading.inferred.extend(f"{name}: {change}" for change in changes)
        remarks[name] = its_remarks
        if weapon.ammo or weapon in thrown:
            loads[listed.row] += 1
    _note_remarks(remarks, reading)
    if shared := named(row.name for row, modes in loads.items() if modes > 1):
        reading.inferred.append(f"a separate load for each mode of {shared}")
    if over:
        reading.left_out.append(f"{over} more weapon{'s' if over > 1 else ''}, past the limit of {limits.WEAPONS.most}")
    if unskilled := named(name for weapon, name in kept.items() if weapon.skill is None):
        reading.left_out.append(f"the skill for {unskilled}: the sheet gives none")
    carried = {weapon: within_limit(sum(row.carried for row in rows)) for weapon, rows in thrown.items()}
    return tuple(weapon.but(name=name, ammo=carried.get(weapon, weapon.ammo)) for weapon, name in kept.items())


def best_defence(sheet: Sheet, defence: Literal["parry", "block"], reading: Reading) -> int | None:
    """Give the best Parry or Block among the weapons that are in use, as the sheet has computed it."""
    scores = [
        (int(score[0]), _Listed(row, node).name)
        for row in sheet.in_use
        for node in row.weapons
        if (score := _SCORE.match(row.filled(dig(node, "calc", defence))))
    ]
    best, weapon = max(scores, key=itemgetter(0), default=(None, ""))
    if len({score for score, _ in scores}) > 1:
        reading.inferred.append(f"{defence.capitalize()} {best}, its best, which is with {weapon}")
    return best


def _weapon(listed: _Listed, reading: Reading) -> tuple[Weapon | None, list[str], Remarks]:
    """The weapon, if we have a rule for its damage, and how it differs from the sheet's."""
    row, node = listed
    typed = text(row.filled(dig(node, "calc", "damage")), 2 * limits.DAMAGE_TEXT.most)
    try:
        damage = read_damage(typed)
    except Refusal:
        reading.left_out.append(f"{listed.name}: " + (f"no rule for {typed[:40]}" if typed else "no damage given"))
        return None, [], {}
    changes = []
    if row.has_blank(row.saved_name) or row.has_blank(node.get("usage")):
        changes.append("a blank in its name is not filled in on the sheet")
    most = min(limits.HITS.most, limits.DICE_A_COMMAND.most // max(1, damage.dice))
    rate = listed.figure("rate_of_fire")
    shots = _shots(rate, most, changes)
    remarks: Remarks = {}
    weapon = Weapon(
        name=listed.name,
        damage=str(damage),
        skill=positive(dig(node, "calc", "level")),
        shots=shots,
        recoil=_recoil(listed.figure("recoil"), shots, changes),
        accuracy=_accuracy_from(listed.figure("accuracy"), remarks),
        reach=_reach_from(listed.figure("range"), remarks) or _melee_reach_from(listed.figure("reach"), remarks),
        ammo=_load_from(listed.figure("shots"), _pellets_spent(rate, shots), remarks),
    )
    return weapon, changes, remarks


def _shells_and_pellets(rate: str) -> tuple[int, int]:
    """The two figures of the first mode of fire. 3x9 is three shells of nine pellets, each of which can hit."""
    shells, _, pellets = re.sub(r"[×*]", "x", rate.lower().replace(" ", "")).split("/")[0].partition("x")
    return _first_figure(shells), _first_figure(pellets)


def _pellets_spent(rate: str, shots: int) -> int:
    """The pellets that each shell spends. Where shots were cut to the limit, so are these, so a load lasts as long."""
    shells, _ = _shells_and_pellets(rate)
    return max(1, shots // shells)


def _shots(rate: str, most: int, changes: list[str]) -> int:
    shells, pellets = _shells_and_pellets(rate)
    shots = shells * pellets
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


def _first_figure(typed: str) -> int:
    figure = re.match(r"\d{1,9}", typed.replace(",", ""))
    return max(1, int(figure[0])) if figure else 1


def _note_remarks(by_weapon: dict[str, Remarks], reading: Reading) -> None:
    for remark in Remark:
        if weapons := named(f"{name} {remarks[remark]}" for name, remarks in by_weapon.items() if remark in remarks):
            notes = reading.inferred if remark in {Remark.SCOPE, Remark.PELLETS} else reading.left_out
            notes.append(f"{remark.value}: {weapons}")


def _accuracy_from(stated: str, remarks: Remarks) -> int:
    """A weapon's accuracy. The 2 of 5+2 is a built-in scope, which is added, since whoever aims would use it."""
    figures = _ACCURACY.fullmatch(_bare(stated))
    if not figures:
        if _bare(stated) not in {*_NOTHING, "jet"}:
            remarks[Remark.ODD_ACCURACY] = stated
        return 0
    if scope := int(figures[2] or 0):
        remarks[Remark.SCOPE] = stated
    return within_limit(int(figures[1]) + scope)


def _reach_from(stated: str, remarks: Remarks) -> Reach | None:
    """A weapon's range, from the likes of 150/1,900, the second figure alone, or 300/40-2,000 with a minimum."""
    if _bare(stated) in _NOTHING:
        return None
    without_a_minimum, minimums = _MINIMUM_RANGE.subn("", _bare(stated), count=1)
    with suppress(Refusal):
        if figures := figures_of_a_reach(without_a_minimum):
            half, most = figures
            if minimums:
                remarks[Remark.MINIMUM] = stated
            return Reach(half=half if half and half <= most else None, most=most)
    remarks[Remark.ODD_RANGE] = stated
    return None


def _melee_reach_from(stated: str, remarks: Remarks) -> Reach | None:
    reach = melee_reach(f"melee {stated}")
    if not reach and _bare(stated) not in _NOTHING:
        remarks[Remark.ODD_REACH] = stated
    return reach


def _is_thrown(load: str) -> bool:
    return bool(_THROWN.fullmatch(_bare(load)))


def _load_from(stated: str, pellets: int, remarks: Remarks) -> int | None:
    """The shots in a full load: 30+1(3) is 31. They are counted in pellets, since an attack spends a shot for each."""
    figures = _LOAD.fullmatch(_bare(stated).replace(",", ""))
    if not figures:
        if _bare(stated) not in _NOTHING and not _is_thrown(stated):
            remarks[Remark.ODD_LOAD] = stated
        return None
    load = within_limit((int(figures[1]) + int(figures[2] or 0)) * pellets)
    if load and pellets > 1:
        remarks[Remark.PELLETS] = str(load)
    return load or None


def _bare(stated: str) -> str:
    return stated.lower().replace(" ", "")
