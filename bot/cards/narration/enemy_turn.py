"""The card of an enemy's turn has a line for each thing that was done, and then says whose turn has come."""

from collections.abc import Sequence

from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, listed, name, present, some
from bot.cards.narration.blasts import is_of_a_blast
from bot.cards.narration.exchanges import narrate_exchange
from bot.cards.narration.narration import Narration, under_headlines
from bot.cards.narration.volleys import volley
from bot.rules import events
from bot.rules.secrecy.views import Exchange, People, StepView

_CUT_SHORT = "⚠ One step has room for no more, so some units have yet to act. Answer any attacks, and run it again."
_UNDER_FIRE = {"aimed", "dodged", "struck", "fired", "ordnance", "intercepted", "blasted"}
_NEEDS_NO_TELLING = ("tactics", "finished", "plotted", "turn", "joined")


def is_of_the_enemy(step: StepView) -> bool:
    return any(each.has("tactics") for each in step.exchanges[:1])


def last_turn_begun(step: StepView) -> int:
    """Find the place among the step's exchanges at which its last new turn or its plotted move begins."""
    places = (place for place, exchange in enumerate(step.exchanges) if exchange.has("turn", "revealed"))
    return max(places, default=len(step.exchanges))


def _moves(exchanges: Sequence[Exchange], step: StepView, people: People, most: int | None) -> list[str]:
    """Give a line for each move. If there are many, the units are only named, since the map shows where they are."""
    moves = [each for each in exchanges if each.has("moved")]
    if most and len(moves) > 3:
        return [f"{listed(some([name(each.target) for each in moves if each.target], most))} move"]
    return [narrate_exchange(each, step, people).headline for each in moves]


def what_the_enemy_did(exchanges: Sequence[Exchange], step: StepView, people: People, most: int | None) -> Narration:
    """Tell the exchanges of an enemy's turn. With no limit on the lines, each attack has all of its working."""
    fire = [each for each in exchanges if each.events[0].type in _UNDER_FIRE or is_of_a_blast(each)]
    deeds = [each for each in exchanges if not (each in fire or each.has("moved", *_NEEDS_NO_TELLING))]
    lines = [
        *_moves(exchanges, step, people, most),
        *some([narrate_exchange(each, step, people).in_a_line for each in deeds], most),
    ]
    if any(each.is_cut_short for each in step.events_of(events.TacticsBegan)):
        lines.insert(0, _CUT_SHORT)
    if not fire:
        sealed = sum(each.has("plotted") for each in exchanges)
        nothing = f"{counted(sealed, 'order')} sealed" if sealed else "no attack"
        return Narration(f"Enemy turn: {nothing}", lines, Tone.CALM)
    if most:  # those whom a blast did not touch are left to the working
        fire = [each for each in fire if not isinstance(each.events[-1], events.Blasted)] or fire
    parts = [narrate_exchange(each, step, people) for each in fire]
    told = volley(fire, parts, is_a_whole_turn=True)
    working = told.rolls if most else under_headlines(parts)
    return Narration(_headline(fire), told.lines if most else (), told.tone, [*lines, *working])


def _headline(fire: Sequence[Exchange]) -> str:
    aimed = [each.events[0] for each in fire if isinstance(each.events[0], events.Aimed)]
    salvos = sum(each.events[0].type in {"fired", "ordnance"} for each in fire)
    hits = sum(bool(each.hits) for each in aimed)
    on_target = aimed and f"{hits} of {counted(len(aimed), 'attack')} on target"
    return f"Enemy turn: {listed(present(on_target, salvos and counted(salvos, 'attack'))) or 'no attack'}"
