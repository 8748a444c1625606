"""What is chosen for the players when a deadline passes."""

from collections.abc import Iterator

from bot.rules import actions
from bot.rules.choices.answers import is_called_on
from bot.rules.choices.choice import DEFENCES, Kind, Viewer
from bot.rules.choices.choice_list import candidates
from bot.rules.ledger import Ledger
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience, Party

# How a unit answers: the first of these that it can choose. Of its defences, the best is listed first.
_PREFERRED: tuple[tuple[Kind, ...], ...] = (("dodge all",), DEFENCES, ("take all",), ("take",))


def deadline_steps(encounter: Encounter, party: Party) -> Iterator[actions.Action]:
    """The step in which players' units dodge and roll, and the players who are awaited pass.

    In a duel nobody passes. The turn is only marked as overdue, which lets either player end it.

    That step may need more dice than a command can have. So smaller ones follow, to be tried in its place, each with
    half as many rolls.
    """
    ledger = Ledger(encounter, party)
    awaited = ledger.awaited
    passing = tuple(person for person in awaited if person in party.players and not encounter.header.duel)
    is_the_enemy_to_come = encounter.header.anyone_runs_the_enemy and ledger.gms_units_awaited
    moving_on = [actions.Next()] if passing and len(passing) == len(awaited) and not is_the_enemy_to_come else []
    called_on = [unit for unit in encounter.units if party.players_of(unit) and is_called_on(unit)]
    rolls = [part for unit in called_on for part in actions.parts_of(_answer(encounter, party, unit))]
    rolls += [actions.RollHT(unit=unit.id, if_owed=True) for unit in called_on]  # an answer can bring one on
    while True:
        yield actions.together([actions.TimeOut(passing=passing), *rolls, *moving_on])
        if not rolls:
            return
        rolls = rolls[: len(rolls) // 2]


def _answer(encounter: Encounter, party: Party, unit: Unit) -> actions.Action | None:
    clock = Viewer(encounter, Audience(party.players_of(unit)[0], is_gm=True), party)
    listed = list(candidates(clock, [unit]))
    return next((choice.action for kinds in _PREFERRED for choice in listed if choice.kind in kinds), None)
