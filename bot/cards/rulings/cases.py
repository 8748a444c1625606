"""/ruling hit and /ruling odds, each passed to its game's card."""

from bot.cards.kit.card import Card
from bot.cards.rulings import gurps_what_if, thrust_what_if
from bot.rules.rulings.cases import Case
from bot.rules.rulings.gurps_cases import Attacking, GurpsCase
from bot.rules.values.refusal import refuse_options


def what_if(case: Case) -> Card:
    return gurps_what_if.what_if_card(case) if isinstance(case, GurpsCase) else thrust_what_if.what_if_card(case)


def odds(case: Case, per_round: int | None, attacking: Attacking, pds: int | None = None) -> Card:
    from bot.cards.rulings import gurps_odds, thrust_odds  # numpy is loaded on first use

    if isinstance(case, GurpsCase):
        refuse_options("that is for Full Thrust", pds=pds)
        return gurps_odds.odds_card(case, per_round, attacking)
    refuse_options("Full Thrust weapons go by range", **attacking.options)
    return thrust_odds.odds_card(case, per_round, pds)
