"""The scratch copy that one action works on."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any, Self, cast

from bot.rules.base_unit import Person
from bot.rules.events import Edited, Event, UnitEvent
from bot.rules.map.geometry import Position
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.values import limits
from bot.rules.values.dice import Dice
from bot.rules.values.effects import Influence, Influences, of_kinds
from bot.rules.values.refusal import Refusal

_CHANGED_IN_PLACE = {dict, list, Counter}
_SOMETHING_UNSEEN = "something unseen"


class Draft:
    is_a_replay = False
    waives_checks = False  # it replays a step that was allowed when it was taken, and would not be today

    def __init__(self, encounter: Encounter, dice: Dice, gms: Collection[Person] = ()) -> None:
        self.at_first = encounter  # before any part of the action
        self.gms = gms
        self.header = encounter.header
        self.units = {unit.id: unit for unit in encounter.units}
        self.absent = {unit.id: unit for unit in encounter.absent}
        self.dice = dice
        self._dice_asked_for = 0
        self.events: list[Event] = []
        self.has_a_new_win = False  # a `When` line has declared one in this step
        self.felt: list[str] = []  # the names of the unseen zones that have acted on a seen unit in this step
        # For each unit whose late answer has set a nova off, where the units stood when that attack hit.
        self.around_novas: dict[int, Mapping[int, Position]] = {}
        self.is_one_by_one = False  # each attack of the step finds the fight as the last left it
        self.as_the_round_ended: Mapping[int, Unit] | None = None  # the units, if this step has ended a round
        self.hits_at_ticks = Counter[bool]()  # in this step, by whether their unit is unseen

    def encounter(self) -> Encounter:
        absent = tuple(self.absent[key] for key in sorted(self.absent))
        return self.at_first.but(header=self.header, units=tuple(self.units.values()), absent=absent)

    def copy(self) -> Self:
        """Give a draft that can be changed while this one stays as it is. The two share their dice."""
        other = object.__new__(type(self))
        for name, each in vars(self).items():
            setattr(other, name, each.copy() if type(each) in _CHANGED_IN_PLACE else each)
        return other

    def set(self, **changes: Any) -> None:
        """Change the header. If nothing differs, the same object is kept, so the store need not write it again."""
        if any(getattr(self.header, name) != value for name, value in changes.items()):
            self.header = self.header.but(**changes)

    def begin_turn(self, **changes: Any) -> None:
        """Begin a new turn, in which nobody has acted or said Done yet."""
        self.set(turn=self.header.turn + 1, done=(), acted=(), is_overdue=False, **changes)

    def new_id(self) -> int:
        self.set(serial=self.header.serial + 1)
        return self.header.serial

    def attack_id(self, *, hits: bool) -> int | None:
        """An id for an attack that hits. Call it once for each event that may wait, as a replay reuses ids in turn."""
        return self.new_id() if hits else None

    def unit(self, unit_id: int) -> Unit:
        if unit_id not in self.units:
            raise Refusal("unit_gone")
        return self.units[unit_id]

    def as_it_fires(self, unit_id: int) -> Unit:
        """Give an attacker as the step found it, since those who attack in one step usually fire at once."""
        return (self.unit(unit_id) if self.is_one_by_one else self.at_first.unit(unit_id)).in_action

    def influences_on(self, unit: Unit, *kinds: str) -> Influences:
        """Find the effects of these kinds that are on the unit, for a rule that is about to apply them."""
        return self.felt_by(unit, of_kinds(unit.influences(self.header.zones), *kinds))

    def felt_by(self, unit: Unit, influences: Iterable[Influence]) -> Influences:
        """Note that these influences act on the unit, and give them as its events may name them.

        An unseen zone is revealed at the end of the step if the unit is seen. Otherwise its name stays a secret.
        """
        named = []
        for each in influences:
            is_a_secret = each.source == "unseen zone" and unit.visibility == "unseen"
            if each.source == "unseen zone" and not is_a_secret:
                self.felt.append(each.name)
            named.append(each.but(name=_SOMETHING_UNSEEN, source="zone") if is_a_secret else each)
        return tuple(named)

    def auto_rolls(self, unit: Unit) -> bool:
        if unit.auto_roll is not None:
            return unit.auto_roll
        setting = self.header.auto_roll
        is_for_the_gms = setting == "gm" or self.header.anyone_runs_the_enemy
        return setting == "all" or (is_for_the_gms and all(person in self.gms for person in unit.crew))

    def cannot_wait(self, unit: Unit) -> bool:
        """Whether the unit is hidden and has as many attacks waiting as it may, so that it answers the next at once.

        An open unit's next attack is refused. Here a refusal would tell that the unit does not auto-roll.
        """
        return unit.visibility != "open" and len(unit.incoming) >= limits.INCOMING.most

    def unit_to_work_on(self, unit_id: int) -> Unit:
        """The unit, if it has no attack to answer. A waiting attack must land on the screens as it found them."""
        unit = self.unit(unit_id)
        with self.unless_waived():
            unit.must_have_answered()
        return unit

    def unless_waived(self) -> AbstractContextManager[None]:
        """A block whose refusal is ignored when an old step is replayed that today's rules would not allow."""
        return suppress(Refusal) if self.waives_checks else nullcontext()

    def ask_for_dice(self, how_many: int) -> None:
        """Count the dice that were asked for against the command's limit.

        Dice that depend on a target's figures, such as its HT rolls, are not counted, since those may be secret.
        """
        self._dice_asked_for += how_many
        limits.DICE_A_COMMAND.check(self._dice_asked_for)

    def change(self, new: Unit, event: type[UnitEvent], /, **facts: Any) -> None:
        """Store the changed unit, and add an event that says what happened to it."""
        old = self.units.get(new.id, new)
        self.units[new.id] = new
        told = event(unit=new.ref, before=old.condition(), after=new.condition(), **facts)
        self.events.append(cast(Event, told))

    def must_change(self, new: Unit, event: type[UnitEvent], /, **facts: Any) -> None:
        if new == self.units[new.id]:
            raise Refusal("already_so")
        self.change(new, event, **facts)

    def edit(self, new: Unit, given: Iterable[str]) -> None:
        """Store an edited unit, and add an event that says which fields were given."""
        options = tuple(name.replace("_", "-") for name in given)
        if not options:
            raise Refusal("nothing_given")
        reveals = self.units[new.id].visibility == "unseen" != new.visibility
        self.must_change(new, Edited, options=options, reveals=reveals)
