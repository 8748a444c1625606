"""A choice's promise: a number that stands for what the choice would do now.

A button carries the promise that its choice had when the console was drawn. If that has changed by the time of the
press, the press is stale. So the promise holds all that a person would weigh, and nothing else, and never a secret.
"""

from collections.abc import Iterator, Sequence

from bot.rules import events
from bot.rules.secrecy.projection import Projection
from bot.rules.state.encounter import Encounter

# A deed is the same deed whatever its unit's other gauges read, and whatever else has drawn on its power.
_BESIDE_THE_POINT = {"unit", "before", "after", "power"}


def of_attacks(foreseen: Sequence[events.Event], projection: Projection) -> Iterator[object]:
    """What each attack fires, from where, with what chance, and whether its target is still in the fight."""
    for event in foreseen:
        if isinstance(event, events.Aimed) and event.to_hit:
            is_helpless = bool(event.before.status and event.before.status.helpless)
            is_open = projection.sight(event.unit) == "open"
            to_hit = event.to_hit.but(size=None) if is_open else event.to_hit.as_an_outsider_knows_it()
            yield from (to_hit, event.shots, event.facing, is_helpless)
        elif isinstance(event, events.OrdnanceFired) or (isinstance(event, events.Fired) and not event.follows):
            yield from (event.damage, event.range, event.arc)


def of_a_deed(preview: Sequence[object]) -> Iterator[object]:
    """The figures of the deed's working, and how far it moves each gauge."""
    for event in preview:
        if isinstance(event, events.UnitEvent):
            yield event.model_dump_json(exclude=_BESIDE_THE_POINT)
            before = {gauge.name: gauge.current for gauge in event.before.gauges}
            yield [gauge.current - before.get(gauge.name, 0) for gauge in event.after.gauges]


def of_orders(foreseen: Sequence[events.Event], encounter: Encounter, projection: Projection) -> Iterator[object]:
    """Where each order starts from, and the order that it would replace, as far as that may be read."""
    for event in foreseen:
        if isinstance(event, events.Plotted):
            replaced = projection.sealed(encounter.unit(event.unit.id))
            yield from (event.position, event.overrules, replaced and replaced.but(readers=(), revision=0))
