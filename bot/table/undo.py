"""Undoing and redoing: worked out from the log, then saved in one go, then told."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from bot.rules import permissions
from bot.rules.history.amendments import differences, worth_telling
from bot.rules.history.step import Record, Step, StepState
from bot.rules.secrecy.views import Redo, Rewound, Told
from bot.rules.state.encounter import Encounter, Snapshot, snapshots
from bot.rules.state.ledger import difference
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal
from bot.store import channels, steps
from bot.table import posted_cards
from bot.table.seat import Seat, public_scene


class Rewind(NamedTuple):
    """Rows are restored and never replayed, so a later fix to the rules cannot rewrite an old campaign."""

    state: StepState  # what the steps become
    retaken: dict[int, tuple[int, ...]]  # the steps in order, each with those that it had changed, if an amendment
    before: Snapshot
    after: channels.Changes


def _to(encounter: Encounter, state: StepState, retaken: dict[int, tuple[int, ...]], seat: Seat) -> Rewind:
    before, after = snapshots(seat.encounter, encounter)
    return Rewind(state, retaken, before, seat.pack(after))


def plan_undo(how_many: int, only: int | None, seat: Seat) -> Rewind:
    """A button gives `only`, the step that it belongs to."""
    limits.STEPS.check(how_many)
    encounter, undone = seat.encounter, dict[int, tuple[int, ...]]()
    for step in islice(_in_undo_order(seat), how_many):
        if only is not None and only != step.id:
            break
        permissions.check_undo(encounter, step, seat.audience)
        encounter, undone[step.id] = step.record.undoing(encounter.header).onto(encounter), step.record.retaken
    if only is not None and not undone:
        pressed = steps.get(seat.db, seat.channel.id, only)
        raise Refusal("not_newest" if pressed and pressed.state == "live" else "already_undone", step=only)
    if len(undone) < how_many:
        raise Refusal("too_few_steps" if undone else "no_steps", to="undo", there_are=len(undone))
    return _to(encounter, "undone", undone, seat)


def _in_undo_order(seat: Seat) -> Iterator[Step]:
    """Steps that the caller cannot see are passed over, where the one beneath has no bearing on them."""
    caller, projection, passed = seat.audience, seat.projection(), list[Step]()
    for step in steps.to_undo(seat.db, seat.channel.id):
        may_pass = not caller.is_gm and step.author != caller.person and len(passed) < limits.STEPS.most
        if may_pass and not projection.step(step):
            passed.append(step)
        elif all(step.record.is_independent_of(later.record) for later in passed):
            yield step
        else:
            break
    yield from passed[:1]  # it is someone else's, which is what the caller is told


def plan_redo(how_many: int, only: int | None, seat: Seat) -> Rewind:
    """A button gives `only`, the oldest of the steps that its card undid."""
    limits.STEPS.check(how_many)
    encounter, redone = seat.encounter, dict[int, tuple[int, ...]]()
    for step in islice(steps.to_redo(seat.db, seat.channel.id), how_many):
        if only is not None and not redone and only != step.id:
            break
        permissions.check_redo(step, seat.audience)
        encounter, redone[step.id] = step.record.redoing(encounter.header).onto(encounter), step.record.retaken
    if len(redone) < how_many:
        raise Refusal("too_few_steps" if redone else "no_steps", to="redo", there_are=len(redone))
    return _to(encounter, "live", redone, seat)


def carry_out(seat: Seat, rewind: Rewind) -> Rewind:
    turned, undoing = list(rewind.retaken), rewind.state == "undone"
    if undoing:
        steps.abandon_undone(seat.db, seat.channel.id, before=turned[0])  # so that redo always retraces undo
    steps.set_state(seat.db, seat.channel.id, turned, rewind.state, seat.me if undoing else None)
    seat.save(rewind.after)
    return rewind


def tell(seat: Seat, rewind: Rewind) -> Rewound:
    outsider, caller = seat.projection(private=False), seat.projection()

    def told(step: Step) -> Told:
        return Told(posted_cards.as_it_stands(seat, outsider, step), caller.step(step), step.message)

    before, after = worth_telling(rewind.before, rewind.after.snapshot)
    net = Record(action=None, events=tuple(differences(before, after)), before=before, after=after)
    owed = difference(before, after, seat.encounter, seat.channel.party)
    return Rewound(
        redo=Redo(min(rewind.retaken), len(rewind.retaken)) if rewind.state == "undone" else None,
        steps=map(told, steps.several(seat.db, seat.channel.id, rewind.retaken)),
        changes=told(Step(0, seat.me, net)),
        corrected=posted_cards.outdated_by(seat, owed.settled | owed.arisen, rewind.retaken),
        people=seat.channel.people,
        table=public_scene(seat.channel).view if owed.called else None,
        called=owed.called,
    )
