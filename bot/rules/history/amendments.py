"""Correcting an old step, and playing the later ones again with the dice that they had."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.history.replay import Replay, attack_ids
from bot.rules.history.step import Record, Retake, RolledAction, Step
from bot.rules.state.encounter import Clock, Encounter, Snapshot, Unit, snapshots
from bot.rules.state.turn_order import side_up, units_up
from bot.rules.values import limits
from bot.rules.values.model import Frozen
from bot.rules.values.refusal import Refusal


class Amendment(Frozen):
    step: int
    target: int | None = None
    facing: str | None = None
    damage: str | None = None
    weapon: str | None = None
    void: bool = False
    location: str | None = None
    blast: tuple[actions.InBlast, ...] = ()  # where the target was given with distances
    centred: bool = False  # the target was given with a bare @

    @property
    def options(self) -> dict[str, object]:
        """What the GM typed in place of the step's own."""
        typed = {"target", "facing", "damage", "location"}
        return {name: value for name, value in self.given().items() if name in typed}


class Amending(NamedTuple):
    record: Record
    retakes: dict[int, Retake]  # by the id of the step


class _Past(NamedTuple):
    """A fight that has been wound back, with the steps that were played from there on, oldest first."""

    encounter: Encounter
    as_played: dict[int, Retake]
    ids: dict[int, tuple[int, list[int | None]]]  # by step: the last id given out before it, and its attacks' ids


def amend(encounter: Encounter, newest_first: Iterable[Step], amendment: Amendment, fresh: Iterator[int]) -> Amending:
    """Amend a step and replay the rest. `newest_first` is the live steps, and `fresh` gives any extra dice."""
    wound_back = _wound_back(encounter, newest_first, amendment.step)
    replay = _replayed(wound_back, amendment, fresh, encounter.header.serial)
    retakes = {step: take for step, take in replay.takes.items() if take != wound_back.as_played[step]}
    now, past = encounter.header, replay.encounter
    turn = list(_turn_change(encounter, past))
    header = past.header.but(
        turn=now.turn + len(turn), drawn=now.drawn + len(replay.new_dice.thrown), serial=replay.last_id
    )
    before, after = snapshots(encounter, past.but(header=header))
    happened = (
        events.Amended(step=amendment.step, void=amendment.void, options=tuple(amendment.options), retold=True),
        *(event for event in replay.with_its_answers(amendment.step) if not isinstance(event, events.CaughtUp)),
        *turn,
        *corrections(*worth_telling(before, after)),
    )
    dice = tuple(replay.new_dice.thrown)
    record = Record(action=None, dice=dice, events=happened, before=before, after=after, retaken=tuple(retakes))
    return Amending(record, retakes)


def _wound_back(encounter: Encounter, newest_first: Iterable[Step], target: int) -> _Past:
    """Wind the fight back to before the target step, or before any older one that an amendment since changed."""
    as_played: dict[int, Retake] = {}
    ids, oldest = {}, target
    for how_far, step in enumerate(newest_first, 1):
        record = step.record
        if step.id < oldest or (step.id > target and how_far >= limits.STEPS.most):
            break
        if step.id == target and (not record.action or record.before.header.number != record.after.header.number):
            raise Refusal("cannot_amend", step=target)
        encounter = record.undoing(encounter.header).onto(encounter)
        oldest = min([oldest, *record.retaken])
        if record.action:  # earlier amendments are not played again: they live on in the steps that they changed
            as_played[step.id] = _as_played(step)
            serial = record.before.header.serial
            ids[step.id] = (serial, attack_ids(serial, record.events, as_played[step.id].events or ()))
    if target not in as_played:
        raise Refusal("no_such_step", step=target, most=limits.STEPS.most)
    return _Past(encounter, dict(reversed(as_played.items())), ids)


def _as_played(step: Step) -> Retake:
    if step.retold:
        return step.retold.retake
    record = step.record
    rolled = {field: getattr(record, field) for field in RolledAction.model_fields}
    return Retake(**rolled, events=record.events, clock=Clock.of(record.after.header))


