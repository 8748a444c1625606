"""These cards say how fair a fight is, and how far the working out has got."""

from bot.cards.kit.card import Attachment, Card, Tone, shortened
from bot.cards.kit.text import NOT_STORED, counted, dotted, listed, name, plain, present, some
from bot.cards.pictures import charts
from bot.rules.tactics.balance import MARGIN_WANTED, Balance, margin_of
from bot.rules.tactics.simulation import LAST_ROUND

_SIDES_SHOWN = 6
_HEROES_SHOWN = 12


def _share(times: int, balance: Balance) -> str:
    return f"{times / balance.fights:.0%}"


def _points(margin: float) -> str:
    return f"{100 * margin:.0f}"


def _wins(balance: Balance) -> list[str]:
    lines = [
        f"**{plain(side)}** {_share(wins, balance)} ± {_points(margin_of(wins, balance.fights))}"
        for side, wins in balance.wins.items()
    ]
    return some(lines, _SIDES_SHOWN, "more sides")


def progress_card(balance: Balance) -> Card:
    so_far = [f"So far, after {counted(balance.fights, 'fight')}:", *_wins(balance)] if balance.fights else []
    return Card("Playing the fight out…", so_far or ["This takes up to 20 seconds."], NOT_STORED, Tone.QUIET)


def _chart(balance: Balance) -> list[Attachment]:
    sides = [side for side, wins in balance.wins.items() if wins][:_SIDES_SHOWN]

    def draw() -> bytes:
        labels = charts.labels_for(sides)
        wins = {labels[side]: balance.wins_by_round(side) for side in sides}
        return charts.wins_by_round(wins, balance.trial.encounter.header.round)

    shares = listed([f"{side} {_share(balance.wins[side], balance)}" for side in sides])
    alt = shortened(f"Chart of the fights won by the end of each round, which rises to {shares}.", 1_000)
    return [Attachment("balance.png", draw, alt)] if sides else []


def _method(balance: Balance) -> list[str]:
    trial = balance.trial
    start = "its start" if trial.is_from_its_start else f"round {trial.encounter.header.round} as it stands"
    return present(
        f"This is a simulation of ordinary play: {counted(balance.fights, 'fight')} from {start}, with every unit on "
        "its tactic. Each margin is in points, at 95% confidence.",
        trial.is_as_a_player_knows_it
        and "It leaves out what only a GM knows, such as any unseen units, reinforcements or endings of the GM's own.",
        balance.margin > MARGIN_WANTED and "Its 20 seconds ran out, so the margins are wider than 5 points.",
    )


def balance_card(balance: Balance) -> Card:
    """Build the answer. Its footer repeats the result, since the chart pushes the lines out of a phone's view."""
    soonest, usual, latest = balance.last_rounds
    spread = f", and mostly in rounds {soonest} to {latest}" if soonest != latest else ""
    falls = [f"{name(unit)} {_share(times, balance)}" for unit, times in balance.falls]
    why_draws = balance.draws and f"(nobody left, or no result after {LAST_ROUND} rounds)"
    lines = [
        *_wins(balance),
        " ".join(present("**Draws**", _share(balance.draws, balance), why_draws)),
        f"It usually ends in round {usual}{spread}." if 2 * balance.draws < balance.fights else None,
        falls and f"**How often each falls:** {', '.join(some(falls, _HEROES_SHOWN))}",
    ]
    in_brief = (f"{shortened(side, 30)} {_share(wins, balance)}" for side, wins in list(balance.wins.items())[:3])
    footer = dotted(*in_brief, f"± {_points(balance.margin)}", NOT_STORED)
    title = f"Balance of {plain(balance.trial.encounter.header.title or 'this fight')}"
    return Card(title, [*present(*lines), "", *_method(balance)], footer, attachments=_chart(balance))
