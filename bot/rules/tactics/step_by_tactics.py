"""A step by tactics grows as its units play. Each action is played by the real rules before the next is chosen."""

from collections.abc import Callable, Iterable
from itertools import repeat
from typing import NamedTuple

from bot.rules import actions
from bot.rules.allowance import is_spent
from bot.rules.base_unit import Person, Ref
from bot.rules.choices.answers import dodge
from bot.rules.moves.draft import Draft
from bot.rules.moves.endings import camp_of
from bot.rules.moves.reducer import apply_part, finish_step
from bot.rules.moves.sealed_orders import can_take_an_order
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Party
from bot.rules.state.turn_order import units_up
from bot.rules.tactics.games import game_tactics
from bot.rules.tactics.intent import Intent, Why
from bot.rules.tactics.outlook import OutlookKeeper
from bot.rules.tactics.policy import Tactician, Turn
from bot.rules.values import limits
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal

_BY_TACTICS = actions.ByTactics()
# A step that meets one of these limits stops, and a later one can go on from there.
_LIMITS_OF_A_STEP = {limit.of for limit in (limits.DICE_A_COMMAND, limits.INCOMING, limits.OVERTAKING)}


def with_a_turn_to_play(encounter: Encounter) -> list[Unit]:
    """List the units whose turn or order could be played now.

    In turn order an unseen unit is never up, so once its first tick has come, it acts along with whoever is.
    """
    header = encounter.header
    if not header.is_in_play:
        return []
    if header.takes_orders:
        return [unit for unit in encounter.units if can_take_an_order(unit) and not unit.has_its_order]
    up = {unit.id for unit in units_up(encounter)}
    if header.in_turns:
        unseen = (unit.id for unit in encounter.units if header.up and unit.visibility == "unseen")
        up.update(key for key in unseen if header.round > 1 or key in header.ticked)
    else:
        up.update(unit.id for unit in encounter.units)
    in_turn = (unit for unit in encounter.units if unit.id in up)
    return [unit for unit in in_turn if not (unit.in_action.has_fallen or is_spent(unit))]


class Sides:
    """This holds an outlook keeper and a tactician for each side that is played by its tactics."""

    def __init__(self, is_played: Callable[[Unit], bool], gms: tuple[Person, ...]) -> None:
        """Begin with no sides. Each will know the secrets only of those of its units that `is_played` accepts."""
        self.gms = gms
        self._is_played = is_played
        self._sides: dict[object, tuple[OutlookKeeper, Tactician]] = {}

    def of(self, unit: Unit) -> tuple[OutlookKeeper, Tactician]:
        camp = camp_of(unit, self.gms)
        key = camp, game_tactics(unit).combatant
        if key not in self._sides:
            keeper = OutlookKeeper(
                unit, lambda other: self._is_played(other) and camp_of(other, self.gms) == camp, self.gms
            )
            self._sides[key] = keeper, Tactician()
        return self._sides[key]


class UnitsTurn(NamedTuple):
    """This is all that one unit has done in a step, and why."""

    unit: Ref
    intents: list[Intent]


