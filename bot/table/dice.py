"""A channel's dice: the new ones for each step, and those that undone steps have left to come up again."""

from collections.abc import Iterator

from bot.rules.base_unit import Person
from bot.rules.history.kept_dice import KeptDice
from bot.rules.history.step import Step
from bot.store import kept_dice
from bot.store.kept_dice import Kept
from bot.table.seat import Seat


def kept_for(seat: Seat, author: Person | None) -> KeptDice:
    """The fight's undone rolls. Only this person's own are lent, since another's would be known before they fell."""
    rolls = kept_dice.of_the_fight(seat.db, seat.channel.id, seat.encounter.header.number)
    to_lend = {key for key, roll in rolls.items() if roll.author == author and not roll.is_lent}
    return KeptDice({key: roll.throw for key, roll in rolls.items()}, to_lend)


def use_up(seat: Seat, step: Step) -> None:
    """Note which of the undone rolls the step has made again or borrowed. The fight must be as the step found it."""
    kept = kept_for(seat, step.author)
    for purpose, _ in step.record.throws:
        kept.claim(purpose)
    kept_dice.settle(seat.db, kept.used, kept.lent)


def rolls_of(step: Step) -> Iterator[Kept]:
    return (Kept(step.record.before.header.number, step.id, step.author, throw) for throw in step.record.throws)
