"""Who may do what."""

from bot.rules import actions, events
from bot.rules.actions import Action
from bot.rules.history.step import Step
from bot.rules.ledger import Ledger
from bot.rules.moves import conditions
from bot.rules.moves.games import game_of
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience, Party
from bot.rules.state.turn_order import units_up
from bot.rules.values.refusal import Refusal


def check(encounter: Encounter, action: Action, who: Audience, party: Party) -> None:
    """Raise a refusal unless this person may take this action."""
    if not who.is_gm or encounter.header.duel:  # a duel's units stay their crews' own, even once it is over
        for part in actions.parts_of(action):
            _check_part(encounter, part, who, party)


def _check_part(encounter: Encounter, action: actions.Part, who: Audience, party: Party) -> None:
    match action:
        case actions.Add():
            _check_add(action, who)
        case actions.Strike():
            if action.by is not None:
                who.must_run(encounter.unit(action.by))
        case actions.SetCrew():
            _check_crew(encounter.unit(action.unit), action, who)
        case actions.TakeSeat():
            _check_seat(encounter.unit(action.unit), action, who, party)
        case actions.Defend():
            _check_answer(encounter, action, who)
        case actions.UnitAction():
            _check_unit_action(encounter, action, who)
        case actions.Next():
            _check_next(encounter, action, who, party)
        case actions.Done():
            _check_done(encounter, who)
        case actions.Ready() | actions.Concede() if action.person == who.person:
            pass
        case actions.SetZone():
            who.must_be_gm("add, change or remove a zone")
        case _:
            who.must_be_gm("start, end or change the encounter")


def _check_add(action: actions.Add, who: Audience) -> None:
    if any(unit.crew != (who.person,) for unit in action.units):
        who.must_be_gm("add a unit for someone else")
    if action.script:
        who.must_be_gm("add zones, When lines, goals, clocks or units that arrive later")


def _check_unit_action(encounter: Encounter, action: actions.UnitAction, who: Audience) -> None:
    unit = encounter.unit(action.unit)
    who.must_run(unit)
    if isinstance(action, actions.Loot):
        _check_loot(encounter.unit(action.fallen), who)
    what = conditions.needs_a_gm(unit, action) if isinstance(action, actions.SetCondition) else None
    if what := what or game_of(unit).needs_a_gm(unit, action):
        who.must_be_gm(what)


def _check_loot(fallen: Unit, who: Audience) -> None:
    """Let a crew take from any fallen unit whose figures it may see, since what a unit carries is among those."""
    if fallen.has_fallen and fallen.visibility != "open" and not who.runs(fallen):
        raise Refusal("loot_is_hidden", unit=fallen.name)


def _check_seat(unit: Unit, action: actions.TakeSeat, who: Audience, party: Party) -> None:
    if not party.open_seats(unit):
        raise Refusal("seat_taken")
    if action.person != who.person or not party.players.isdisjoint(action.leaving):
        who.must_be_gm("change who else is in a crew")


def _check_answer(encounter: Encounter, action: actions.Defend, who: Audience) -> None:
    who.must_run(encounter.unit(action.unit))
    for friend in (encounter.unit(guard.unit) for guard in action.guards or ()):
        if not may_call_on(encounter, friend, who):
            raise Refusal("not_crew", unit=friend.name)


def may_call_on(encounter: Encounter, friend: Unit, who: Audience) -> bool:
    """Whether this person may use the friend's point defence. Under open trust, anyone may use an open unit's."""
    return who.runs(friend) or (friend.visibility == "open" and encounter.header.trust == "open")


def _check_crew(unit: Unit, action: actions.SetCrew, who: Audience) -> None:
    """Refuse to remove anyone who joined the crew earlier. A crew is listed by joining, with its owner first."""
    who.must_run(unit)
    if action.remove and action.person in unit.crew[: unit.crew.index(who.person)]:
        raise Refusal("senior_crew", unit=unit.name)


def _check_next(encounter: Encounter, action: actions.Next, who: Audience, party: Party) -> None:
    ledger = Ledger(encounter, party)
    if who.has_leave or (encounter.header.is_plotted and ledger.is_the_last(who.person)):
        return
    if not any(map(who.runs, units_up(encounter))):
        raise Refusal("next_is_not_yours")
    if action.rounds:
        who.must_be_gm("pass whole rounds")
    if encounter.header.order == "sides" and set(ledger.awaited) - {who.person}:
        raise Refusal("side_has_yet_to_act")


def _check_done(encounter: Encounter, who: Audience) -> None:
    if not any(map(who.runs, encounter.units)):
        raise Refusal("no_unit_of_yours")
    if encounter.header.in_turns and not any(map(who.runs, units_up(encounter))):
        raise Refusal("not_your_turn" if units_up(encounter) else "nobody_up")


def _overrules(step: Step, who: Audience) -> bool:
    """Say whether this person may undo or redo the step, whoever took it.

    A GM may, except in a duel, where it takes the opponent's approval.
    """
    return who.has_leave if step.record.after.header.duel else who.is_gm


def check_undo(encounter: Encounter, step: Step, who: Audience) -> None:
    header = step.record.after.header
    if isinstance(step.record.action, actions.BeginDuel) or (header.is_mustering and who.has_leave):
        raise Refusal("duel_stands")
    if _overrules(step, who):
        return
    if step.author != who.person:
        raise Refusal("duel_stands" if header.duel else "not_your_step")
    shows_the_fleets = any(isinstance(event, events.Readied) and event.is_the_last for event in step.record.events)
    if step.record.is_agreed or shows_the_fleets or isinstance(step.record.action, actions.Concede):
        raise Refusal("duel_stands")
    if any(isinstance(event, events.Revealed) for event in step.record.events):
        raise Refusal("gm_only", to="undo a move, now that the orders are known")
    if encounter.header.trust == "gm" and _has_a_known_roll(encounter, step, who):
        raise Refusal("trust_gm", what="undo a roll")


def _has_a_known_roll(encounter: Encounter, step: Step, who: Audience) -> bool:
    """Whether the step rolled any dice besides the HT rolls of hidden units, of which this person knows nothing."""
    hidden = {unit.id for unit in encounter.units if unit.visibility != "open" and not who.runs(unit)}
    return any(not (purpose.kind.startswith("HT") and purpose.unit in hidden) for purpose, _ in step.record.throws)


def check_redo(step: Step, who: Audience) -> None:
    if not _overrules(step, who) and step.undone_by != who.person:
        raise Refusal("not_your_undo")
