"""The foot of a step's card tells of any new goal, zones, novas, what `When` lines have done, and any ending."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.kit.text import listed, name, present, some
from bot.cards.narration.blasts import blast
from bot.cards.narration.exchanges import narrate_exchange
from bot.cards.narration.narration import under_headlines
from bot.cards.narration.story import names_of
from bot.cards.sheets import units
from bot.rules.secrecy.views import Exchange, People, StepView
from bot.rules.values.names import without_number

_LINES_OF_A_KIND = 8


def goes_at_the_foot(exchange: Exchange) -> bool:
    """Say whether the exchange belongs at the foot of the card, which is the part that a phone shows."""
    return exchange.is_a_sequel or exchange.has("goals", "planned", "zone")


def foot_lines(exchanges: Sequence[Exchange], step: StepView, people: People, *, in_full: bool = False) -> list[str]:
    """Give the lines that tell these exchanges, with those of one kind together. `in_full` adds a nova's working."""
    lines: list[str] = []
    for kind, of_a_kind in groupby(exchanges, lambda exchange: exchange.events[0].type):
        alike = list(of_a_kind)
        targets = [exchange.target for exchange in alike if exchange.target]
        narrations = (narrate_exchange(exchange, step, people) for exchange in alike)
        if kind == "joined":
            lines += _arrivals(alike, step)
        elif kind == "left":
            lines.append(f"**{names_of(targets)}** {'leave' if len(targets) > 1 else 'leaves'}")
        elif kind == "decided":
            *_, ending = narrations
            lines += [f"★ **{ending.headline}**", *ending.lines]
        elif kind == "nova":
            lines += some([f"**{each.headline}**" for each in narrations], _LINES_OF_A_KIND, "more novas")
        elif kind == "blasted":
            parts = list(narrations)
            lines += under_headlines(parts) if in_full else present(*blast(alike, parts).rolls)
        elif kind == "zone":
            told = list(dict.fromkeys(line for narration in narrations for line in narration.lines))
            lines += some(told, _LINES_OF_A_KIND, "more, which `/map` shows")
        elif targets:
            lines += some([narration.headline for narration in narrations], _LINES_OF_A_KIND)
        else:
            lines += [line for narration in narrations for line in narration.lines]
    return lines


def _arrivals(exchanges: Sequence[Exchange], step: StepView) -> list[str]:
    """Give a line for each set of like units that has arrived. One that has already left again is only named."""
    newcomers = [exchange.target for exchange in exchanges if exchange.target]
    views = (step.units[unit.id] for unit in newcomers if unit.id in step.units)
    series = (list(alike) for _, alike in groupby(views, lambda view: without_number(view.ref.name)))
    briefs = [units.alike_in_brief(same) for alike in series for same in units.by_state(alike)]
    if passing := [name(unit) for unit in newcomers if unit.id not in step.units]:
        briefs.append(listed(some(passing, _LINES_OF_A_KIND)))
    return [f"Arriving: {brief}" for brief in some(briefs, _LINES_OF_A_KIND)]
