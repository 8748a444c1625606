"""A fight is decided when a side wins, or when no more than one side can still fight.

Only units that everyone can see are counted, so players get the same ending whatever is unseen or still to come.
"""

from collections.abc import Collection, Iterable

from bot.rules import actions, events
from bot.rules.allowance import is_spent
from bot.rules.base_unit import Person
from bot.rules.events import Event
from bot.rules.moves.arrivals import bring_back_the_withdrawn
from bot.rules.moves.draft import Draft
from bot.rules.state.encounter import Header, Unit
from bot.rules.state.result import UNDECIDED, Result, Tally
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import COVER


def is_down(header: Header, unit: Unit) -> bool:
    """Say whether the unit has fallen and can do no more. Where fire is simultaneous, it first has its last shot."""
    if not unit.has_fallen or unit.in_action.has_fallen:
        return unit.has_fallen
    return (unit.visibility == "open" and is_spent(unit)) or not set(header.done).isdisjoint(unit.crew)


def _in_sight(units: Iterable[Unit]) -> list[Unit]:
    """Keep the units that count towards an ending: those that everyone can see.

    One with no gauge and no weapon is left out, since it can neither fall nor fight.
    """
    seen = (unit for unit in units if unit.visibility != "unseen" and unit.absence != "to-come")
    return [unit for unit in seen if unit.visibility == "masked" or unit.weapons or unit.condition().gauges]


def camp_of(unit: Unit, gms: Collection[Person]) -> object:
    """Give a key that is the same for all the units that stand or fall together.

    That is usually their side. Ships with no side go by their crews, and GURPS units by whether players run them.
    """
    if unit.side:
        return unit.side_key
    return frozenset(unit.crew) if unit.a_crew_is_a_fleet else set(unit.crew) <= set(gms)


def _standing(header: Header, units: Iterable[Unit], gms: Collection[Person]) -> list[list[Unit]]:
    """Group the units that are in sight and can still fight, with one list for each side."""
    camps: dict[object, list[Unit]] = {}
    for unit in _in_sight(units):
        if not is_down(header, unit):
            camps.setdefault(camp_of(unit, gms), []).append(unit)
    return list(camps.values())


def _with_the_field(result: Result, standing: list[list[Unit]]) -> Result:
    """Give the result with who holds the field, now that only these sides are standing.

    A side with no name goes by the name of its first unit.
    """
    if len(standing) > 1:
        return result.but(is_fought_out=False, holder=None)
    first, *others = standing[0] if standing else [None]
    holder = first and (first.side or (f"{first.name} and allies" if others else first.name))
    return result.but(is_fought_out=True, holder=holder)


def _tally(draft: Draft) -> Tally:
    present = _in_sight(draft.units.values())
    withdrawn = _in_sight(draft.absent.values())
    return Tally(
        survivors=tuple(unit.ref for unit in present if not unit.has_fallen),
        lost=tuple(unit.ref for unit in (*present, *withdrawn) if unit.has_fallen),
        withdrawn=tuple(unit.ref for unit in withdrawn if not unit.has_fallen),
    )


def declare(draft: Draft, winner: str, after_round: int | None) -> None:
    """Have a side win. A win stands until the table plays on, unless a late answer or roll brings another."""
    result = draft.header.result
    is_late = any(_comes_before_the_win(event, draft.header) for event in draft.events[:1])
    another_stands = result.winner and still_waits(draft) and not (is_late and winner != result.winner)
    if not (draft.has_a_new_win or another_stands):
        draft.set(result=result.but(winner=winner), won_after=after_round)
        draft.has_a_new_win = True


def _comes_before_the_win(event: Event, header: Header) -> bool:
    """Say whether the event is a late answer or roll. A roll for the round after a win by time is not one."""
    if isinstance(event, events.HtRolled) and header.won_after and event.before.status:
        owed = sum(roll.times for roll in event.before.status.owed if roll.reason == "consciousness")
        is_the_newest = 0 < owed == sum(roll.reason == "consciousness" for roll in event.rolls)
        return not (is_the_newest and event.unit.id in header.ticked)
    return isinstance(event, events.Dodged | events.Intercepted | events.HtRolled)


