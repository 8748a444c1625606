"""What a GURPS hit would do: to one unit in full, or to each kind of shield side by side."""

from bot.cards.kit.card import Card
from bot.cards.kit.text import NOT_STORED, plain, quoted, upper_first
from bot.cards.narration.gurps_hits import HitWording, caveats
from bot.rules.damage_text import damage_for
from bot.rules.gurps.rulings import GurpsCase, NotableRoll, WhatIf, what_if


def _label(roll: NotableRoll) -> str:
    return f"{roll.which} roll, {roll.points}"


def _outcome(tried: WhatIf) -> str:
    outcome = HitWording(tried.struck).outcome()
    return f"**{upper_first(_label(tried.roll))}:** {outcome}" if tried.roll else f"**{upper_first(outcome)}**"


def _working(tried: WhatIf) -> list[str]:
    """A burst has room only for its totals."""
    hit = HitWording(tried.struck)
    return hit.working() if len(tried.struck.wounds) == 1 else hit.bars()


def _in_brief(kind: str, tries: list[WhatIf]) -> list[str]:
    """Only the middle roll gets its working."""
    middle = tries[len(tries) // 2]
    heading = [f"With the {_label(middle.roll)}:"] if middle.roll else []
    return [f"__{kind}__", *map(_outcome, tries), *quoted([*heading, *_working(middle)])]


def what_if_card(case: GurpsCase) -> Card:
    hit, damage = case.hit, damage_for(case.hit.damage)
    if len(case.targets) > 1:
        against = "each kind of shield"
        lines = [line for unit in case.targets for line in _in_brief(unit.name, what_if(unit, hit))]
    else:
        against, tries = plain(case.targets[0].name), what_if(case.targets[0], hit)
        if len(tries) == 1:
            narration = HitWording(tries[0].struck).narration()
            return Card(narration.headline, narration.in_full(), NOT_STORED, narration.tone)
        lines = [line for tried in tries for line in (_outcome(tried), *quoted(_working(tried)))]
    asked = plain(damage) + (f", {hit.hits} hits," if hit.hits > 1 else "")
    return Card(f"{asked} against {against}", lines + caveats(damage), NOT_STORED)
