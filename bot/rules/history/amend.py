"""Correcting an old step, and playing the later ones again with the dice that they had."""

from collections.abc import Iterable, Iterator
from itertools import chain

from bot.rules import actions, events, limits
from bot.rules.dice import Dice
from bot.rules.encounter.permissions import units_up
from bot.rules.encounter.state import Encounter, Snapshot, Unit, snapshots
from bot.rules.history.step import Record, RolledAction, Step
from bot.rules.model import Frozen
from bot.rules.reducer import apply
from bot.rules.refusal import Refusal


class Amendment(Frozen):
    step: int
    target: int | None = None
    facing: str | None = None
    damage: str | None = None
    weapon: str | None = None
    void: bool = False

    @property
    def options(self) -> dict[str, object]:
        """What the GM typed in place of the step's own."""
        return {name: value for name, value in self.given().items() if name in {"target", "facing", "damage"}}


def amend(encounter: Encounter, newest_first: Iterable[Step], amendment: Amendment, fresh: Iterator[int]) -> Record:
    """`newest_first` is the encounter's live steps. `fresh` supplies any dice that the old rolls lack."""
    steps = _reaching_back(newest_first, amendment.step)
    past = encounter
    for step in reversed(steps):
        past = step.record.before.onto(past)
    as_played = {step.id: RolledAction(action=step.record.action, dice=step.record.dice) for step in steps}
    for step in steps:
        as_played |= step.record.retakes
    wanted = as_played | {amendment.step: _corrected(as_played[amendment.step], amendment)}

    new_dice, retakes = Dice(fresh), {}
    for step in steps:
        rolled = wanted[step.id]
        if rolled.action:
            dice = Dice(chain(rolled.dice, iter(new_dice.one, None)))
            past = _replayed(past, step, rolled.action, dice, amendment)
            rolled = rolled.but(dice=max(rolled.dice, tuple(dice.thrown), key=len))
        if rolled != as_played[step.id]:
            retakes[step.id] = rolled
    if amendment.step not in retakes:
        raise Refusal("already_so")

    now = encounter.header
    header = past.header.but(drawn=now.drawn + len(new_dice.thrown), serial=max(now.serial, past.header.serial))
    before, after = snapshots(encounter, past.but(header=header))
    told = (
        events.Amended(step=amendment.step, void=amendment.void, options=tuple(amendment.options)),
        *_turn(encounter, past),
        *differences(before, after),
    )
    return Record(action=None, dice=tuple(new_dice.thrown), events=told, before=before, after=after, retakes=retakes)


def _reaching_back(newest_first: Iterable[Step], target: int) -> list[Step]:
    """Oldest first, from the target or from any older step that an amendment since then has changed."""
    steps: list[Step] = []
    oldest = target
    for step in newest_first:
        if step.id < oldest or (step.id > target and len(steps) >= limits.STEPS.most - 1):
            break
        steps.append(step)
        oldest = min([oldest, *step.record.retakes])
    record = next((step.record for step in steps if step.id == target), None)
    if record is None:
        raise Refusal("no_such_step", step=target, most=limits.STEPS.most)
    if record.action is None or record.before.header.number != record.after.header.number:
        raise Refusal("cannot_amend", step=target)
    return steps[::-1]


def _corrected(rolled: RolledAction, amendment: Amendment) -> RolledAction:
    changes = amendment.options
    if bool(changes) == amendment.void:
        raise Refusal("amend_how")
    action = rolled.action
    if action is None:
        raise Refusal("already_void", step=amendment.step)
    if amendment.void:
        return RolledAction(action=None)
    if not changes.keys() <= type(action).model_fields.keys():
        raise Refusal("cannot_correct", step=amendment.step, options=sorted(changes))
    if "target" in changes:
        changes.setdefault("facing", None)  # the old target's facing says nothing about the new one
    if "damage" in changes:
        changes["weapon"] = amendment.weapon
        if isinstance(action, actions.Hit):  # entered dice serve as far as they go, like the bot's
            return RolledAction(action=action.but(rolled=(), **changes), dice=action.rolled + rolled.dice)
    return rolled.but(action=action.but(**changes))


def _replayed(past: Encounter, step: Step, action: actions.Action, dice: Dice, amendment: Amendment) -> Encounter:
    # Later steps name units and attacks by id, so each step must hand out the ids that it did before.
    past = past.but(header=past.header.but(serial=step.record.before.header.serial))
    try:
        return apply(past, action, dice)[0]
    except Refusal as refusal:
        if step.id == amendment.step:
            raise
        raise Refusal("later_step_illegal", step=step.id, cause=refusal) from refusal


def _turn(was: Encounter, now: Encounter) -> Iterator[events.TurnBegan]:
    if (was.header.round, was.header.up) != (now.header.round, now.header.up):
        yield events.TurnBegan(round=now.header.round, up=next((unit.ref for unit in units_up(now)), None))


def differences(before: Snapshot, after: Snapshot) -> Iterator[events.Event]:
    """How the units differ, told as events so that they pass through the same projection."""
    for key in sorted(after.units):
        old, new = before.units[key], after.units[key]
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
