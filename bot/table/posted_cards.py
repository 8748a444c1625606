"""Cards that have been posted, as they should now read.

A card that asks for an answer or a roll goes on to tell what came of it. An amendment or an undo changes cards too.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence

from bot.rules import actions, events
from bot.rules.history.step import Step
from bot.rules.ledger import Debt, numbers_of
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import Exchange, People, Played, Posted, StepView
from bot.rules.values import limits
from bot.store import step_notes, steps
from bot.table.seat import Seat, public_view

_STEPS_SEARCHED = 10  # how far to look between a unit's HT roll and the step that asked for it
_CARDS_IN_REACH = 7  # the channel's newest. Any other is too far up for a change in it to be noticed


def as_it_stands(seat: Seat, projection: Projection, step: Step) -> StepView | None:
    """The step, with what came of the answers and the rolls that it asked for, and the turn that it began."""
    view = projection.step(step)
    if view is None or view.state != "live":
        return view
    if _began_this_turn(seat, step):
        view = view._replace(turn_going_on=public_view(seat.channel).fight)
    elif _leaves_next_to_a_gm(seat, step):
        view = view._replace(round_is_over=public_view(seat.channel).fight)
    if not (view.waiting or view.owing):
        return view
    answered = frozenset(view.waiting) - numbers_of(seat.ledger.of_units, "answer")
    later = step_notes.ended_in(seat.db, seat.channel.id, answered) if answered else []
    ended_in = filter(None, map(projection.step, steps.several(seat.db, seat.channel.id, later)))
    answers = [_answers_to(view.now or view, each.now or each) for each in ended_in]
    asking = [view, *(each for each in answers if each.answers_or_rolls)]
    rolls = _rolls_asked_for(seat, projection, step, asking)
    owed = {event.unit.id for each in asking for event in each.owing}
    return view._replace(
        answered=answered,
        follow_ups=tuple(sorted([*answers, *rolls], key=lambda each: each.id)),
        rolled=frozenset(owed - numbers_of(seat.ledger.of_units, "roll")),
    )


def _answers_to(asking: StepView, later: StepView) -> StepView:
    """The later step, cut down to its answers to the first one's attacks. It is left whole if it has none."""
    waited = [event for event in asking.events if isinstance(event, events.MayWait) and event.attack]
    targets = {event.unit.id for event in waited}
    attackers = {event.by.id for event in waited if event.by}

    def is_an_answer(exchange: Exchange) -> bool:
        attacker, target = (unit.id if unit else None for unit in (exchange.attacker, exchange.target))
        is_theirs = target in targets if attacker is None else attacker in attackers and target in targets | attackers
        return exchange.is_an_answer_or_a_roll and is_theirs

    return later._replace(exchanges=list(filter(is_an_answer, later.exchanges)) or later.exchanges)


def _rolls_asked_for(seat: Seat, projection: Projection, step: Step, asking: Sequence[StepView]) -> list[StepView]:
    """The later steps that made the HT rolls which these left owing, each cut down to those rolls."""
    owing_since = {event.unit.id: each.id for each in asking for event in each.owing}
    if not owing_since:
        return []
    fight = step.record.after.header.number
    later = steps.next_naming(seat.db, seat.channel.id, fight, owing_since, step.id, _STEPS_SEARCHED)
    rolls = []
    for view in filter(None, map(projection.step, steps.several(seat.db, seat.channel.id, later))):
        due = {unit for unit, since in owing_since.items() if since < view.id}
        rolled = (each for each in view.as_amended if each.is_a_roll)
        theirs = [each for each in rolled if each.target and each.target.id in due]
        if theirs:
            rolls.append(view._replace(exchanges=theirs))
            for unit in filter(None, (each.target for each in theirs)):
                owing_since.pop(unit.id, None)
    return rolls


