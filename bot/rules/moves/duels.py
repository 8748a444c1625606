"""These moves begin a duel, show its fleets once both players are ready, and concede it."""

from bot.rules import actions, events
from bot.rules.moves import endings
from bot.rules.moves.arrivals import must_differ_in_name
from bot.rules.moves.draft import Draft
from bot.rules.moves.fights import configured, house_rules, open_encounter
from bot.rules.state.duel import SIDES, Duel
from bot.rules.state.encounter import Unit
from bot.rules.values.names import names_for
from bot.rules.values.refusal import Refusal

_USUAL_DEADLINE = 48  # hours. With none, a player who stopped answering would hold a duel up for ever


def begin(draft: Draft, action: actions.BeginDuel) -> None:
    if action.challenger == action.opponent:
        raise Refusal("duel_with_oneself")
    if draft.header.live:
        raise Refusal("duel_needs_the_channel")
    usual = house_rules(draft.header)
    players = (action.challenger, action.opponent)
    duel = Duel(players=players, usual_trust_is_open=usual.trust == "open", usual_deadline=usual.deadline)
    header = usual.but(title="Duel", order="plotted", trust="gm", deadline=usual.deadline or _USUAL_DEADLINE, duel=duel)
    header = configured(header, action.settings)
    open_encounter(draft, header, duel=duel, settings=actions.Settings(deadline=header.deadline))


def _the_duel(draft: Draft) -> Duel:
    if draft.header.duel is None:
        raise Refusal("no_duel")
    return draft.header.duel


def ready(draft: Draft, action: actions.Ready) -> None:
    duel = _the_duel(draft)
    if action.person in duel.ready:
        raise Refusal("ready_already")
    side = duel.side_of(action.person)
    fleet = [unit for unit in draft.units.values() if unit.side == side]
    if not fleet:
        raise Refusal("no_fleet")
    if unplaced := [unit.name for unit in fleet if not unit.position]:
        raise Refusal("fleet_not_placed", names=unplaced[:8])
    draft.set(duel=duel.but(ready=(*duel.ready, action.person)))
    draft.events.append(events.Readied(person=action.person, side=side, is_the_last=bool(duel.ready)))
    if duel.ready:
        _show_both_fleets(draft)


def _show_both_fleets(draft: Draft) -> None:
    """Give each unit the visibility that its crew chose. Of two with the same name, the later gets a number."""
    units = [unit.mustered() for unit in draft.units.values()]
    shown: list[Unit] = []
    for unit in sorted(units, key=lambda unit: unit.visibility == "unseen"):
        taken = [other.name for other in shown if must_differ_in_name(unit, other)]
        seen = (other for other in units if other.visibility != "unseen" or unit.visibility == "unseen")
        reserved = [other.name for other in seen if must_differ_in_name(unit, other)]
        shown.append(unit.but(name=names_for(unit.name, 1, taken, reserved)[0]))
        draft.change(shown[-1], events.Joined)
    draft.begin_turn()


def concede(draft: Draft, action: actions.Concede) -> None:
    duel = _the_duel(draft)
    loser = duel.side_of(action.person)
    (winner,) = set(SIDES) - {loser}
    draft.set(result=draft.header.result.but(winner=winner, conceded_by=loser))
    endings.end(draft, actions.End())