def still_waits(draft: Draft) -> bool:
    """Say whether the fight was decided before this step and is still so. Beginning a new turn counts as playing on."""
    return draft.header.is_decided and draft.header.turn == draft.at_first.header.turn


def _fells_nobody(event: Event) -> bool:
    """Say whether the event is a shot, a roll or a move that leaves its unit standing, and so decides nothing."""
    if isinstance(event, events.TacticsBegan):
        return True
    if not isinstance(event, events.UnderFire | events.Dodged | events.Moved | events.Reloaded | events.HtRolled):
        return False
    return not (event.after.destroyed or (event.after.status and event.after.status.helpless))


def judge(draft: Draft) -> None:
    """Bring the result up to date at the end of a step, and announce it if the step has decided the fight."""
    header, before = draft.header, draft.at_first.header
    if not header.moved and all(map(_fells_nobody, draft.events)):
        return
    was = before.result if before.number == header.number else UNDECIDED
    result = _result_now(draft)
    is_news = draft.has_a_new_win or (result.is_fought_out and result != was)
    is_decided = is_news or (still_waits(draft) and bool(result))
    won_after = header.won_after if draft.has_a_new_win or still_waits(draft) else None
    draft.set(result=result, is_decided=is_decided, won_after=won_after)
    if is_news:
        draft.events.append(events.Decided(result=result, tally=_tally(draft)))
        if (hidden := still_to_come(draft.units.values(), draft.absent.values())) and not header.duel:
            draft.events.append(hidden)


def _result_now(draft: Draft) -> Result:
    """Work out the fight's result as the units now stand.

    The field is won only from another side, so a fight that begins with one side in sight is not over.
    """
    header, before = draft.header, draft.at_first
    standing = _standing(header, draft.units.values(), draft.gms)
    if len(standing) > 1 or header.result.is_fought_out:
        return _with_the_field(header.result, standing)
    is_under_way = (
        header.round > 1 or header.engaged or any(unit.has_fallen for unit in _in_sight(draft.units.values()))
    )
    was_contested = before.header.number == header.number and len(_standing(before.header, before.units, draft.gms)) > 1
    return _with_the_field(header.result, standing) if is_under_way and was_contested else header.result


def still_to_come(present: Iterable[Unit], absent: Iterable[Unit]) -> events.StillToCome | None:
    """Find any units that could still fight and that players know nothing of."""
    unseen = tuple(unit.ref for unit in present if unit.visibility == "unseen" and not unit.has_fallen)
    to_come = tuple(unit.ref for unit in absent if unit.absence == "to-come")
    return events.StillToCome(unseen=unseen, to_come=to_come) if unseen or to_come else None


def play_on(draft: Draft, action: actions.PlayOn) -> None:
    """Go on with a decided fight. In a replay, an amendment may have taken the ending away."""
    if not (draft.header.is_decided or draft.is_a_replay):
        raise Refusal("not_decided")
    draft.set(is_decided=False)
    draft.events.append(events.PlayedOn())


def end(draft: Draft, action: actions.End) -> None:
    """End the fight. Any last shots are given up, so the result goes by how each unit now stands."""
    as_they_stand = [unit.but(as_moved=None) for unit in draft.units.values()]
    camps = {camp_of(unit, draft.gms) for unit in _in_sight((*as_they_stand, *draft.absent.values()))}
    result = draft.header.result
    if len(camps) > 1:
        result = _with_the_field(result, _standing(draft.header, as_they_stand, draft.gms))
    has_loot = any(unit.may_have_loot for unit in (*draft.units.values(), *draft.at_first.withdrawn))
    ended = events.Ended(result=result, tally=_tally(draft), has_loot=has_loot)
    draft.set(live=False, result=result, is_decided=False)
    bring_back_the_withdrawn(draft)
    draft.events.append(ended)
    for unit in [unit for unit in draft.units.values() if unit.status.has(COVER)]:
        draft.change(unit.out_of_cover(), events.ConditionSet, name=COVER, removed=True)
