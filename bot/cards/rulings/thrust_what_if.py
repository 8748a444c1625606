"""What a Full Thrust salvo would do: with the dice that were entered, or else on average."""

from bot.cards.kit.card import Card
from bot.cards.kit.text import NOT_STORED
from bot.cards.narration import thrust_hits
from bot.rules.rulings.thrust_cases import ThrustCase, what_if


def what_if_card(case: ThrustCase) -> Card:
    if case.needs_dice:
        from bot.cards.rulings.thrust_odds import spread_card  # numpy is loaded on first use

        return spread_card(case, side_by_side=False)
    narration = thrust_hits.fired(what_if(case), hull_is_known=case.hull_is_known)
    return Card(narration.headline, narration.in_full(), NOT_STORED, narration.tone)
