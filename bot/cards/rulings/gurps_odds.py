"""GURPS odds, in words and a chart. This module loads numpy, so it is imported on first use."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.terms import counting
from bot.cards.kit.text import NOT_STORED, counted, dotted, percent, plain, quoted, unescaped, upper_first
from bot.cards.narration.gurps_attacks import itemised, near_misses
from bot.cards.narration.gurps_damage import harm_of
from bot.cards.pictures import charts
from bot.cards.rulings.gurps_what_if import blast_notes
from bot.rules.gurps import odds as gurps
from bot.rules.gurps.attrition import AS_GOOD_AS_NONE, MOST_HITS, Attrition
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.injury import Body
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.until_down import WORK, Attacks, Bar, Outcome, TooLargeError, until_down
from bot.rules.rulings.gurps_cases import Attacking, GurpsCase, Landing, landing
from bot.rules.values import limits
from bot.rules.values.effects import of_kinds

TOO_LARGE = "Its bars are too large, or can recover in too many ways, for the attacks to be counted exactly."
_LESS_FOR_A_PLAIN_UNIT = 4  # times less work, since its shield's odds are given either way


def _two_places(value: float) -> str:
    return f"{value:,.2f}" if value < 1e12 else f"{value:.2e}"


def _verdict(attrition: Attrition | None, noun: str) -> str:
    if attrition is None:
        return "no shield to bring down"
    if attrition.mean == inf:
        return "never falls"
    if attrition.mean == 0:
        return "already down"
    if attrition.mean is None:
        return f"may outlast {attrition.followed_for:,} {noun}s"
    about = "about " if attrition.approximate else ""
    return f"down in {about}{_two_places(attrition.mean)} {noun}s on average"


def _next_hit(odds: gurps.Odds, harm: str, body: Body) -> str:
    armor = odds.injures < odds.through and f"{percent(odds.injures)} past the armor"
    mean = f"mean {harm} {_two_places(odds.mean_injury)} ({body} body)"
    return dotted(f"Next hit: {percent(odds.through)} to get through", armor, mean)


def _spread(attrition: Attrition) -> tuple[str, str]:
    median, likely = (attrition.hits_for(chance) or f"over {attrition.followed_for:,}" for chance in (0.5, 0.9))
    return f"median {median}", f"90% by {likely}"


def _down_within(hits: int, attrition: Attrition) -> float:
    return attrition.down_by[min(hits, len(attrition.down_by) - 1)]


def _of_the_shield(odds: gurps.Odds, hits: int, per_round: int | None, noun: str) -> list[str]:
    attrition = odds.attrition
    if attrition is None or attrition.mean == 0:
        return []
    if attrition.mean == inf:
        why = f"It recovers all that these {noun}s can take." if per_round and odds.recovers else "No roll wears it."
        return [why]
    lines = [f"{noun.capitalize()}s until down: {dotted(*_spread(attrition))}"]
    if hits > 1:
        lines.append(f"Down within {hits} {noun}s: {percent(_down_within(hits, attrition))}")
    if attrition.still_standing > AS_GOOD_AS_NONE:
        lines.append(f"Still up after {MOST_HITS:,} {noun}s: {percent(attrition.still_standing)}")
    if per_round and not odds.recovers:
        lines.append("It regains nothing while it is hit every round.")
    return lines


def _worth_drawing(attrition: Attrition) -> Sequence[float]:
    return attrition.down_by[: (attrition.hits_for(0.999) or MOST_HITS) + 1]


def _attack_lines(attack: Landing) -> list[str]:
    to_hit, shots = attack.shot.to_hit, attack.shot.shots
    how = dotted(
        itemised(to_hit) or f"Skill {to_hit.level}",
        shots > 1 and f"{shots} shots, recoil {attack.recoil}",
        f"{attack.defence.capitalize()} {attack.dodge}" if attack.dodge is not None else "no Dodge",
        attack.shot.halved and "half damage",
    )
    hits = f", for {_two_places(attack.mean)} hits an attack on average" if shots > 1 else ""
    lands = f"An attack lands {percent(1 - attack.chances.get(0, 0))} of the time"
    return [how, lands + near_misses(attack.near_miss) + hits]


class Setting(NamedTuple):
    """This is a case with its attack worked out, from which any of its targets' odds follow."""

    case: GurpsCase
    landing: Landing | None
    exposure: gurps.Exposure
    attacks: Attacks

    @property
    def noun(self) -> str:
        return "attack" if self.landing else "hit"

    def outcomes_on(self, unit: GurpsUnit) -> tuple[str, list[Outcome]]:
        facing = read_facing(self.case.hit.facing, unit.shield.facing_names)
        return facing, list(gurps.outcomes(unit, self.case.damage, facing, self.exposure))

    def odds_of(self, unit: GurpsUnit) -> gurps.Odds:
        facing = read_facing(self.case.hit.facing, unit.shield.facing_names)
        hits = self.landing.chances if self.landing else None
        return gurps.odds(unit, self.case.damage, facing, self.attacks.per_round, self.exposure, hits)

    def bars_of(self, unit: GurpsUnit, work: int = WORK) -> list[Bar]:
        return until_down(unit, *self.outcomes_on(unit), self.attacks, work)