def _replayed(past: _Past, amendment: Amendment, fresh: Iterator[int], last_id: int) -> Replay:
    original = past.as_played[amendment.step]
    takes = past.as_played | {amendment.step: _corrected(original, amendment)}
    # Voiding a /next is meant to move the turn. An amendment in format 1 did not note where it left the turns.
    moved_the_turn = actions.includes(original.action, actions.Next)
    keeps_turns = not moved_the_turn and all(take.clock for take in past.as_played.values())
    replay = Replay(past.encounter, takes, fresh, last_id, keeps_turns=keeps_turns)
    for step in takes:
        try:
            replay.play(step, *past.ids[step])
        except Refusal as refusal:
            if step == amendment.step:
                raise
            raise Refusal("later_step_illegal", step=step, cause=refusal) from refusal
    return replay


def _corrected(take: Retake, amendment: Amendment) -> Retake:
    changes = amendment.options
    if bool(changes) == amendment.void:
        raise Refusal("amend_how")
    action = take.action
    if action is None:
        raise Refusal("already_void", step=amendment.step)
    if amendment.void:
        return Retake(action=None)
    parts = actions.parts_of(action)
    if not all(changes.keys() <= type(part).model_fields.keys() for part in parts):
        raise Refusal("cannot_correct", step=amendment.step, options=sorted(changes))
    if "target" in changes:
        strikes = [part for part in parts if isinstance(part, actions.Strike)]
        if len({part.target for part in strikes}) > 1:
            raise Refusal("several_targets", step=amendment.step)
        changes.setdefault("facing", None)  # the old target's facing says nothing about the new one
        if not (amendment.blast or amendment.centred) and any(part.blast for part in strikes):
            raise Refusal("amend_a_blast", step=amendment.step)
        was_centred = any(part.centred for part in strikes)
        changes |= {"blast": amendment.blast, "centred": amendment.centred or (was_centred and not amendment.blast)}
    elif "facing" in changes and isinstance(action, actions.Strike):
        changes["blast"] = tuple(caught.but(facing=None) for caught in action.blast)
    if "damage" in changes:
        changes["weapon"] = amendment.weapon
    corrected = actions.together(_changed(part, changes, amendment) for part in parts)
    if corrected == action:
        raise Refusal("already_so")
    if "damage" in changes and isinstance(action, actions.Hit):  # entered dice serve as far as they go, like the bot's
        return take.but(action=action.but(rolled=(), **changes), dice=action.rolled + take.dice)
    return take.but(action=corrected)


def _changed(part: actions.Part, changes: dict[str, object], amendment: Amendment) -> actions.Part:
    """The part with the changes. If a ship fired its own guns, new damage names others, so its sheet stays true."""
    if not (isinstance(part, actions.Attack) and not part.damage and amendment.damage) or amendment.weapon:
        return part.but(**changes)
    if amendment.damage.strip().isdecimal():
        raise Refusal("amend_own_guns", step=amendment.step)
    return part.but(**changes | {"damage": "", "weapon": amendment.damage, "count": None})


def _turn_change(was: Encounter, now: Encounter) -> Iterator[events.TurnBegan]:
    if (was.header.round, was.header.up) != (now.header.round, now.header.up):
        up = next(iter(units_up(now)), None)
        yield events.TurnBegan(round=now.header.round, up=up.ref if up else None, side=side_up(now.header, up))


def worth_telling(before: Snapshot, after: Snapshot) -> tuple[Snapshot, Snapshot]:
    """The two snapshots, without the units that differ only in the note of their last attack."""

    def differs(old: Unit | None, new: Unit | None) -> bool:
        return not (old and new) or old.but(last_attack=new.last_attack) != new

    keys = [key for key in after.units if differs(before.units[key], after.units[key])]
    old_units = {key: before.units[key] for key in keys}
    return before.but(units=old_units), after.but(units={key: after.units[key] for key in keys})


def corrections(before: Snapshot, after: Snapshot) -> Iterator[events.Event]:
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
