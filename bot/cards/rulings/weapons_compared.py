"""This card compares the caller's weapons against a live target. It loads numpy, so it is imported on first use."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.cards.kit.card import Card
from bot.cards.kit.text import NOT_STORED, counted, dotted, figure, name, plain, present, quoted, tenths
from bot.cards.refusals import reason
from bot.cards.rulings.gurps_odds import TOO_LARGE, Setting, bar_name, setting_of
from bot.rules.gurps.attrition import MOST_HITS, Attrition
from bot.rules.gurps.gurps_unit import GurpsUnit
from bot.rules.gurps.until_down import WORK, Bar, TooLargeError, each_bar_alone, until_down
from bot.rules.rulings.gurps_cases import Contender
from bot.rules.values.refusal import Refusal

_WEAPONS_SHOWN = 8


class _Result(NamedTuple):
    """This is how one weapon fares. If its odds cannot be given, it has no bars and `why_not` says why."""

    title: str
    bars: Sequence[Bar] = ()
    alone: Sequence[Bar] = ()  # each bar as if it were the only one
    remark: str = ""
    why_not: str = ""


def _mean(attrition: Attrition) -> float:
    return 2 * MOST_HITS if attrition.mean is None else attrition.mean


def _count(attrition: Attrition) -> str:
    if attrition.mean is None:
        return f"may outlast {attrition.followed_for:,}"
    return "never" if attrition.mean == inf else tenths(attrition.mean)


def _remark(contender: Contender, setting: Setting) -> str:
    yards = contender.case.hit.range
    return dotted(
        plain(contender.case.damage),
        setting.landing is None and "no skill, so every attack hits",
        yards is not None and f"at {figure(yards)} yd",
        setting.attacks.amp and f"one amp of {setting.attacks.amp}",
    )


def _result(contender: Contender, per_round: int | None, work: int, *, names_its_unit: bool) -> _Result:
    case, attacking, unit, must_close = contender
    assert attacking.weapon
    title = (f"{name(unit)}'s " if names_its_unit else "") + plain(attacking.weapon.name)
    title += ", once it is in reach" if must_close else ""
    (target,) = case.targets
    try:
        setting = setting_of(case, per_round, attacking, amp=unit.ready_amp)
        facing, outcomes = setting.outcomes_on(target)
        bars = until_down(target, facing, outcomes, setting.attacks, work)
        is_one_bar = len(bars) == 1 and not setting.attacks.amp
        alone = (
            bars if is_one_bar else each_bar_alone(target, facing, outcomes, setting.attacks, work // max(1, len(bars)))
        )
        return _Result(title, bars, alone, _remark(contender, setting))
    except TooLargeError:
        return _Result(title, why_not=TOO_LARGE)
    except Refusal as refusal:
        if refusal.reason not in {"out_of_reach", "no_chance", "cannot_be_aimed_there", "two_locations", "over_limit"}:
            raise
        return _Result(title, why_not=reason(refusal))


def _lines(result: _Result) -> list[str]:
    counts = (f"{bar_name(bar)} {_count(bar.attrition)}" for bar in result.bars if bar.attrition.mean != 0)
    return [f"**{result.title}**", *quoted(present(result.remark, result.why_not or dotted(*counts)))[:-1]]


def _best_for_each_bar(results: Sequence[_Result]) -> list[str]:
    """Name the weapon that would empty each bar soonest, if that bar were the only one."""
    lines = []
    for same_bar in zip(*(result.alone for result in results), strict=True):
        means = [_mean(bar.attrition) for bar in same_bar]
        if 0 < min(means) < inf:
            best = results[means.index(min(means))]
            lines.append(f"Best against **{plain(same_bar[0].name or 'HP')}**: {best.title}")
    return lines


def compared_card(target: GurpsUnit, contenders: Sequence[Contender], per_round: int | None) -> Card:
    shown = contenders[:_WEAPONS_SHOWN]
    are_several_units = len({each.unit.id for each in shown}) > 1
    results = [
        _result(each, per_round, 2 * WORK // max(2, len(shown)), names_its_unit=are_several_units) for each in shown
    ]
    results.sort(key=lambda result: [_mean(bar.attrition) for bar in reversed(result.bars)] or [inf, inf])
    worked_out = [result for result in results if result.bars]
    recovery = f"with {counted(per_round, 'attack')} a round" if per_round else "with no recovery"
    lines = [
        f"The attacks until each bar is gone, on average, {recovery} and no reloading:",
        *(line for result in results for line in _lines(result)),
        "",
        *(_best_for_each_bar(worked_out) if len(worked_out) > 1 else ()),
        *present(
            len(contenders) > len(shown) and f"… and {len(contenders) - len(shown)} more, which `damage` can name"
        ),
    ]
    return Card(f"Your weapons against {name(target)}", lines, NOT_STORED)
