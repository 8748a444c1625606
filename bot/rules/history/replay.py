"""Playing old steps again, with the dice that they had."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, chain, count, zip_longest

from bot.rules import actions, events
from bot.rules.events import Event
from bot.rules.history.step import Retake
from bot.rules.moves.deeds import note_attacks
from bot.rules.moves.draft import Draft
from bot.rules.moves.reducer import apply_part, is_needless
from bot.rules.moves.turns import move_through
from bot.rules.state.encounter import Clock, Encounter
from bot.rules.values.dice import Dice
from bot.rules.values.success import DICE_A_CHECK


class _ReplayDraft(Draft):
    is_a_replay = True

    def __init__(self, replay: "Replay", take: Retake) -> None:
        super().__init__(replay.encounter, Dice(()), take.gms)
        self._replay = replay

    def attack_id(self, *, hits: bool) -> int | None:
        return self._replay.attack_id(hits=hits)


class Replay:
    """Plays steps again. `takes` says what to play and then what was played, and `fresh` gives any extra dice."""

    def __init__(
        self, past: Encounter, takes: dict[int, Retake], fresh: Iterator[int], last_id: int, *, keeps_turns: bool
    ) -> None:
        self.last_id = last_id  # the highest that has been given out
        self._attack_ids: Iterator[int | None] = iter(())
        self.encounter = past
        self.takes = dict(takes)
        self.new_dice = Dice(fresh)
        self._keeps_turns = keeps_turns
        self._answers: dict[int, list[Event]] = {}  # by attack, for those that were answered in a step of their own

    def play(self, step: int, serial: int, attack_ids: Sequence[int | None]) -> None:
        # Later steps name units and attacks by id, so each step must hand out the ids that it did before.
        header = self.encounter.header.but(serial=serial)
        self.encounter = self.encounter.but(header=header)
        self._attack_ids = iter(attack_ids)
        happened = self._played(step)
        for answering, moved in self._answers_that_moved(happened).items():
            happened += self._played(answering, only=moved)  # at once: the new target may have worked its screens since
        self.takes[step] = self.takes[step].but(events=happened, clock=Clock.of(self.encounter.header))

    def attack_id(self, *, hits: bool) -> int | None:
        """The id that the next attack had. One that missed had none, and takes a new one if it now hits."""
        had = next(self._attack_ids, None)
        if hits and not had:
            self.last_id += 1
        return (had or self.last_id) if hits else None

    def with_its_answers(self, step: int) -> list[Event]:
        happened = self.takes[step].events or ()
        attacks = [event.attack for event in happened if isinstance(event, events.MayWait) and event.attack]
        return [*happened, *(event for attack in attacks for event in self._answers.get(attack, ()))]

    def _answers_that_moved(self, happened: tuple[Event, ...]) -> dict[int, list[actions.Part]]:
        """Find the answers to these attacks that were given for another target, by the step that gave them."""
        targets = {event.attack: event.unit.id for event in happened if isinstance(event, events.MayWait)}
        moved: dict[int, list[actions.Part]] = {}
        for step, take in self.takes.items():
            for part in actions.parts_of(take.action):
                if isinstance(part, actions.Defend) and targets.get(part.attack, part.unit) != part.unit:
                    moved.setdefault(step, []).append(part)
        return moved

    def _played(self, step: int, only: Collection[actions.Part] | None = None) -> tuple[Event, ...]:
        """Play one step. Each part has its own dice, so one that now needs more or fewer changes no other's."""
        take = self.takes[step]
        draft = _ReplayDraft(self, take)
        shares = []
        for part, faces in take.rolled_parts():
            draft.dice = Dice(chain(faces, iter(self.new_dice.one, None)))
            first_event = len(draft.events)
            if only is None or part in only:
                self._play_part(draft, part, take)
            if only is None and isinstance(part, actions.Defend):
                self._answers[part.attack] = draft.events[first_event:]
            shares.append(max(faces, tuple(draft.dice.thrown), key=len))
        note_attacks(draft, take.action)
        self.encounter = draft.encounter()
        self.takes[step] = take.but(dice=tuple(chain(*shares)), cuts=tuple(accumulate(map(len, shares[:-1]))))
        return tuple(draft.events)

    def _play_part(self, draft: Draft, part: actions.Part, take: Retake) -> None:
        if isinstance(part, actions.Defend):
            _answer(draft, part)
        elif isinstance(part, actions.Next) and (clock := self._turn_as_played(take)):
            turns = (event for event in take.events or () if isinstance(event, events.TurnBegan))
            move_through(draft, [*(lost for turn in turns for lost in turn.by_way_of), clock])
        elif isinstance(part, actions.Launch):
            apply_part(draft, _with_the_same_groups(part, take))
        elif not _has_lapsed(draft, part):
            apply_part(draft, part)

    def _turn_as_played(self, take: Retake) -> Clock | None:
        """The turn that the step first led to, which a replay keeps whoever now survives. None to work it out again."""
        in_turns = self.encounter.header.in_turns or (take.clock and take.clock.up)
        return take.clock if self._keeps_turns and in_turns else None


def _with_the_same_groups(launch: actions.Launch, take: Retake) -> actions.Launch:
    """Limit a launch to the groups that it first made. One more would take an id that a later step gave out."""
    launches = (event for event in take.events or () if isinstance(event, events.Launched) and not event.recalled)
    return launch.but(groups=next((event.groups for event in launches if event.unit.id == launch.unit), launch.groups))


def _has_lapsed(draft: Draft, part: actions.Part) -> bool:
    """Whether the part deals with something that, as amended, never happened."""
    if isinstance(part, actions.RollHT):
        return not draft.unit(part.unit).owes_a_roll
    return part.may_be_needless and is_needless(draft.encounter(), part)


def attack_ids(serial: int, as_first_played: Sequence[Event], as_it_stands: Sequence[Event]) -> list[int | None]:
    """The id that each of a step's attacks has had, if any. `serial` is the last that was given out before it."""
    first = [event for event in as_first_played if isinstance(event, events.MayWait)]
    now = [event for event in as_it_stands if isinstance(event, events.MayWait)]
    ids = count(serial + 1)
    taken = [next(ids) if _took_an_id(aimed) else None for aimed in first]
    return [event.attack if event and event.attack else first_id for first_id, event in zip_longest(taken, now)]


def _took_an_id(aimed: events.MayWait) -> bool:
    if isinstance(aimed, events.OrdnanceFired):
        return True
    return bool(aimed.hits and not aimed.at_a_spot and not (aimed.check and aimed.check.critical))


def _answer(draft: Draft, answer: actions.Defend) -> None:
    """Play an answer again. It follows its attack to another target, and lapses if there is none to answer."""
    waiting = {attack.id: unit.id for unit in draft.units.values() for attack in unit.incoming}
    if answer.attack not in waiting:
        return
    unit = draft.unit(waiting[answer.attack]).for_dodging(answer.attack)
    was_rolled = answer.dodged is None and not answer.if_able
    if was_rolled and not (unit.can_dodge or unit.intercepts):
        draft.dice.roll(DICE_A_CHECK)  # so that the damage dice stay the same
    if unit.id != answer.unit:  # the guns that were chosen were another ship's
        answer = answer.but(guards=None)
    apply_part(draft, answer.but(unit=unit.id, if_able=answer.dodged is None or unit.destroyed or bool(unit.helpless)))
