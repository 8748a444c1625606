"""GURPS odds, in words and a chart. This module loads numpy, so it is imported on first use."""

from collections.abc import Sequence
from functools import partial
from math import inf

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.text import NOT_STORED, counted, dotted, percent, plain, quoted
from bot.cards.narration.gurps_hits import caveats, harm_of
from bot.cards.pictures import charts
from bot.rules import limits
from bot.rules.damage_text import damage_for
from bot.rules.gurps import odds as gurps
from bot.rules.gurps.attrition import CERTAIN, MOST_HITS, Attrition
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.injury import Body
from bot.rules.gurps.rulings import GurpsCase


def _two_places(value: float) -> str:
    return f"{value:,.2f}" if value < 1e12 else f"{value:.2e}"


def _verdict(attrition: Attrition | None) -> str:
    if attrition is None:
        return "no shield to bring down"
    if attrition.mean == inf:
        return "never falls"
    if attrition.mean == 0:
        return "already down"
    if attrition.mean is None:
        return f"may outlast {MOST_HITS:,} hits"
    about = "about " if attrition.approximate else ""
    return f"down in {about}{_two_places(attrition.mean)} hits on average"


def _working(odds: gurps.Odds, harm: str, body: Body, hits: int, per_round: int | None) -> list[str]:
    armor = odds.injures < odds.through and f"{percent(odds.injures)} past the armor"
    through, mean = percent(odds.through), _two_places(odds.mean_injury)
    lines = [dotted(f"Next hit: {through} to get through", armor, f"mean {harm} {mean} ({body} body)")]
    attrition = odds.attrition
    if attrition is None or attrition.mean == 0:
        return lines
    if attrition.mean == inf:
        return [
            *lines,
            "It recovers all that these hits can take." if per_round and odds.recovers else "No roll wears it.",
        ]
    median, likely = (attrition.hits_for(chance) or f"over {MOST_HITS:,}" for chance in (0.5, 0.9))
    lines.append(dotted(f"Hits until down: median {median}", f"90% by {likely}"))
    if hits > 1:
        lines.append(f"Down within {hits} hits: {percent(attrition.down_by[min(hits, len(attrition.down_by) - 1)])}")
    if attrition.still_standing > CERTAIN:
        lines.append(f"Still up after {MOST_HITS:,} hits: {percent(attrition.still_standing)}")
    if per_round and not odds.recovers:
        lines.append("It regains nothing while it is hit every round.")
    return lines


def _worth_drawing(attrition: Attrition) -> Sequence[float]:
    return attrition.down_by[: (attrition.hits_for(0.999) or MOST_HITS) + 1]


def odds_card(case: GurpsCase, per_round: int | None) -> Card:
    hit, targets = case
    damage = damage_for(hit.damage)
    limits.HITS.check(max(hit.hits, per_round or 0))
    answers = {
        unit.name: gurps.odds(unit, damage, read_facing(hit.facing, unit.shield.facing_names), per_round)
        for unit in targets
    }
    verdicts = {name: _verdict(odds.attrition) for name, odds in answers.items()}
    lines = [dotted(f"Against {plain(damage)}", per_round and f"{counted(per_round, 'hit')} a round")]
    for unit, (name, odds) in zip(targets, answers.items(), strict=True):
        working = _working(odds, harm_of(damage.type == "fat"), unit.body, hit.hits, per_round)
        lines += [f"**{name}:** {verdicts[name]}", *quoted(working)] if len(targets) > 1 else working
    lines.append("Every attack is taken to hit: the roll to hit and the Dodge are skipped.")
    if per_round is None and any(odds.recovers for odds in answers.values()):
        lines.append("Nothing recovers between hits, unless you give `per-round`.")
    curves = {
        name: _worth_drawing(odds.attrition)
        for name, odds in answers.items()
        if odds.attrition and odds.attrition.mean != 0 and odds.attrition.still_standing < 0.999
    }
    ends = "; ".join(f"{name}: {verdicts[name]}" for name in curves)
    alt = f"The chance that the shield is down, by hits taken. {ends}."
    pictures = [Attachment("odds.png", partial(charts.down_by_hits, curves), alt)] if curves else []
    title = (
        "Odds for each kind of shield" if len(targets) > 1 else f"{plain(targets[0].name)}: {verdicts[targets[0].name]}"
    )
    return Card(title, lines + caveats(damage), NOT_STORED, attachments=pictures)
