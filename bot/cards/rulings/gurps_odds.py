"""GURPS odds, in words and a chart. This module loads numpy, so it is imported on first use."""

from collections.abc import Sequence
from functools import partial
from math import inf

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.terms import counting
from bot.cards.kit.text import NOT_STORED, counted, dotted, percent, plain, quoted
from bot.cards.narration.gurps_attacks import itemised, near_misses
from bot.cards.narration.gurps_damage import harm_of
from bot.cards.pictures import charts
from bot.cards.rulings.gurps_what_if import blast_notes
from bot.rules.gurps import odds as gurps
from bot.rules.gurps.attrition import AS_GOOD_AS_NONE, MOST_HITS, Attrition
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.injury import Body
from bot.rules.rulings.gurps_cases import Attacking, GurpsCase, Landing, landing
from bot.rules.values import limits
from bot.rules.values.effects import of_kinds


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
        return f"may outlast {MOST_HITS:,} {noun}s"
    about = "about " if attrition.approximate else ""
    return f"down in {about}{_two_places(attrition.mean)} {noun}s on average"


def _working(odds: gurps.Odds, harm: str, body: Body, hits: int, per_round: int | None, noun: str) -> list[str]:
    armor = odds.injures < odds.through and f"{percent(odds.injures)} past the armor"
    mean = f"mean {harm} {_two_places(odds.mean_injury)} ({body} body)"
    lines = [dotted(f"Next hit: {percent(odds.through)} to get through", armor, mean)]
    attrition = odds.attrition
    if attrition is None or attrition.mean == 0:
        return lines
    if attrition.mean == inf:
        why = f"It recovers all that these {noun}s can take." if per_round and odds.recovers else "No roll wears it."
        return [*lines, why]
    median, likely = (attrition.hits_for(chance) or f"over {MOST_HITS:,}" for chance in (0.5, 0.9))
    lines.append(dotted(f"{noun.capitalize()}s until down: median {median}", f"90% by {likely}"))
    if hits > 1:
        lines.append(f"Down within {hits} {noun}s: {percent(attrition.down_by[min(hits, len(attrition.down_by) - 1)])}")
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


def odds_card(case: GurpsCase, per_round: int | None, attacking: Attacking) -> Card:
    hit, targets, damage = case.hit, case.targets, case.damage
    attack = landing(case, attacking)
    noun = "attack" if attack else "hit"
    exposure = gurps.Exposure(hit.facing, case.distance)
    if attack:
        exposure = exposure._replace(halved=attack.shot.halved, near_misses=attack.near_miss / attack.mean)
    limits.HITS.check(max(hit.hits, per_round or 0))
    by_name = {}
    for unit in targets:
        facing = read_facing(hit.facing, unit.shield.facing_names)
        by_name[unit.name] = gurps.odds(unit, damage, facing, per_round, exposure, attack.chances if attack else None)
    verdicts = {name: _verdict(odds.attrition, noun) for name, odds in by_name.items()}
    lines = [dotted(f"Against {plain(damage)}", per_round and f"{counted(per_round, noun)} a round")]
    lines += _attack_lines(attack) if attack else []
    lines += counting(of_kinds(targets[0].influences(), "dr", "screens_down", "no_recharge", *["dodge"] * bool(attack)))
    for unit, (name, odds) in zip(targets, by_name.items(), strict=True):
        working = _working(odds, harm_of(damage.type == "fat"), unit.body, hit.hits, per_round, noun)
        lines += [f"**{name}:** {verdicts[name]}", *quoted(working)] if len(targets) > 1 else working
    if not attack:
        lines.append(
            "Every attack is taken to hit: the roll to hit and the Dodge are skipped, unless you give `skill`."
        )
    if per_round is None and any(odds.recovers for odds in by_name.values()):
        lines.append(f"Nothing recovers between {noun}s, unless you give `per-round`.")
    curves = {
        name: _worth_drawing(odds.attrition)
        for name, odds in by_name.items()
        if odds.attrition and odds.attrition.mean != 0 and odds.attrition.still_standing < 0.999
    }
    ends = "; ".join(f"{name}: {verdicts[name]}" for name in curves)
    alt = f"The chance that the shield is down, by {noun}s taken. {ends}."
    pictures = [Attachment("odds.png", partial(charts.down_by_hits, curves, noun), alt)] if curves else []
    first = targets[0].name
    title = "Odds for each kind of shield" if len(targets) > 1 else f"{plain(first)}: {verdicts[first]}"
    return Card(title, lines + blast_notes(case), NOT_STORED, attachments=pictures)