def outdated_by(
    seat: Seat, debts: Collection[Debt], retaken: Mapping[int, Collection[int]], *, is_seen: bool, is_bookkeeping: bool
) -> Iterator[Posted]:
    """The cards that ask for these debts, or that these amendments have played again, as they should now read.

    The turn's own card says who is awaited, so it changes with those debts too, and with a Done or a sealed order. A
    turn that was only played again keeps its card as it is.

    An edit would tell that something has happened. So a step that the channel does not see (`is_seen`) changes no card,
    and a card that it may no longer see is left as it was posted. Only an amendment is an exception to either.
    """
    if not (is_seen or any(retaken.values())):
        return
    db, channel = seat.db, seat.channel.id
    takes = (take for amendment, ids in retaken.items() for take in steps.retakes(db, channel, amendment, ids))
    amended = {step for step, take in takes if not actions.includes(take.action, actions.Next)}
    outdated = set(amended)

    def parts() -> Iterator[actions.Part]:
        return (part for step in steps.several(db, channel, outdated) for part in actions.parts_of(step.record.action))

    # A roll or an answer is told on the card that asked for it, so that card changes whenever its own would.
    rollers = numbers_of(debts, "roll").union(part.unit for part in parts() if isinstance(part, actions.RollHT))
    outdated.update(_asking_for_rolls(seat, rollers))
    attacks = numbers_of(debts, "answer").union(part.attack for part in parts() if isinstance(part, actions.Defend))
    outdated.update(step_notes.asked_in(db, channel, attacks))
    if debts or is_bookkeeping:
        outdated.update(_with_this_turns_card(seat))
    outsider = seat.projection(private=False)
    for step in steps.several(db, channel, sorted(outdated)):
        if step.message and ((view := as_it_stands(seat, outsider, step)) or step.id in amended):
            yield Posted(step.message, view)


def _asking_for_rolls(seat: Seat, units: frozenset[int]) -> list[int]:
    """The ids of the recent steps that asked for these units' rolls."""
    if not units:
        return []
    recent = steps.naming(seat.db, seat.channel.id, seat.encounter.header.number, units, 0, _STEPS_SEARCHED)
    views = seat.views_of(recent, private=False)
    return [view.id for view in views if any(event.unit.id in units for event in view.owing)]


def _in_reach(seat: Seat) -> list[int]:
    return steps.with_the_newest_cards(seat.db, seat.channel.id, _CARDS_IN_REACH, limits.STEPS.most)


def _with_this_turns_card(seat: Seat) -> list[int]:
    """The id of the Next that began this turn, if its card is in reach."""
    for step in steps.several(seat.db, seat.channel.id, _in_reach(seat)):
        if _began_this_turn(seat, step) and actions.includes(step.record.action, actions.Next):
            return [step.id]
    return []


def _began_this_turn(seat: Seat, step: Step) -> bool:
    header, record = seat.encounter.header, step.record
    return step.state == "live" and header.live and record.before.header.turn != record.after.header.turn == header.turn


def _leaves_next_to_a_gm(seat: Seat, step: Step) -> bool:
    """Whether the step's card should offer Next round: it is the newest, and in free order every player has acted."""
    header = seat.encounter.header
    if header.order != "free" or step.record.after.header.turn != header.turn:
        return False
    ledger = seat.ledger
    return (ledger.all_have_acted or ledger.waits_for_a_gm) and _in_reach(seat)[:1] == [step.id]


def cards_that_tell_of(seat: Seat, played: Played, outdated: Sequence[Posted]) -> list[Posted]:
    """The recent cards that between them tell the whole of an answer or a roll, which then needs no card of its own.

    There are none for any other step, nor for one that must ping someone else, since an edit pings nobody.
    """
    step = played.public
    if step is None or set(played.called) - {seat.audience.person}:
        return []
    # An edit that comes with an answer, as by Always dodge, needs no telling.
    untold = [exchange for exchange in step.exchanges if exchange.is_a_sequel or not exchange.has("edited")]
    in_reach = _in_reach(seat)
    cards = []
    for card in outdated:
        view = card.view
        if view and not view.amended_in and view.id in in_reach:
            told = [
                each for follow_up in view.follow_ups if follow_up.id == step.id for each in follow_up.answers_or_rolls
            ]
            untold = [exchange for exchange in untold if exchange not in told]
            cards += [card] if told else []
    return [] if untold else cards


def changed_while_posting(seat: Seat, messages: Mapping[int, int]) -> tuple[list[Posted], People]:
    """Find which of these messages, keyed by step, were undone, amended or answered while they were being posted."""
    outsider = seat.projection(private=False)
    stored = steps.several(seat.db, seat.channel.id, messages)
    cards = (Posted(messages[step.id], as_it_stands(seat, outsider, step)) for step in stored)
    return [card for card in cards if card.view is None or _has_changed(card.view)], seat.channel.people


def _has_changed(step: StepView) -> bool:
    """Whether the step's card needs an edit. A turn that was only played again does not."""
    has_new_figures = step.replayed_in and not step.events_of(events.TurnBegan)
    return step.state != "live" or bool(step.amended_in or step.answered or step.rolled or has_new_figures)