class StepByTactics:
    """This plays one step by tactics, and keeps its parts. With the same dice, `apply` gives the same fight."""

    def __init__(self, encounter: Encounter, dice: Dice, sides: Sides, party: Party, reader: Person | None) -> None:
        """Begin a step on this fight. Any orders are sealed in the name of the `reader`, who alone may read them."""
        self.draft = Draft(encounter, dice, sides.gms)
        self.parts: list[actions.Part] = [_BY_TACTICS]
        self.turns: list[UnitsTurn] = []
        self.stopped_by: Refusal | None = None  # a limit that leaves no room in this step for more
        self._sides = sides
        self._party = party
        self._reader = reader
        self._on_its_way: dict[int, float] = {}
        apply_part(self.draft, _BY_TACTICS)

    @property
    def action(self) -> actions.Action:
        return actions.together(
            [_BY_TACTICS.but(is_cut_short=True), *self.parts[1:]] if self.stopped_by else self.parts
        )

    def play(self, part: actions.Part) -> bool:
        """Play one part, and say whether the rules allowed it. An unseen zone that stops it is revealed instead."""
        if self.stopped_by:
            return False
        trial, thrown = self.draft.copy(), len(self.draft.dice.thrown)
        try:
            apply_part(trial, part)
            limits.UNITS.check(len(trial.units) if isinstance(part, actions.Launch) and not part.recall else 0)
        except Refusal as refusal:
            if len(trial.dice.thrown) > thrown or refusal.facts.get("of") in _LIMITS_OF_A_STEP:
                self.stopped_by = refusal
            elif in_the_way := tuple(trial.felt[len(self.draft.felt) :]):
                self.play(actions.Discover(zones=in_the_way))
            return False
        self.draft = trial
        self.parts.append(part)
        return True

    def settle_debts(self, units: Iterable[Unit]) -> None:
        """Have the units answer the attacks that wait for them, and make the HT rolls that they owe."""
        for unit in units:
            for attack in unit.incoming:
                if any(each.id == attack.id for each in self.draft.unit(unit.id).incoming):
                    self.play(dodge(unit.id, attack.id))
            if self.draft.unit(unit.id).owes_a_roll:
                self.play(actions.RollHT(unit=unit.id))

    def turn_of(self, unit: Unit) -> Turn:
        keeper, tactician = self._sides.of(unit)
        return Turn(tactician, unit.id, lambda: keeper.outlook(self.draft.header, self.draft.units), self._on_its_way)

    def take_turn(self, unit_id: int) -> None:
        """Play the unit's whole turn by its tactic, unless an earlier unit's turn has put it out of the fight."""
        unit = self.draft.units.get(unit_id)
        if unit is None or unit.in_action.has_fallen or self.stopped_by:
            return
        intents = [intent for intent in self.turn_of(unit).intents() if not intent.action or self.carry_out(intent)]
        self.turns.append(UnitsTurn(unit.ref, intents or [Intent(None, Why("barred"))]))

    def carry_out(self, intent: Intent) -> bool:
        part = intent.action
        assert part
        if isinstance(part, actions.Plot) and self._reader:
            readers = self._party.readers(self.draft.unit(part.unit), self._reader)
            part = part.but(orders=part.orders.but(readers=readers))
        if not isinstance(part, actions.Attack):
            return self.play(part)
        return self._attack(part, intent)

    def _attack(self, attack: actions.Attack, intent: Intent) -> bool:
        """Play an attack. If it waits for an answer, the side counts on it when it chooses its next target."""
        waiting = len(self.draft.unit(attack.target).incoming)
        if not self.play(attack):
            return False
        if len(self.draft.unit(attack.target).incoming) > waiting:
            self._count_on(attack.target, intent.harm / intent.to_hit)
        return True

    def _count_on(self, target: int, share: float) -> None:
        self._on_its_way[target] = self._on_its_way.get(target, 0) + share

    def would_decide_the_fight(self) -> bool:
        """Say whether the fight would be decided if the step ended here."""
        trial = self.draft.copy()
        trial.dice = Dice(repeat(1))
        finish_step(trial, None)
        return trial.header.is_decided

    def finished(self) -> Encounter:
        finish_step(self.draft, self.action)
        return self.draft.encounter()


class StepOnPaper(StepByTactics):
    """This is a step for a plan or for advice. No die is thrown: every roll succeeds, and no attack has landed yet."""

    def __init__(self, encounter: Encounter, sides: Sides, party: Party, reader: Person | None) -> None:
        super().__init__(encounter, Dice(repeat(1)), sides, party, reader)

    def _attack(self, attack: actions.Attack, intent: Intent) -> bool:
        before = self.draft
        if not self.play(attack):
            return False
        before.units = before.units | {attack.by: self.draft.unit(attack.by)}
        self.draft = before
        self._count_on(attack.target, intent.harm)
        return True
