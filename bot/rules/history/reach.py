"""Carrying a correction through the later steps, to change only what it reaches.

The rules may have changed since a step was stored. So a step is played twice under today's rules: on the fight as it
was stored, and on the fight as corrected. A unit that comes out alike both times is not reached, and stays as stored.
If it only starts from other figures, and the step does the same to it both times, it gets the change that was stored.
The first of the two plays is called the control, and the second the trial.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from bot.rules import actions, events
from bot.rules.events import Event
from bot.rules.history.replay import AttackId, Faces, Replay, Replayed
from bot.rules.history.step import Retake
from bot.rules.state.encounter import Clock, Encounter, Snapshot, Unit, snapshots
from bot.rules.values.refusal import Refusal


class PastStep(NamedTuple):
    """A step as it was first played, with the fight as it was stored on each side of it."""

    id: int
    before: Encounter
    after: Encounter
    take: Retake
    attack_ids: Sequence[AttackId]


class Retelling:
    """The outcome of playing past steps as `takes` has them. A step that is refused is noted, and left as stored."""

    def __init__(
        self, past: Sequence[PastStep], takes: Mapping[int, Retake], faces: Faces, last_id: int, *, keeps_turns: bool
    ) -> None:
        self.encounter = past[0].before
        self.takes = dict(takes)
        self.last_id = last_id
        self.refusals: dict[int, Refusal] = {}
        self.answers: dict[int, Sequence[Event]] = {}  # by attack, for those answered in a step of their own
        self._faces = faces
        self._keeps_turns = keeps_turns
        self._answering = {key: take for key, take in takes.items() if actions.includes(take.action, actions.Defend)}
        for step in past:
            self._pass(step)

    def _pass(self, step: PastStep) -> None:
        stored = step.before.header  # later steps name units and turns by the numbers that they were given
        self.encounter = self.encounter.but(header=self.encounter.header.but(serial=stored.serial, turn=stored.turn))
        if self.encounter == step.before and self.takes[step.id].action == step.take.action:
            self.encounter, self.takes[step.id] = step.after, step.take
            return
        try:
            self.encounter, self.takes[step.id], self.last_id, answers = self._played(step)
            self.answers |= answers
        except Refusal as refusal:
            self.refusals[step.id] = refusal
            self.encounter = adopting(step.after, step.before, self.encounter)

    def _played(self, step: PastStep) -> Replayed:
        as_stored = Replay(step.id, step.take, step.attack_ids, self.last_id, self._faces)
        control = _unless_refused(as_stored, step.before)
        if control is None:  # today's rules would not have allowed it
            as_stored = as_stored._replace(waives_checks=True)
            control = _unless_refused(as_stored, step.before)
        corrected = as_stored._replace(take=self.takes[step.id], keeps_the_turn=self._keeps_turns)
        if control is None and corrected.take.action == step.take.action and not self._touches_a_difference(step):
            return Replayed(adopting(step.after, step.before, self.encounter), step.take, self.last_id)
        trial = corrected.on(self.encounter, {key: take for key, take in self._answering.items() if key > step.id})
        return trial if control is None else _only_what_is_reached(step, self.encounter, control, trial)

    def _touches_a_difference(self, step: PastStep) -> bool:
        """Whether the step, as stored, changed any unit that is now otherwise than it was then."""
        return not _differing(step.before, step.after).isdisjoint(_differing(step.before, self.encounter))


def _unless_refused(replay: Replay, encounter: Encounter) -> Replayed | None:
    try:
        return replay.on(encounter)
    except Refusal:
        return None


def _only_what_is_reached(step: PastStep, corrected: Encounter, control: Replayed, trial: Replayed) -> Replayed:
    """The trial's outcome for whatever differs from the control's, and the stored outcome for the rest."""
    stored, as_control, as_trial = (_by_unit(take.events or ()) for take in (step.take, control.take, trial.take))
    retold = {key for key in as_control.keys() | as_trial.keys() if as_control[key] != as_trial[key]}
    encounter = adopting(step.after, control.encounter, trial.encounter, also=retold)
    as_then = _changed_as_stored(step, corrected, control.encounter, trial.encounter)
    encounter = Snapshot.model_construct(header=encounter.header, units=dict(as_then)).onto(encounter)
    retold -= as_then.keys()
    clock = Clock.of(encounter.header)
    if not retold and trial.take.action == step.take.action:
        return trial._replace(encounter=encounter, take=step.take.but(clock=clock))
    happened = list(trial.take.events or ())
    for key in (stored.keys() | as_trial.keys()) - retold:
        if stored[key] != as_trial[key]:
            place = next((index for index, event in enumerate(happened) if _subject(event) == key), len(happened))
            happened[place:] = [*stored[key], *(event for event in happened[place:] if _subject(event) != key)]
    return trial._replace(encounter=encounter, take=trial.take.but(events=tuple(happened), clock=clock))


def _changed_as_stored(step: PastStep, corrected: Encounter, control: Encounter, trial: Encounter) -> dict[int, Unit]:
    """The corrected units to which the step does the same in both plays, but not what it did when it was stored."""
    fights = (step.before, step.after, corrected, control, trial)
    in_every_fight = set.intersection(*({unit.id for unit in fight.units} for fight in fights))
    units = {}
    for key in _differing(step.after, control) & _differing(step.before, corrected) & in_every_fight:
        with suppress(ValueError):  # it is reached, or the stored change does not fit its figures
            fields = _with_the_stored_change(*(fight.unit(key).model_dump() for fight in fights))
            units[key] = trial.unit(key).model_validate(fields)
    return units


def _with_the_stored_change(before: Any, after: Any, corrected: Any, control: Any, trial: Any) -> Any:
    """One of a unit's fields after the step, given what it holds in each version of the fight."""
    versions = (before, after, corrected, control, trial)
    if control == trial:
        return after
    if before == after == control and corrected == trial:
        return corrected
    if all(isinstance(version, dict) for version in versions):
        names = before | after | corrected | control | trial
        fields = {name: _with_the_stored_change(*(version.get(name) for version in versions)) for name in names}
        return {name: field for name, field in fields.items() if field is not None or name in after}
    if all(type(version) is int for version in versions) and control - before == trial - corrected:
        return corrected + after - before
    raise ValueError("the correction reaches this field")


def _subject(event: Event) -> int:
    """The id of the unit that the event happened to, or 0 if it happened to the fight."""
    return event.unit.id if isinstance(event, events.UnitEvent) else 0


def _by_unit(happened: Iterable[Event]) -> dict[int, list[Event]]:
    by_unit = defaultdict(list)
    for event in happened:
        by_unit[_subject(event)].append(event)
    return by_unit


def _differing(one: Encounter, other: Encounter) -> set[int]:
    return set(snapshots(one, other)[1].present_or_absent)


def adopting(fight: Encounter, old: Encounter, new: Encounter, also: Collection[int] = ()) -> Encounter:
    """The fight with each unit and setting that differs between `old` and `new`, or is in `also`, as `new` has it."""
    settings = {name: value for name, value in new.header if value != getattr(old.header, name)}
    units = {unit.id: unit for unit in new.units}
    absent = {unit.id: unit for unit in new.absent}
    keys = _differing(old, new).union(also)
    return Snapshot.model_construct(
        header=fight.header.but(**settings),
        units={key: units.get(key) for key in keys},
        absent={key: absent.get(key) for key in keys},
    ).onto(fight)
