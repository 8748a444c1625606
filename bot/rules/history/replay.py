"""Playing one old step again, with the dice and the ids that it had."""

from collections import deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import count, repeat, zip_longest
from typing import NamedTuple

from bot.rules import actions, events
from bot.rules.events import Event
from bot.rules.history.kept_dice import KeptDice
from bot.rules.history.step import Retake
from bot.rules.moves.draft import Draft
from bot.rules.moves.reducer import apply_part, finish_step, foresee, is_needless
from bot.rules.moves.turns import move_through
from bot.rules.state.encounter import Clock, Encounter
from bot.rules.values.dice import ANY_ROLL, MISCOUNTED, Dice, Throw
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import DICE_A_CHECK

_A_USUAL_FACE = 3

# Gives a step's new dice, from its id and how many to skip.
Faces = Callable[[int, int], Iterator[int]]


class Replayed(NamedTuple):
    """A step as it came out, and the fight as it left it."""

    encounter: Encounter
    take: Retake
    last_id: int  # the highest that has been given out
    answers: Mapping[int, Sequence[Event]] = {}  # the events of each answer in it, by attack


class AttackId(NamedTuple):
    """This is the id that later steps name an attack by, if it has one. The attack is told apart by its two units."""

    between: tuple[int | None, int]  # the ids of its attacker and its target, as it was first played
    id: int | None


class Replay(NamedTuple):
    """How one step is to be played again."""

    step: int
    take: Retake
    attack_ids: Sequence[AttackId]
    last_id: int
    faces: Faces
    keeps_the_turn: bool = True  # a Next leads to the turn that it first did, whoever now survives
    waives_checks: bool = False

    def on(self, encounter: Encounter, answers: Mapping[int, Retake] = {}) -> Replayed:
        """Play the step on this fight. Any of the later `answers` that its attacks have moved away from follow it."""
        draft = _ReplayDraft(encounter, self)
        take = self._played(draft)
        for step, later in answers.items():
            if moved := _answers_that_moved(draft.events, later):
                # They are played at once, since the new target may have worked its screens before they came.
                self._replace(step=step, take=later)._played(draft, only=moved)
        finish_step(draft, take.action)
        take = take.but(events=tuple(draft.events), clock=Clock.of(draft.header))
        return Replayed(draft.encounter(), take, draft.last_id, draft.answers)

    def _played(self, draft: "_ReplayDraft", only: Collection[actions.Part] | None = None) -> Retake:
        """Play each part with its own dice, and give the step with any that were new."""
        take = self.take
        fresh = self.faces(self.step, sum(len(throw.faces) for throw in take.throws))
        rolled_parts = []
        for part, throws in take.rolled_parts():
            if only is None or part in only:
                its_part, its_throws = _as_it_now_falls(draft, part, throws, self.faces(self.step, 0))
                kept = KeptDice(dict(enumerate(its_throws)), range(len(its_throws)))
                draft.dice = kept.dice(fresh)
                first_event = len(draft.events)
                self._play_part(draft, its_part)
                if only is None and isinstance(part, actions.Defend):
                    draft.answers[part.attack] = draft.events[first_event:]
                rolled_parts.append((its_part, [*draft.dice.throws, *kept.left_over()]))
        return take.with_parts(rolled_parts) if rolled_parts else take

    def _play_part(self, draft: "_ReplayDraft", part: actions.Part) -> None:
        take = self.take
        in_turns = draft.header.in_turns or (take.clock and take.clock.up)
        if isinstance(part, actions.Defend):
            _answer(draft, part)
        elif isinstance(part, actions.Next) and take.clock and in_turns and self.keeps_the_turn:
            turn = next(draft.turns_begun, None)
            move_through(draft, [*turn.by_way_of, turn.clock or take.clock] if turn else [take.clock])
        elif _has_lapsed(draft, part):
            if isinstance(part, actions.Attack):
                draft.pass_over(part)
        elif isinstance(part, actions.Launch):
            apply_part(draft, _with_the_same_groups(part, take))
        else:
            apply_part(draft, part)


class _ReplayDraft(Draft):
    is_a_replay = True

    def __init__(self, encounter: Encounter, replay: Replay) -> None:
        super().__init__(encounter, Dice(()), replay.take.gms)
        self.waives_checks = replay.waives_checks
        self.last_id = replay.last_id
        self.answers: dict[int, Sequence[Event]] = {}
        self.turns_begun = (event for event in replay.take.events or () if isinstance(event, events.TurnBegan))
        self._attack_ids = deque(replay.attack_ids)
        self._ids_of_attacks = {each.id for each in replay.attack_ids}

    def new_id(self) -> int:
        """Give a new unit the id that it had, passing over those that the step's earlier attacks took."""
        while (new := super().new_id()) in self._ids_of_attacks:
            pass
        return new

    def attack_id(self, *, hits: bool) -> int | None:
        """The id that the next attack had. One that missed had none, and takes a new one if it now hits."""
        had = self._attack_ids.popleft().id if self._attack_ids else None
        if hits and not had:
            self.last_id += 1
        return (had or self.last_id) if hits else None

    def pass_over(self, lapsed: actions.Attack) -> None:
        """Leave unused the ids of an attack that has lapsed, so that the later ones keep theirs."""
        while self._attack_ids and self._attack_ids[0].between == (lapsed.by, lapsed.target):
            self._attack_ids.popleft()


