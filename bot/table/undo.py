"""Undo and redo. Each is planned from the log, saved in one write, and then made into views for its cards."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from bot.rules import permissions
from bot.rules.history.amendments import differences, worth_telling
from bot.rules.history.step import Record, Step, StepState
from bot.rules.ledger import difference
from bot.rules.secrecy.views import Redo, Rewound, Told
from bot.rules.state.encounter import Encounter, Snapshot, snapshots
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import channels, kept_dice, steps
from bot.store.kept_dice import Roll
from bot.table import posted_cards
from bot.table.commits import is_bookkeeping
from bot.table.dice import rolls_of
from bot.table.seat import Seat, public_view

# The ids of the steps to undo or redo, in order. Each has the ids of the steps that it amended, which is usually none.
StepIds = dict[int, tuple[int, ...]]


class Rewind(NamedTuple):
    """A planned undo or redo. It restores rows and replays nothing, so a fix to the rules cannot rewrite a campaign."""

    state: StepState  # what the steps become
    step_ids: StepIds
    before: Snapshot
    to_save: channels.Changes
    is_seen: bool  # the channel can see one of the steps
    rolls: Sequence[Roll] = ()  # those of the steps that are undone
    is_agreed: bool = False  # both players of a duel chose it, so neither may reverse it alone


def _rewind_to(encounter: Encounter, state: StepState, step_ids: StepIds, seat: Seat) -> Rewind:
    before, after = snapshots(seat.encounter, encounter)
    is_seen = any(seat.views_of(step_ids, private=False))
    return Rewind(state, step_ids, before, channels.pack(seat.db, seat.channel, after), is_seen)


def plan_undo(seat: Seat, how_many: int, pressed: int | None = None) -> Rewind:
    """Plan to undo the newest steps. A button gives `pressed`, the step that it belongs to."""
    limits.STEPS.check(how_many)
    encounter = seat.encounter
    undone: StepIds = {}
    rolls: list[Roll] = []
    for step in islice(_in_undo_order(seat), how_many):
        if pressed is not None and pressed != step.id:
            break
        permissions.check_undo(encounter, step, seat.audience)
        encounter = step.record.undoing(encounter.header).onto(encounter)
        undone[step.id] = step.record.retaken
        rolls += rolls_of(step)
    if pressed is not None and not undone:
        its_step = seat.step(pressed)
        raise Refusal("not_newest" if its_step and its_step.state == "live" else "already_undone", step=pressed)
    if len(undone) < how_many:
        raise Refusal("too_few_steps" if undone else "no_steps", to="undo", there_are=len(undone))
    return _rewind_to(encounter, "undone", undone, seat)._replace(rolls=rolls)


def _in_undo_order(seat: Seat) -> Iterator[Step]:
    """The steps to undo, newest first.

    A player's undo passes over steps that they cannot see, provided that it leaves those steps unaffected.
    """
    caller = seat.audience
    projection = seat.projection()
    skipped: list[Step] = []
    for step in steps.to_undo(seat.db, seat.channel.id):
        may_skip = not caller.is_gm and step.author != caller.person and len(skipped) < limits.STEPS.most
        if may_skip and not projection.step(step):
            skipped.append(step)
        elif all(step.record.is_independent_of(later.record) for later in skipped):
            yield step
        else:
            break
    yield from skipped[:1]  # the caller is then refused, and told that the step is someone else's


def plan_redo(seat: Seat, how_many: int, pressed: int | None = None) -> Rewind:
    """Plan to redo steps. A button gives `pressed`, the oldest of the steps that its card undid."""
    limits.STEPS.check(how_many)
    encounter = seat.encounter
    redone: StepIds = {}
    for step in islice(steps.to_redo(seat.db, seat.channel.id), how_many):
        if pressed is not None and not redone and pressed != step.id:
            break
        if not (seat.audience.is_gm or step.undone_by == seat.audience.person or seat.projection().step(step)):
            break  # the refusal must not tell of a hidden step
        permissions.check_redo(step, seat.audience)
        encounter = step.record.redoing(encounter.header).onto(encounter)
        redone[step.id] = step.record.retaken
    if len(redone) < how_many:
        raise Refusal("too_few_steps" if redone else "no_steps", to="redo", there_are=len(redone))
    return _rewind_to(encounter, "live", redone, seat)


def carry_out(seat: Seat, rewind: Rewind) -> Rewind:
    step_ids = list(rewind.step_ids)
    undoing = rewind.state == "undone"
    if undoing:
        steps.abandon_undone(seat.db, seat.channel.id, before=step_ids[0])  # so that redo always retraces undo
        kept_dice.add(seat.db, seat.channel.id, rewind.rolls)
    steps.set_state(
        seat.db, seat.channel.id, step_ids, rewind.state, seat.me if undoing and not rewind.is_agreed else None
    )
    seat.save(rewind.to_save)
    return rewind


def views_of(seat: Seat, rewind: Rewind) -> Rewound:
    """Gather what the cards of an undo or a redo show."""
    outsider = seat.projection(private=False)
    caller = seat.projection()

    def told(step: Step) -> Told:
        return Told(posted_cards.as_it_stands(seat, outsider, step), caller.step(step), step.message)

    before, after = worth_telling(rewind.before, rewind.to_save.snapshot)
    net = Record(action=None, events=tuple(differences(before, after)), before=before, after=after)
    owed = difference(before, after, seat.encounter, seat.channel.party)
    stored = steps.several(seat.db, seat.channel.id, rewind.step_ids)
    # For each step that only kept the books, whether it had a card.
    had_cards = [bool(step.message) for step in stored if is_bookkeeping(step.record)]
    is_quiet = had_cards.count(False) == len(rewind.step_ids) and set(owed.called) <= {seat.audience.person}
    debts = owed.settled | owed.arisen
    return Rewound(
        redo=Redo(min(rewind.step_ids), len(rewind.step_ids)) if rewind.state == "undone" else None,
        steps=map(told, steps.several(seat.db, seat.channel.id, rewind.step_ids)),
        changes=told(Step(0, seat.me, net)),  # a stand-in step, which is never stored
        corrected=posted_cards.outdated_by(
            seat, debts, rewind.step_ids, is_seen=rewind.is_seen, is_bookkeeping=bool(had_cards)
        ),
        people=seat.channel.people,
        table=public_view(seat.channel).fight if owed.called else None,
        called=owed.called,
        orders_shown=owed.orders_shown,
        is_quiet=is_quiet,
    )
