"""Odds, in words and charts. This module loads numpy, so it is imported on first use."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import inf

from bot.cards.kit.card import Attachment, Card
from bot.cards.kit.text import NOT_STORED, counted, dotted, figure, percent, plain, quoted, upper_first
from bot.cards.narration.gurps_hits import caveats, harm_of
from bot.cards.pictures import charts
from bot.rules import actions, limits
from bot.rules.damage_text import damage_for, salvo_for
from bot.rules.gurps import odds as gurps
from bot.rules.gurps.attrition import CERTAIN, MOST_HITS, Attrition
from bot.rules.gurps.facings import read_facing
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.rulings.cases import HULL_UNKNOWN
from bot.rules.thrust import odds as thrust
from bot.rules.thrust.salvo import write_salvo
from bot.rules.thrust.screens import EVERY_SCREEN
from bot.rules.thrust.ship import Ship
from bot.rules.thrust.weapons import Engagement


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
    return f"down in {'about ' * attrition.approximate}{_two_places(attrition.mean)} hits on average"


def _gurps_lines(odds: gurps.Odds, harm: str, hits: int, per_round: int | None) -> list[str]:
    armor = odds.injures < odds.through and f"{percent(odds.injures)} past the armor"
    through, mean = percent(odds.through), _two_places(odds.mean_injury)
    lines = [dotted(f"Next hit: {through} to get through", armor, f"mean {harm} {mean}")]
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


def gurps_odds(targets: list[GurpsUnit], hit: actions.Hit, per_round: int | None) -> Card:
    damage = damage_for(hit.damage)
    limits.HITS.check(max(hit.hits, per_round or 0))
    answers = {
        unit.name: gurps.odds(unit, damage, read_facing(hit.facing, unit.shield.facing_names), per_round)
        for unit in targets
    }
    verdicts = {name: _verdict(odds.attrition) for name, odds in answers.items()}
    lines = [dotted(f"Against {plain(damage)}", per_round and f"{counted(per_round, 'hit')} a round")]
    for name, odds in answers.items():
        working = _gurps_lines(odds, harm_of(damage.type == "fat"), hit.hits, per_round)
        lines += [f"**{name}:** {verdicts[name]}", *quoted(working)] if len(targets) > 1 else working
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


def _spread_in_words(spread: thrust.Spread) -> str:
    return f"mean {spread.mean:.2f}, from {spread.lowest} to {spread.highest}"


def _hull_line(odds: thrust.HullOdds | None) -> str:
    if odds is None:
        return "Too many dice and armor boxes to follow into the hull"
    return dotted(f"{odds.mean_boxes:.2f} hull", f"threshold {percent(odds.threshold)}", f"kill {percent(odds.kill)}")


def thrust_odds(ship: Ship, hit: actions.Hit, rerolls: bool, *, side_by_side: bool) -> Card:
    """Side by side, the ship is tried behind every screen; otherwise behind its own."""
    salvo = salvo_for(hit.damage)
    limits.HITS.check(len(salvo) * hit.hits)
    salvo *= hit.hits
    own = ship.active_screen
    screens = EVERY_SCREEN if side_by_side else (own,)
    spreads = {screen: thrust.spread(salvo, Engagement(screen, hit.range, rerolls)) for screen in screens}
    distance = "the nearest band" if hit.range is None else f'{figure(hit.range)}"'
    lines = [dotted(f"{write_salvo(salvo)} at {distance}", rerolls and "with re-rolls")]
    for gun, count in Counter(() if side_by_side else salvo).items():
        part = thrust.spread((gun,) * count, Engagement(own, hit.range, rerolls))
        dice = counted(count * gun.dice_at(hit.range), "die", "dice")
        lines.append(f"{write_salvo([gun] * count)}: {dice}, {_spread_in_words(part)}")
    for screen, spread in spreads.items():
        marker = " ◀" * (side_by_side and screen == own and bool(ship.id or own.level))
        lines.append(f"**{upper_first(str(screen))}**{marker} {_spread_in_words(spread)}")
        if ship.hull != HULL_UNKNOWN:
            odds = thrust.hull_odds(salvo, Engagement(screen, hit.range, rerolls), ship)
            lines += quoted([_hull_line(odds)])
    if ship.hull == HULL_UNKNOWN:
        lines.append("Give `hp` (hull boxes) or a `target` for the chance of a threshold check or a kill.")
    curves = {str(screen): spread for screen, spread in spreads.items()}
    means = "; ".join(f"{name} {spread.mean:.2f}" for name, spread in curves.items())
    alt = f"The chance of at least each damage. Means: {means}."
    pictures = [Attachment("odds.png", partial(charts.damage_at_least, curves), alt)] * side_by_side
    title = f"{plain(ship.name)}: {spreads[own].mean:.2f} damage on average"
    return Card(title, lines, NOT_STORED, attachments=pictures)