def _as_it_now_falls(
    draft: Draft, part: actions.Part, throws: Sequence[Throw], faces: Iterator[int]
) -> tuple[actions.Part, Sequence[Throw]]:
    """The part and its dice, fitted to the fight as it now is.

    An answer's rolls follow its attack to a new target. Entered dice that are now too few or too many serve as far as
    they go, as the bot's do.
    """
    if isinstance(part, actions.Defend):
        return part, handed_over(throws, part.unit, _target_of(draft, part.attack) or part.unit)
    if isinstance(part, actions.Strike) and part.rolled and not _has_the_right_dice(draft.encounter(), part, faces):
        return part.but(rolled=()), [Throw(ANY_ROLL, part.rolled), *throws]
    return part, throws


def _has_the_right_dice(encounter: Encounter, strike: actions.Hit | actions.Attack, faces: Iterator[int]) -> bool:
    try:
        apply_part(Draft(encounter, Dice(faces)), strike)
    except Refusal as refusal:
        return refusal.reason not in MISCOUNTED
    return True


def handed_over(throws: Sequence[Throw], old: int, new: int) -> list[Throw]:
    """The throws, with one unit's given to another."""
    return [Throw(purpose._replace(unit=new) if purpose.unit == old else purpose, faces) for purpose, faces in throws]


def _answers_that_moved(happened: Sequence[Event], later: Retake) -> list[actions.Part]:
    """The later step's answers to these attacks that were given for another target."""
    targets = {event.attack: event.unit.id for event in happened if isinstance(event, events.MayWait)}
    answers = (part for part in actions.parts_of(later.action) if isinstance(part, actions.Defend))
    return [answer for answer in answers if targets.get(answer.attack, answer.unit) != answer.unit]


def _with_the_same_groups(launch: actions.Launch, take: Retake) -> actions.Launch:
    """Limit a launch to the groups that it first made. One more would take an id that a later step gave out."""
    launches = (event for event in take.events or () if isinstance(event, events.Launched) and not event.recalled)
    return launch.but(groups=next((event.groups for event in launches if event.unit.id == launch.unit), launch.groups))


def _has_lapsed(draft: Draft, part: actions.Part) -> bool:
    """Whether the part deals with something that, as amended, never happened."""
    if isinstance(part, actions.RollHT):
        return not draft.unit(part.unit).owes_a_roll
    if draft.is_one_by_one and isinstance(part, actions.Attack | actions.UnitAction):
        return _is_impossible(draft.encounter(), part)  # a tactic chose it, so nobody is there to choose again
    return part.may_be_needless and is_needless(draft.encounter(), part)


def _is_impossible(encounter: Encounter, part: actions.Part) -> bool:
    """Say whether the rules would refuse the part, however its dice fell."""
    try:
        foresee(encounter, part, Dice(repeat(_A_USUAL_FACE)))
    except Refusal as refusal:
        return "of" not in refusal.facts  # which a limit's refusal has, and other dice might not meet that
    return False


def attack_ids(serial: int, as_first_played: Sequence[Event], as_it_stands: Sequence[Event]) -> list[AttackId]:
    """The id that each of a step's attacks has had, if any. `serial` is the last that was given out before it."""
    first = [event for event in as_first_played if isinstance(event, events.MayWait)]
    now = [event for event in as_it_stands if isinstance(event, events.MayWait)]
    of_new_units = {event.unit.id for event in as_first_played if isinstance(event, events.Joined)}
    ids = (each for each in count(serial + 1) if each not in of_new_units)
    taken = [next(ids) if _took_an_id(aimed) else None for aimed in first]
    return [
        AttackId(_between(then or event), event.attack if event and event.attack else first_id)
        for first_id, then, event in zip_longest(taken, first, _lined_up(first, now))
    ]


def _between(attack: events.MayWait | None) -> tuple[int | None, int]:
    assert attack
    return attack.by.id if attack.by else None, attack.unit.id


def _lined_up(first: Sequence[events.MayWait], now: Sequence[events.MayWait]) -> Sequence[events.MayWait | None]:
    """Give the attacks as they now stand, with None in the place of each that has lapsed."""
    if len(now) >= len(first):
        return now
    left = deque(now)
    return [left.popleft() if left and _between(left[0]) == _between(each) else None for each in first]


def _took_an_id(aimed: events.MayWait) -> bool:
    if isinstance(aimed, events.OrdnanceFired):
        return True
    return bool(aimed.hits and not aimed.at_a_spot and not (aimed.check and aimed.check.critical))


def _target_of(draft: Draft, attack: int) -> int | None:
    """The id of the unit that the attack waits for, if it waits."""
    return next((unit.id for unit in draft.units.values() for each in unit.incoming if each.id == attack), None)


def _answer(draft: Draft, answer: actions.Defend) -> None:
    """Play an answer again. It follows its attack to another target, and lapses if there is none to answer."""
    target = _target_of(draft, answer.attack)
    if target is None:
        return
    unit = draft.unit(target).for_dodging(answer.attack)
    was_rolled = answer.dodged is None and not answer.if_able
    if was_rolled and not (unit.can_defend or unit.intercepts):  # so that the dice after the dodge stay the same
        draft.dice.for_roll("dodge", unit.id).roll(DICE_A_CHECK)
    if unit.id != answer.unit:  # the guns that were chosen were another ship's
        answer = answer.but(guards=None)
    apply_part(draft, answer.but(unit=unit.id, if_able=answer.dodged is None or unit.has_fallen))
