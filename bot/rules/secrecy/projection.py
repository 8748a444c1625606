"""What an audience may see of units and steps. Every view is made here."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar, assert_never, get_args

from bot.rules import actions, events
from bot.rules.base_unit import BaseUnit, Incoming, Overrides, Ref, Visibility
from bot.rules.events import Event
from bot.rules.history.exchanges import in_exchanges
from bot.rules.history.step import Step
from bot.rules.ledger import Ledger
from bot.rules.map.courses import Sealed
from bot.rules.map.zones import Zone, seen_zones
from bot.rules.secrecy import masks
from bot.rules.secrecy.views import (
    AttackView,
    EncounterView,
    EventView,
    Exchange,
    MaskedEvent,
    MaskedUnit,
    OpenUnit,
    RollView,
    StepView,
    UnitView,
    words,
)
from bot.rules.state.encounter import Encounter, Unit
from bot.rules.state.party import Audience, Party
from bot.rules.state.result import Tally
from bot.rules.state.turn_order import in_order, side_up, units_up
from bot.rules.values.fields import shown_fields

R = TypeVar("R", bound=Ref)

# Gives the last state of a unit that has left the fight. It has another id if it went on to a later fight.
LastSeen = Callable[[int], Ref | None]

_SECRECY = get_args(Visibility)
# These name no unit, or are shown only to GMs.
_NEEDS_NO_MORE_MASKING = (
    events.Opened | events.Configured | events.TechShifted | events.Amended | events.Readied | events.Finished
    | events.TimedOut | events.GoalsSet | events.ClockSet | events.Said | events.PlayedOn | events.Planned
    | events.Cued | events.StillToCome | events.TacticsBegan | events.WentSolo
)  # fmt: skip


def _doers(own: Sequence[Event], action: actions.Action | None) -> list[Ref]:
    """List the units that used, gave or took something in this step. The other unit's event could betray them."""
    parts = [event.unit for event in own if isinstance(event, events.Used | events.Gave | events.Received)]
    parts += (event.giver for event in own if isinstance(event, events.HadNoRoom) and event.giver)
    return [unit for unit in parts if any(part.actor == unit.id for part in actions.parts_of(action))]


class Sight:
    """Says how much of a unit an audience may see. Its past is as secret as it is now, or was when it left."""

    def __init__(self, encounter: Encounter, audience: Audience, last_seen: LastSeen | None) -> None:
        self._audience = audience
        self._last_seen = last_seen
        self._present = {unit.id: unit for unit in (*encounter.units, *encounter.withdrawn)}
        self._absent: dict[int, Ref | None] = {}

    def __call__(self, then: Ref) -> Visibility:
        now = self.now(then)
        return "open" if now.visibility == "open" or self._audience.runs(now) else now.visibility

    def now(self, then: Ref) -> Ref:
        unit = then
        while self._last_seen and unit.id and unit.id not in self._present:
            if unit.id not in self._absent:
                self._absent[unit.id] = self._last_seen(unit.id)
            last = self._absent[unit.id]
            if last is None:  # its arrival was taken back, perhaps because it was meant to be a secret
                return unit.but(visibility="unseen")
            if last.id == unit.id:
                return last
            unit = last
        return self._present.get(unit.id, unit)

    def as_known(self, then: R) -> R:
        """The unit as this audience knows it. A name or side that it had only while unseen stays a secret."""
        if then.visibility != "unseen":
            return then
        now = self.now(then)
        if self._audience.runs(now):
            return then
        known = then.but(name=now.name, visibility=now.visibility)
        return known.but(side=None) if isinstance(known, BaseUnit) else known


class SightOfTheUndone(Sight):
    """The sight for undone steps, which stay as secret as they were, even if the hiding was undone too."""

    def __call__(self, then: Ref) -> Visibility:
        at_the_time = "open" if self._audience.runs(then) else then.visibility
        return max(super().__call__(then), at_the_time, key=_SECRECY.index)


