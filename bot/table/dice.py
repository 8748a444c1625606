"""The dice that a channel's undone steps have left to come up again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from bot.rules.base_unit import Person
from bot.rules.history.kept_dice import KeptDice
from bot.rules.history.step import Step
from bot.store import kept_dice
from bot.store.kept_dice import Kept, Place, Roll
from bot.table.seat import Seat


def kept_for(seat: Seat, author: Person | None) -> KeptDice:
    """The undone rolls from which this person's next step takes its dice."""
    return _on_offer(_stored(seat), author, seat.encounter.header.round)


def _stored(seat: Seat) -> dict[int, Kept]:
    return kept_dice.of_the_fight(seat.db, seat.channel.id, seat.encounter.header.number)


def _on_offer(stored: Mapping[int, Kept], author: Person | None, this_round: int) -> KeptDice:
    """The undone rolls that can still come up again, and which of them this person may borrow for a different roll.

    A person borrows only their own, and only once. Borrowed dice still wait for the roll that they first fell for, or
    a throwaway roll could use them up. If the borrower only corrected the unit or the target, they wait just for the
    rest of that round.
    """
    standing: dict[Place, list[Roll]] = defaultdict(list)
    for kept in stored.values():
        if kept.stands:
            standing[kept.roll.first].append(kept.roll)

    def is_spent(roll: Roll) -> bool:
        detail = roll.throw.purpose.detail
        return any(other.round < this_round and other.throw.purpose.detail == detail for other in standing[roll.first])

    waiting = {key: kept for key, kept in stored.items() if not (kept.stands or is_spent(kept.roll))}
    to_lend = {key for key, kept in waiting.items() if kept.author == author and not standing[kept.roll.first]}
    return KeptDice({key: kept.roll.throw for key, kept in waiting.items()}, to_lend)


def use_up(seat: Seat, step: Step) -> None:
    """Note which of the undone rolls the step has made again or borrowed. The fight must be as the step found it."""
    stored = _stored(seat)
    on_offer = _on_offer(stored, step.author, seat.encounter.header.round)
    made, replaced = [], set[int]()
    for roll in rolls_of(step):
        key = on_offer.claim(roll.throw.purpose)
        if key is None:
            replaced.update(on_offer.for_any_roll)
        else:
            made.append(roll._replace(first=stored[key].roll.first))
            if stored[key].roll.throw.purpose == roll.throw.purpose:
                replaced.add(key)
    kept_dice.drop(seat.db, replaced)
    kept_dice.add(seat.db, seat.channel.id, made)


def rolls_of(step: Step) -> Iterator[Roll]:
    """The step's rolls, each as though its dice first fell there."""
    header = step.record.before.header
    for index, throw in enumerate(step.record.throws):
        yield Roll(header.number, Place(step.id, index), Place(step.id, index), header.round, throw)
