"""Whatever is offered has first been tried on the rules, as that person, so it cannot be something they refuse."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import cycle
from typing import Literal, NamedTuple
from zlib import crc32

from bot.rules import actions
from bot.rules.actions import Action
from bot.rules.dice import Dice
from bot.rules.encounter import permissions, trust
from bot.rules.encounter.party import Party
from bot.rules.encounter.permissions import Audience
from bot.rules.encounter.state import Encounter
from bot.rules.reducer import apply
from bot.rules.refusal import Refusal
from bot.rules.secrecy.projection import Projection
from bot.rules.secrecy.views import EventView

Answering = Literal["dodge", "take", "dodge all", "take all", "always dodge", "roll", "always roll"]
Kind = Literal["fire", "again", "seal", "order", Answering, "done", "next"]

# These stand in for the fight's dice, which must not be seen before they are rolled.
_A_SUCCESS = (1,)
_A_MISS = (6, 6, 5)


class Offer(NamedTuple):
    kind: Kind
    action: Action
    result: EventView | None = None  # of an order, if any roll succeeds
    sequel: EventView | None = None  # what a supply would restore

    @property
    def key(self) -> int:
        """By which a press finds it again. Done and Seal stay the same press, whoever else has finished since."""
        what = "" if self.kind == "done" else self.action.model_dump_json()
        if self.kind == "seal":
            what = actions.parts_of(self.action)[0].model_dump_json()
        return crc32(f"{self.kind} {what}".encode())


class Viewer(NamedTuple):
    """One person before one fight."""

    encounter: Encounter
    who: Audience
    party: Party
    projection: Projection

    def offer(self, kind: Kind, action: Action) -> Offer:
        """Raises the refusal that a press would meet."""
        permissions.check(self.encounter, action, self.who, self.party)
        trust.check(self.encounter, action, self.who)
        if isinstance(action, actions.Next):  # it ticks every unit, and is never refused
            return Offer(kind, action)
        dice = Dice(cycle(_A_MISS if actions.includes(action, actions.Attack) else _A_SUCCESS))
        try:
            _, happened = apply(self.encounter, action, dice, self.party.for_auto_roll(self.encounter))
        except Refusal as refusal:
            raise self.projection.refusal(refusal, action) from None
        self.projection.must_not_count_systems(happened)
        return Offer(kind, action, *map(self.projection.event, happened[:2] if kind == "order" else ()))

    def offers(self, kind: Kind, candidates: Iterable[Action]) -> Iterator[Offer]:
        """Those that are allowed."""
        for action in candidates:
            with suppress(Refusal):
                yield self.offer(kind, action)