class Projection:
    """One audience's view of one fight."""

    def __init__(
        self, encounter: Encounter, audience: Audience, last_seen: LastSeen | None = None, sight: type[Sight] = Sight
    ) -> None:
        self._encounter = encounter
        self._audience = audience
        self._last_seen = last_seen
        self.sight = sight(encounter, audience, last_seen)

    @cached_property
    def _for_undone_steps(self) -> "Projection":
        return Projection(self._encounter, self._audience, self._last_seen, SightOfTheUndone)

    def known_units(self) -> list[Unit]:
        return [unit for unit in self._encounter.units if unit.visibility != "unseen" or self._audience.runs(unit)]

    def known_zones(self) -> Sequence[Zone]:
        return self._known_among(self._encounter.header.zones_in_force)

    def _known_among(self, zones: Sequence[Zone]) -> Sequence[Zone]:
        return zones if self._audience.is_gm else seen_zones(zones)

    def unit(self, unit: Unit) -> UnitView:
        sight = self.sight(unit)
        assert sight != "unseen"
        if sight != "open":
            return MaskedUnit(unit.ref, unit.side, words(unit.condition()), unit.position, unit.is_a_fighter_group)
        return OpenUnit(masks.only_shown(unit, is_gm=self._audience.runs(unit)))

    def sealed(self, unit: Unit) -> Sealed | None:
        """The unit's sealed order, if this audience may read it."""
        return unit.sealed if unit.sealed and self._audience.person in unit.sealed.readers else None

    def encounter(self, party: Party) -> EncounterView:
        header = self._encounter.header
        units = self.known_units()
        up = units_up(self._encounter) if header.is_in_play else []
        is_gm = self._audience.is_gm
        ledger = Ledger(self._encounter, party)
        return EncounterView(
            header=masks.only_shown(header, is_gm=is_gm),
            units=[self.unit(unit) for unit in in_order(units, header.order)],
            up=[unit.ref for unit in up],
            side_up=side_up(header, up[0] if up else None),
            awaited=ledger.awaited,
            gms=sorted(party.gms),
            waits_for_a_gm=ledger.waits_for_a_gm,
            attacks=[attack for unit in units for attack in self.attacks_on(unit, party)],
            rolls=[
                RollView(unit.ref, party.acting_for(unit))
                for unit in units
                if unit.owes_a_roll and self.sight(unit) == "open"
            ],
            without_orders=[unit.ref for unit in ledger.without_orders]
            if header.takes_orders and header.is_in_play
            else (),
            all_have_acted=ledger.all_have_acted,
            referees=party.referees(header),
            is_a_gms=is_gm,
            zones=self.known_zones(),
            novas=[unit.ref for unit in units if unit.has_a_nova_waiting and header.live],
            offers_a_plan=ledger.offers_a_plan,
            enemy_is_run_by=party.players_in_sight(self._encounter) if ledger.waits_for_the_enemy else None,
            has_loot=not header.live and any(unit.may_have_loot for unit in units),
            to_come=[
                OpenUnit(masks.only_shown(unit, is_gm=True))
                for unit in self._encounter.absent
                if is_gm and unit.absence == "to-come"
            ],
        )

    def attacks_on(self, target: Unit, party: Party) -> list[AttackView]:
        if not target.incoming:
            return []
        defenders = party.crew_of(target)
        is_open = self.sight(target) == "open"  # a section that was not called would show that it has sections
        return [
            AttackView(
                attack.id,
                target.ref,
                self._attacker_of(attack),
                attack.hits,
                target.side_struck(attack),
                defenders,
                self._overrides_of(attack),
                attack.location if is_open else None,
                (attack.damage if self.sight(attack.by) == "open" else "") if target.intercepts else None,
                attack.is_melee,
            )
            for attack in target.incoming
        ]

    def _attacker_of(self, attack: Incoming) -> Ref | None:
        name = self.sight.now(attack.by).name
        return self._named(attack.by if name == attack.by.name else attack.by.but(name=name))

    def _overrides_of(self, attack: Incoming) -> Overrides | None:
        if not attack.bypass and attack.wounding is None:
            return None
        overrides = Overrides(bypass=attack.bypass or None, wounding=attack.wounding)
        return overrides if self.sight(attack.by) == "open" else Overrides()

    def step(self, step: Step) -> StepView | None:
        """The view of a step, or None if nothing in it may be seen."""
        record = step.record
        reader = self if step.state == "live" else self._for_undone_steps
        its_round = record.after.header.rounds_fought
        as_taken = reader._step_view(step, record.events, its_round, record.after.units.values())
        amendment, retake = step.retold or (None, None)
        if retake is None or retake.events is None or retake.clock is None:
            return as_taken._replace(amended_in=step.amended_in) if as_taken and step.amended_in else as_taken
        # After an amendment, only the units that the step added are sure to be as it stored them.
        newcomers = [unit for key, unit in record.after.units.items() if not record.before.units[key]]
        now = reader._step_view(step, retake.events, retake.clock.round, newcomers)
        if as_taken and (step.amended_in or not retake.events):
            has_figures = as_taken.has_figures or bool(now and now.has_figures)
            return as_taken._replace(amended_in=step.amended_in or amendment, has_figures=has_figures, now=now)
        return now._replace(replayed_in=amendment) if now else None

    def _step_view(
        self, step: Step, happened: Sequence[Event], round_number: int, changed: Iterable[Unit | None]
    ) -> StepView | None:
        own = events.before_the_sequel(happened)
        exchanges = self._exchanges(own)
        if sequel := happened[len(own) :]:
            exchanges += (each._replace(is_a_sequel=True) for each in self._exchanges(sequel))
        seen = [event for exchange in exchanges for event in exchange.events]
        hidden = sum(len(each.events) for each in exchanges if not each.is_a_sequel) < len(own)
        if not seen or (hidden and all(isinstance(event, events.Amended) for event in seen)):
            return None
        masked = any(isinstance(event, MaskedEvent) for event in seen) or "masked" in self._sights_of_attackers(seen)
        units = {unit.id: unit for unit in (*self._as_moved(seen), *changed) if unit}
        is_by_the_unseen = (
            "unseen" in self._sights_of_attackers(own)
            or "unseen" in map(self.sight, _doers(own, step.record.action))
            or exchanges[0].is_a_sequel
            or isinstance(step.record.action, actions.Discover)  # the unit that found the zone may be unseen
        )
        return StepView(
            id=step.id,
            author=None if is_by_the_unseen and not exchanges[0].has("tactics") else step.author,
            state=step.state,
            round=round_number,
            exchanges=exchanges,
            units={
                key: self.unit(self.sight.as_known(unit)) for key, unit in units.items() if self.sight(unit) != "unseen"
            },
            has_figures=masked,
            fight=step.record.after.header.number,
            is_between_fights=not (step.record.before.header.live or step.record.after.header.live),
            duel=step.record.after.header.duel,
            zones=self._known_among(step.record.after.header.zones),
        )

    def _as_moved(self, seen: Iterable[EventView]) -> list[Unit]:
        """The units that moved, for the plotted move's map. One that the step does not hold is drawn as it is now."""
        ends = {event.unit.id: event.position for event in seen if isinstance(event, events.Moved)}
        return [unit.but(position=ends[unit.id]) for unit in self._encounter.units if unit.id in ends] if ends else []

    def _sights_of_attackers(self, told: Iterable[EventView]) -> set[Visibility]:
        return {self.sight(event.by) for event in told if isinstance(event, events.UnderFire) and event.by}

    def _named(self, unit: Ref | None) -> Ref | None:
        return self.sight.as_known(unit) if unit and self.sight(unit) != "unseen" else None

    def _all_named(self, units: Iterable[Ref]) -> tuple[Ref, ...]:
        return tuple(filter(None, map(self._named, units)))

    def _tally(self, tally: Tally) -> Tally:
        return tally.but(**{fate: self._all_named(units) for fate, units in tally})

    def _exchanges(self, happened: Sequence[Event]) -> list[Exchange]:
        return list(filter(None, map(self._exchange, in_exchanges(happened))))

    def _exchange(self, happened: Iterable[Event]) -> Exchange | None:
        seen = tuple(filter(None, map(self.event, happened)))
        if not seen:
            return None
        last = seen[-1]
        attackers = (event.by for event in seen if isinstance(event, events.UnderFire | events.Dodged | MaskedEvent))
        attacker = next(filter(None, attackers), None)
        return Exchange(attacker, last.unit if isinstance(last, events.UnitEvent | MaskedEvent) else None, seen)

    def event(self, event: Event) -> EventView | None:
        if "type" not in shown_fields(type(event), is_gm=self._audience.is_gm):
            return None
        if isinstance(event, events.Finished) and self._runs_only_the_unseen(event):
            return None
        event = masks.only_shown(event, is_gm=self._audience.is_gm)
        if isinstance(event, _NEEDS_NO_MORE_MASKING):
            return event
        match event:
            case events.ZoneSet():
                return event if self._audience.is_gm else masks.zone_as_seen(event)
            case events.Decided() | events.Ended():
                return event.but(tally=self._tally(event.tally))
            case events.TurnBegan():
                up = self._named(event.up)
                return event.but(up=up, side=event.side if up else None, passed=self._all_named(event.passed))
            case events.Revealed():
                return event.but(passed=self._all_named(event.passed))
            case events.Plotted() | events.Moved():
                return self._on_a_unit(self._of_an_order(event))
            case events.UnderFire() if event.by:
                by = self._named(event.by)
                named = event if by is event.by else event.but(by=by)
                is_open = self.sight(event.by) == "open"
                return self._on_a_unit(named if is_open else masks.without_attackers_figures(named))
            case events.Dodged():
                return self._on_a_unit(event.but(by=self._named(event.by)))
            case events.UnitEvent():
                return self._on_a_unit(event)
            case _:
                assert_never(event)

    def _of_an_order(self, event: events.Plotted | events.Moved) -> events.Plotted | events.Moved:
        if isinstance(event, events.Plotted) and not (event.orders and self._audience.person in event.orders.readers):
            return masks.without_its_orders(event)
        return event.but(followed=self._named(event.followed))

    def _runs_only_the_unseen(self, finished: events.Finished) -> bool:
        theirs = finished.units or [unit for unit in self._encounter.units if finished.person in unit.crew]
        return {self.sight(unit) for unit in theirs} == {"unseen"}

    def _on_a_unit(self, event: events.OnAUnit) -> EventView | None:
        sight = self.sight(event.unit)
        known = self.sight.as_known(event.unit)
        if known is not event.unit:
            event = event.but(unit=known, name_lost=None) if isinstance(event, events.Edited) else event.but(unit=known)
        if sight == "open":
            return event
        return masks.masked(event) if sight == "masked" else None