def setting_of(case: GurpsCase, per_round: int | None, attacking: Attacking, amp: int = 0) -> Setting:
    attack = landing(case, attacking)
    limits.HITS.check(max(case.hit.hits, per_round or 0))
    exposure, attacks = gurps.Exposure(case.hit.facing, case.distance), Attacks(per_round=per_round, amp=amp)
    if attack:
        exposure = exposure._replace(halved=attack.shot.halved, near_misses=attack.near_miss / attack.mean)
        attacks = attacks._replace(hits=attack.chances, all_avoided=attack.all_avoided)
    return Setting(case, attack, exposure, attacks)


def bar_name(bar: Bar) -> str:
    return plain(upper_first(bar.name)) if bar.name else "0 HP"


def _bar_line(bar: Bar, setting: Setting) -> str:
    attrition, noun, hits = bar.attrition, setting.noun, setting.case.hit.hits
    verdict = f"**{bar_name(bar) if bar.name else 'The unit, at 0 HP'}:** {_verdict(attrition, noun)}"
    if attrition.mean in {0, inf}:
        return verdict
    within = hits > 1 and f"{percent(_down_within(hits, attrition))} within {hits}"
    return dotted(verdict, *_spread(attrition), within)


class _Report(NamedTuple):
    """This is what the card says of one target."""

    verdict: str
    lines: list[str]
    curves: dict[str, Attrition]
    recovers: bool


def _goes_by_bars(unit: GurpsUnit) -> bool:
    """Say whether the unit's odds are given bar by bar, and not by its shield alone."""
    return bool(unit.layers or unit.shield.adapts)


def _report(unit: GurpsUnit, setting: Setting) -> _Report:
    odds, noun, targets = setting.odds_of(unit), setting.noun, setting.case.targets
    by_bars = _goes_by_bars(unit)
    lines = [_next_hit(odds, harm_of(setting.case.damage.type == "fat"), unit.body)]
    if not by_bars:
        lines += _of_the_shield(odds, setting.case.hit.hits, setting.attacks.per_round, noun)
    bars = []
    try:
        if by_bars or (unit.hp and len(targets) == 1):
            bars = setting.bars_of(unit, WORK // (len(targets) if by_bars else _LESS_FOR_A_PLAIN_UNIT))
    except TooLargeError:
        lines.append(TOO_LARGE if by_bars else f"Its figures are too large to count the {noun}s to 0 HP.")
    lines += (_bar_line(bar, setting) for bar in bars if by_bars or not bar.name)
    if not by_bars:
        curves = {unit.name: odds.attrition} if odds.attrition else {}
        return _Report(_verdict(odds.attrition, noun), lines, curves, odds.recovers)
    recovers = any(pool.recovery for pool in unit.pools if isinstance(pool, PersonalScreen)) or odds.recovers
    if not bars:
        return _Report("too large to work out", lines, {}, recovers)
    last = bars[-1].attrition
    curves = {unescaped(bar_name(bar)): bar.attrition for bar in bars} if len(targets) == 1 else {unit.name: last}
    return _Report(_verdict(last, noun), lines, curves, recovers)


def _chart(reports: Sequence[_Report], noun: str, what: str) -> list[Attachment]:
    worth_it = {
        label: attrition
        for report in reports
        for label, attrition in report.curves.items()
        if attrition.mean != 0 and attrition.still_standing < 0.999
    }
    ends = "; ".join(f"{label}: {_verdict(attrition, noun)}" for label, attrition in worth_it.items())
    curves = {label: _worth_drawing(attrition) for label, attrition in worth_it.items()}
    alt = f"The chance that {what}, by {noun}s taken. {ends}."
    return [Attachment("odds.png", partial(charts.down_by_hits, curves, noun, what), alt)] if curves else []


def odds_card(case: GurpsCase, per_round: int | None, attacking: Attacking) -> Card:
    setting = setting_of(case, per_round, attacking)
    targets, attack, noun = case.targets, setting.landing, setting.noun
    first = targets[0]
    reports = [_report(unit, setting) for unit in targets]
    lines = [dotted(f"Against {plain(case.damage)}", per_round and f"{counted(per_round, noun)} a round")]
    lines += _attack_lines(attack) if attack else []
    lines += counting(of_kinds(first.influences(), "dr", "screens_down", "no_recharge", *["dodge"] * bool(attack)))
    for unit, report in zip(targets, reports, strict=True):
        lines += [f"**{unit.name}:** {report.verdict}", *quoted(report.lines)] if len(targets) > 1 else report.lines
    if not attack:
        lines.append(
            "Every attack is taken to hit: the roll to hit and the Dodge are skipped, unless you give `skill`."
        )
    if per_round is None and any(report.recovers for report in reports):
        lines.append(f"Nothing recovers between {noun}s, unless you give `per-round`.")
    pictures = _chart(reports, noun, "it is down" if _goes_by_bars(first) else "the shield is down")
    title = "Odds for each kind of shield" if len(targets) > 1 else f"{plain(first.name)}: {reports[0].verdict}"
    return Card(title, lines + blast_notes(case), NOT_STORED, attachments=pictures)
