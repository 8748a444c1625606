"""The one projection: what an audience may see of units, steps and refusals."""

from collections.abc import Iterable
from typing import get_args

from bot.rules import actions, events
from bot.rules.condition import Condition, Gauge
from bot.rules.encounter.moves.turns import by_speed
from bot.rules.encounter.permissions import Audience, Party, units_up
from bot.rules.encounter.state import Encounter, Unit
from bot.rules.events import Event
from bot.rules.games import game_of
from bot.rules.history.step import Step
from bot.rules.identity import Ref, Visibility
from bot.rules.refusal import Refusal
from bot.rules.secrecy.views import (
    AttackView,
    EncounterView,
    EventView,
    HealthWord,
    MaskedEvent,
    MaskedUnit,
    OpenUnit,
    ShieldWord,
    StepView,
    UnitView,
    Words,
)
from bot.rules.thrust.weapons import Packet, Shot

_SECRECY = get_args(Visibility)


class Projection:
    """One audience's sight of one encounter."""

    def __init__(self, encounter: Encounter, audience: Audience) -> None:
        self._encounter = encounter
        self._audience = audience
        self._present = {unit.id: unit for unit in encounter.units}

    def sight(self, then: Ref) -> Visibility:
        """The stricter of a unit's visibility then and now, so that masking it also masks its past."""
        now = self._present.get(then.id, then)
        if then.visibility == now.visibility == "open" or self._audience.runs(now):
            return "open"
        return max(then.visibility, now.visibility, key=_SECRECY.index)

    def known_units(self) -> list[Unit]:
        return [unit for unit in self._encounter.units if unit.visibility != "unseen" or self._audience.runs(unit)]

    def unit(self, unit: Unit) -> UnitView:
        sight = self.sight(unit)
        assert sight != "unseen"
        if sight == "masked":
            return MaskedUnit(unit.ref, unit.side, words(unit.condition()))
        if unit.incoming:
            unit = unit.but(incoming=())  # they hold the attackers' figures
        return OpenUnit(unit, unit.side, unit)

    def encounter(self, party: Party) -> EncounterView:
        header, units = self._encounter.header, self.known_units()
        return EncounterView(
            header=header.but(up=(), ticked=(), drawn=0, serial=0),
            units=[self.unit(unit) for unit in (by_speed(units) if header.order == "turns" else units)],
            up=next((unit.ref for unit in units_up(self._encounter)), None),
            awaited=party.awaited(self._encounter),
            gms=sorted(party.gms),
            attacks=[
                AttackView(
                    attack.id,
                    unit.ref,
                    self._named(attack.by),
                    attack.hits,
                    unit.side_struck(attack),
                    party.crew_of(unit),
                )
                for unit in units
                for attack in unit.incoming
            ],
        )

    def step(self, step: Step) -> StepView | None:
        """None if nothing in the step may be seen."""
        record = step.record
        seen = [shown for event in record.events if (shown := self._event(event))]
        hidden = len(seen) < len(record.events)
        if not seen or (hidden and all(isinstance(event, events.Amended) for event in seen)):
            return None
        changed = (unit for unit in record.after.units.values() if unit and self.sight(unit) != "unseen")
        return StepView(
            id=step.id,
            author=None if "unseen" in self._sights_of_attackers(record.events) else step.author,
            state=step.state,
            round=record.after.header.round,
            events=seen,
            units={unit.id: self.unit(unit) for unit in changed},
            has_figures=any(isinstance(event, MaskedEvent) for event in seen)
            or "masked" in self._sights_of_attackers(seen),
            amended_in=step.amended_in,
        )

    def refusal(self, refusal: Refusal, action: actions.Action) -> Refusal:
        """How many dice a salvo needs can give away a masked ship's screen and generators."""
        if refusal.reason in {"too_few_dice", "too_many_dice"} and isinstance(action, actions.Strike):
            target = self._present[action.target]
            if game_of(target).dice_count_is_secret and self.sight(target) != "open":
                return Refusal("wrong_number_of_dice")
        return refusal

    def _sights_of_attackers(self, told: Iterable[EventView]) -> set[Visibility]:
        return {self.sight(event.by) for event in told if isinstance(event, events.UnderFire) and event.by}

    def _named(self, unit: Ref | None) -> Ref | None:
        return unit if unit and self.sight(unit) != "unseen" else None

    def _event(self, event: Event) -> EventView | None:
        if isinstance(event, events.TurnBegan):
            return event.but(up=self._named(event.up))
        if isinstance(event, events.Finished):
            sights = {self.sight(unit) for unit in self._encounter.units if event.person in unit.crew}
            return None if sights == {"unseen"} else event
        if not isinstance(event, events.UnitEvent):
            return event
        sight = self.sight(event.unit)
        if sight == "unseen":
            return None
        if isinstance(event, events.UnderFire) and event.by and self.sight(event.by) != "open":
            event = _without_attackers_figures(event.but(by=self._named(event.by)))
        return event if sight == "open" else _glimpse(event)


def _without_attackers_figures(
    event: events.Struck | events.Fired | events.Aimed,
) -> events.Struck | events.Fired | events.Aimed:
    event = event.but(weapon=None, damage=None)
    if isinstance(event, events.Struck):
        return event.but(wounds=tuple(wound.but(dice=()) for wound in event.wounds))
    if isinstance(event, events.Fired):
        total = Packet(sum(shot.points for shot in event.shots))
        system_lost = any(shot.system_lost for shot in event.shots)
        return event.but(shots=(Shot(packets=(total,), system_lost=system_lost),), range=None)
    return event.but(check=None, shots=None)


def _glimpse(event: Event) -> EventView | None:
    """Whatever the event, only its type and the unit's state in words get out."""
    assert isinstance(event, events.UnitEvent)
    if isinstance(event, events.Aimed):  # it holds the attacker's figures, not the target's
        return event.but(before=Condition(), after=Condition())
    after = words(event.after)
    if isinstance(event, events.Ticked) and after == words(event.before):
        return None
    if isinstance(event, events.UnderFire):
        return MaskedEvent(event.type, event.unit, after, event.by, event.damage)
    return MaskedEvent(event.type, event.unit, after)


def words(condition: Condition) -> Words:
    shields = tuple((gauge.name, _shield_word(gauge)) for gauge in condition.shields)
    health = _health_word(condition.health) if condition.health else None
    return Words(shields, "destroyed" if condition.destroyed else health)


def _shield_word(gauge: Gauge) -> ShieldWord:
    if not gauge.up:
        return "down"
    thirds = 3 * gauge.current
    return "holding" if thirds > 2 * gauge.normal else "strained" if thirds > gauge.normal else "failing"


def _health_word(gauge: Gauge) -> HealthWord:
    if gauge.current <= 0:
        return "crippled"
    if gauge.current == gauge.normal:
        return "unhurt"
    return "badly hurt" if 3 * gauge.current < gauge.normal else "hurt"
