"""A choice, and the person to whom it is put. Each is tried on the rules as that person before it is listed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from itertools import cycle
from typing import Literal, NamedTuple

from bot.rules import actions, duel_rights, permissions, trust
from bot.rules.actions import Action
from bot.rules.allowance import must_fit_the_turn
from bot.rules.base_unit import Person
from bot.rules.choices import promise
from bot.rules.events import Event
from bot.rules.ledger import Ledger
from bot.rules.moves.games import game_of
from bot.rules.moves.reducer import foresee
from bot.rules.secrecy.blind_checks import as_known_to, check_entered_dice, check_room
from bot.rules.secrecy.projection import LastSeen, Projection
from bot.rules.secrecy.views import EventView, OpenUnit
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience, Party
from bot.rules.values.dice import Dice
from bot.rules.values.model import Frozen
from bot.rules.values.refusal import Refusal

Kind = Literal[
    "attack", "again", "seal", "move", "deed", "done", "next", "clock", "advised", "tactic",
    "dodge", "parry", "block", "take", "dodge all", "take all", "always dodge", "roll", "always roll",
]  # fmt: skip

DEFENCES: tuple[Kind, ...] = ("dodge", "parry", "block")
_NEVER_REFUSED: set[Kind] = {*DEFENCES, "take", "roll", "tactic"}
_PREVIEWED: set[Kind] = {"deed", "move", "advised"}
# These stand in for the fight's dice, which must not be seen before they are rolled.
_A_SUCCESS = (1,)
_A_MISS = (6, 6, 5)


def stable_id(*parts: object) -> int:
    """A number made from these values alone, so that a button or a menu entry can name them after a restart."""
    words = (part.model_dump_json(exclude_defaults=True) if isinstance(part, Frozen) else str(part) for part in parts)
    return int.from_bytes(blake2b(" ".join(words).encode(), digest_size=7).digest())


class Choice(NamedTuple):
    """One whole action that a crew may take now."""

    kind: Kind
    action: Action
    preview: Sequence[EventView | None] = ()  # of a deed or a move: its first two events, if any roll succeeds
    promise: int = 0  # stands for what it would do, once it has been tried
    starts_the_move: bool = False  # known once it has been tried
    is_rare: bool = False  # a deed that is seldom wanted

    @property
    def id(self) -> int:
        """A number that names the choice. It stays the same for as long as the choice means the same."""
        if self.kind == "done":  # it becomes a Next once the others have finished
            return stable_id(self.kind)
        parts = (part for part in actions.parts_of(self.action) if not isinstance(part, actions.Next))
        return stable_id(self.kind, *(f"{part.type} {stable_id(part)}" for part in parts))


def previewed(action: Action, encounter: Encounter, projection: Projection) -> Choice:
    """Try a deed that rolls no dice between fights, and give it as a choice. It raises any refusal by the rules."""
    foreseen = foresee(encounter, action, Dice(()))
    return Choice("deed", action, [projection.event(event) for event in foreseen[:2]])


class Viewer:
    """A viewer is one person looking at one fight. It holds no zone that they do not know of."""

    def __init__(self, encounter: Encounter, who: Audience, party: Party, last_seen: LastSeen | None = None) -> None:
        if not encounter.header.live:
            raise Refusal("no_encounter")
        encounter = as_known_to(who, encounter)
        self.encounter = encounter
        self.header = encounter.header
        self.who = who
        self.party = party
        self.projection = Projection(encounter, who, last_seen)
        self.ledger = Ledger(encounter, party)

    @property
    def person(self) -> Person:
        if self.who.person is None:
            raise Refusal("no_unit_of_yours")
        return self.who.person

    def figures_of(self, unit: Unit) -> Unit | None:
        """The unit as this person may see it, or None if its figures are hidden from them."""
        view = self.projection.unit(unit)
        return view.unit if isinstance(view, OpenUnit) else None

    def others_like(self, unit: Unit) -> list[Unit]:
        """The other units of its game that this person knows of."""
        known = self.projection.known_units()
        return [other for other in known if other.id != unit.id and game_of(other) is game_of(unit)]

    def others_in_the_open(self, unit: Unit) -> list[Unit]:
        """The other units of its game whose figures this person may see."""
        return [other for other in self.others_like(unit) if self.projection.sight(other) == "open"]

    def tried(self, choice: Choice) -> Choice:
        """The choice with its preview and its promise. It raises the refusal that this person would meet."""
        if choice.kind in _NEVER_REFUSED:
            return choice
        who = duel_rights.standing(self.encounter, choice.action, self.who, self.party)
        permissions.check(self.encounter, choice.action, who, self.party)
        trust.check(self.encounter, choice.action, who)
        must_fit_the_turn(self.encounter, choice.action)
        foreseen = self._foreseen(choice.action)
        preview = [self.projection.event(event) for event in foreseen[:2]] if choice.kind in _PREVIEWED else []
        starts_the_move = self.header.takes_orders and actions.includes(choice.action, actions.Next)
        promised = stable_id(
            starts_the_move,
            *promise.of_attacks(foreseen if choice.kind in {"attack", "again"} else (), self.projection),
            *promise.of_a_deed(preview),
            *promise.of_orders(foreseen, self.encounter, self.projection),
        )
        return choice._replace(preview=preview, promise=promised, starts_the_move=starts_the_move)

    def _foreseen(self, action: Action) -> list[Event]:
        """The events that the action would bring, with stand-in dice."""
        # The rules never refuse a Next, and trying one would tick every unit or open everyone's sealed orders.
        parts = [part for part in actions.parts_of(action) if not isinstance(part, actions.Next)]
        if not parts:
            return []
        action = actions.together(parts)
        dice = Dice(cycle(_A_MISS if actions.includes(action, actions.Attack) else _A_SUCCESS))
        check_entered_dice(self.encounter, action, self.who)
        foreseen = foresee(self.encounter, action, dice, self.party.non_players(self.encounter))
        check_room(self.encounter, action, foreseen, self.who)
        return foreseen

    def allowed(self, candidates: Iterable[Choice]) -> Iterator[Choice]:
        """Those of the candidates that the rules would not refuse."""
        for candidate in candidates:
            with suppress(Refusal):
                yield self.tried(candidate)
