"""Correcting an old step, and carrying that through the later ones."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.history.corrections import Amendment, corrected
from bot.rules.history.reach import PastStep, Retelling, adopting
from bot.rules.history.replay import Faces, attack_ids
from bot.rules.history.step import Record, Retake, RolledAction, Step
from bot.rules.state.encounter import Clock, Encounter, Header, Snapshot, Unit, snapshots
from bot.rules.state.turn_order import side_up, units_up
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal


class Amending(NamedTuple):
    record: Record
    retakes: dict[int, Retake]  # by the id of the step


def amend(encounter: Encounter, newest_first: Iterable[Step], amendment: Amendment, faces: Faces) -> Amending:
    """Amend a step, and change the later ones that this reaches. `newest_first` is the live steps.

    The steps are told twice, as they stand and as amended, and only what differs is taken. So an earlier amendment is
    not worked afresh for units that this one does not reach.
    """
    past, takes = _wound_back(encounter, newest_first, amendment.step)
    then = next(step.before for step in past if step.id == amendment.step)
    take = corrected(takes[amendment.step], amendment, then, encounter)
    keeps_turns = not actions.includes(takes[amendment.step].action, actions.Next)  # voiding one moves the turn
    standing = Retelling(past, takes, faces, encounter.header.serial, keeps_turns=True)
    amended = Retelling(past, takes | {amendment.step: take}, faces, encounter.header.serial, keeps_turns=keeps_turns)
    for step, refusal in amended.refusals.items():
        if step == amendment.step:
            raise refusal
        if step not in standing.refusals:
            raise Refusal("later_step_illegal", step=step, cause=refusal)
    retakes = {step: take for step, take in amended.takes.items() if take != standing.takes[step]}
    later = adopting(encounter, standing.encounter, amended.encounter)
    turn = list(_turn_change(encounter, later))
    header = later.header.but(turn=encounter.header.turn + len(turn), serial=amended.last_id)
    before, after = snapshots(encounter, later.but(header=header))
    happened = (
        events.Amended(step=amendment.step, void=amendment.void, options=tuple(amendment.options), retold=True),
        *_with_its_answers(amended, amendment.step),
        *turn,
        *differences(*worth_telling(before, after)),
        *_new_sequel(standing, amended, later.header),
    )
    return Amending(Record(action=None, events=happened, before=before, after=after, retaken=tuple(retakes)), retakes)


def _wound_back(
    encounter: Encounter, newest_first: Iterable[Step], target: int
) -> tuple[list[PastStep], dict[int, Retake]]:
    """The steps from the target on, oldest first, and each as it now stands.

    They begin earlier if an amendment among them changed an older step.
    """
    past, takes, oldest = [], {}, target
    for how_far, step in enumerate(newest_first, 1):
        record = step.record
        if step.id < oldest or (step.id > target and how_far >= limits.STEPS.most):
            break
        if step.id == target and (not record.action or record.before.header.number != record.after.header.number):
            raise Refusal("cannot_amend", step=target)
        after, encounter = encounter, record.undoing(encounter.header).onto(encounter)
        oldest = min([oldest, *record.retaken])
        if record.action:  # earlier amendments are not played again: they live on in the steps that they changed
            rolled = {field: getattr(record, field) for field in RolledAction.model_fields}
            first = Retake(**rolled, events=record.events, clock=Clock.of(record.after.header))
            retake = step.retold.retake if step.retold else first
            takes[step.id] = retake.but(clock=retake.clock or first.clock)
            serial = record.before.header.serial
            before = encounter.but(header=encounter.header.but(serial=serial))
            past.append(PastStep(step.id, before, after, first, attack_ids(serial, record.events, retake.events or ())))
    if target not in takes:
        raise Refusal("no_such_step", step=target, most=limits.STEPS.most)
    return past[::-1], dict(sorted(takes.items()))


def _with_its_answers(retelling: Retelling, step: int) -> list[events.Event]:
    """The step's events and those of the later answers to its attacks, without what the unit then caught up on."""
    happened = events.before_the_sequel(retelling.takes[step].events or ())
    attacks = [event.attack for event in happened if isinstance(event, events.MayWait) and event.attack]
    answers = (event for attack in attacks for event in retelling.answers.get(attack, ()))
    return [event for event in (*happened, *answers) if not isinstance(event, events.CaughtUp)]


def _new_sequel(standing: Retelling, amended: Retelling, now: Header) -> list[events.Event]:
    """Give the events of the novas and `When` lines that only an amendment sets off, and of any ending it brings."""
    old, new = ([event for take in each.takes.values() for event in take.events or ()] for each in (standing, amended))
    told: list[events.Event] = [
        event for event in new if isinstance(event, events.Cued | events.Said) and event not in old
    ]
    had_a_nova = {event.unit.id for event in old if isinstance(event, events.Nova)}
    told[:0] = (event for event in new if isinstance(event, events.Nova) and event.unit.id not in had_a_nova)
    decided = [event for event in new if isinstance(event, events.Decided) and event.result == now.result][-1:]
    is_news = now.is_decided and now.result != standing.encounter.header.result
    return [*told, *decided] if is_news else list(told)


def _turn_change(was: Encounter, now: Encounter) -> Iterator[events.TurnBegan]:
    if (was.header.round, was.header.up) != (now.header.round, now.header.up):
        up = next(iter(units_up(now)), None)
        yield events.TurnBegan(round=now.header.round, up=up.ref if up else None, side=side_up(now.header, up))


_NEVER_TOLD = ("last_attack", "turn_so_far", "pace", "tactic")


def worth_telling(before: Snapshot, after: Snapshot) -> tuple[Snapshot, Snapshot]:
    """Give the two snapshots, without the units that differ only in their tactics or the notes of their turns."""

    def differs(old: Unit | None, new: Unit | None) -> bool:
        return not (old and new) or old.but(**{name: getattr(new, name) for name in _NEVER_TOLD}) != new

    keys = [key for key in after.units if differs(before.units[key], after.units[key])]
    old_units = {key: before.units[key] for key in keys}
    return before.but(units=old_units), after.but(units={key: after.units[key] for key in keys})


def differences(before: Snapshot, after: Snapshot) -> Iterator[events.Event]:
    """Yield the differences between the units as events, so that they pass through the same projection."""
    for key in sorted(after.units):
        old = before.units[key]
        new = after.units[key]
        if old and new:
            yield events.Corrected(
                unit=new.ref, before=old.condition(), after=new.condition(), hits_waiting=_hits_waiting(old, new)
            )
        elif unit := old or new:
            event = events.Joined if new else events.Left
            yield event(unit=unit.ref, before=unit.condition(), after=unit.condition())


def _hits_waiting(old: Unit, new: Unit) -> int | None:
    before, after = ([attack.but(since=()) for attack in unit.incoming] for unit in (old, new))
    return sum(attack.hits for attack in after) if before != after else None
