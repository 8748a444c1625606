"""Many attacks, hits or answers in one step: a line each, so that the card still fits a phone."""

from collections.abc import Sequence

from bot.cards.kit import gauges
from bot.cards.kit.terms import beyond_the_turn, counting, held_back, ordnance, out_of_range, overridden, verdict
from bot.cards.kit.text import counted, dotted, listed, name, plain, present, some
from bot.cards.narration import gurps_attacks, thrust_fire
from bot.cards.narration.blasts import how_far
from bot.cards.narration.gurps_conditions import in_a_phrase
from bot.cards.narration.gurps_damage import milestone_lines
from bot.cards.narration.gurps_hits import HitWording, as_one
from bot.cards.narration.narration import Narration, StepNarration
from bot.cards.narration.positions import from_the_map
from bot.rules import events
from bot.rules.base_unit import Ref
from bot.rules.secrecy.views import EventView, Exchange, MaskedEvent, left_waiting
from bot.rules.values.success import LEAST_SKILL, Check

TOLD_IN_FULL = 2  # a step with more exchanges than this is a volley
_LINES_SHOWN = 12
_EXTRAS_SHOWN = 3


def _rolled(check: Check | None) -> str:
    if check is None:
        return ""
    critical = f", {verdict(check)}" if check.critical else ""
    return f" ({check.total} against {check.skill}{critical})"


def _aimed(event: events.Aimed) -> str:
    outcome = f"{counted(event.hits, 'hit')}{gauges.on_side(event.facing)}" if event.hits else "misses"
    if event.near_miss:
        outcome += f" on the torso, missing the {event.location} by 1"
    if event.check and event.check.skill < LEAST_SKILL:
        return f"{outcome} (no chance, at a skill of {event.check.skill})"
    return outcome + _rolled(event.check)


def _dodged(event: events.Dodged) -> str:
    verb = gurps_attacks.DEFENDED[event.defence]
    if not event.dodged:
        return f"not {verb}{_rolled(event.check)}" if event.check else "taken"
    return (verb if event.dodged == event.hits else f"{event.dodged} of {event.hits} {verb}") + _rolled(event.check)


def _struck(event: events.Struck) -> str:
    places = list(dict.fromkeys(gurps_attacks.place(wound.location) for wound in event.wounds if wound.location))
    points = f"{sum(wound.points for wound in event.wounds)} damage" if event.damage else None  # unless it is hidden
    damage = " ".join(present(points, places and f"to {listed(places)}"))
    return ", ".join(present(damage, HitWording(event).outcome()))


def _in_brief(event: EventView, *, is_last: bool) -> str | None:
    if isinstance(event, MaskedEvent):
        if not is_last:
            return None
        return gurps_attacks.DEFENDED[event.defence] if event.defence else gauges.in_words(event.words) or "hit"
    if isinstance(event, events.Aimed):
        return _aimed(event)
    if isinstance(event, events.Dodged):
        return _dodged(event)
    if isinstance(event, events.Struck):
        return _struck(event)
    if isinstance(event, events.HtRolled):
        return in_a_phrase(event)
    if isinstance(event, events.Blasted):
        return how_far(event)
    return _on_a_ship(event)


def _on_a_ship(event: EventView) -> str | None:
    if isinstance(event, events.OrdnanceFired):
        return ordnance(event.damage) + thrust_fire.where(event) + (", to be answered" if event.attack else "")
    if isinstance(event, events.Intercepted):
        whose = f"{name(event.unit)}'s " if event.for_a_friend else ""
        return f"{whose}point defence {thrust_fire.points_of(event)}" if event.shots else None
    if isinstance(event, events.ShotDown):
        return "all shot down" if event.after.destroyed else gauges.changes_in_brief(event.before, event.after)
    assert isinstance(event, events.Fired)  # nothing else is done to several units at once
    points = thrust_fire.points_of(event)
    lost = thrust_fire.systems_lost(event)
    return ", ".join(present(points and f"{points} damage", thrust_fire.outcome(event), lost and f"**{lost}** lost"))


def _has_hidden_working(event: EventView) -> bool:
    """Whether only the harm is told. After an attacker's name alone, that would read as the attacker's own."""
    return isinstance(event, MaskedEvent) or (isinstance(event, events.Struck | events.Fired) and not event.damage)


def _hazard_of(exchange: Exchange) -> str | None:
    first = exchange.events[0]
    return plain(first.hazard.name) if isinstance(first, events.UnderFire) and first.hazard else None


def _line(exchange: Exchange, *, names_its_target: bool) -> str:
    attacker = name(exchange.attacker) if exchange.attacker else _hazard_of(exchange)
    target = name(exchange.target) if exchange.target else None
    if names_its_target:  # a target's name alone would read as an attacker's
        who = " → ".join(present(attacker or (exchange.has("aimed") and "An attack"), target))
    elif attacker and exchange.has("dodged") and not exchange.has("aimed"):
        who = f"From {attacker}"  # the bare name would read as if the attacker had dodged
    else:
        who = attacker or "An attack"
    hits = [event for event in exchange.events if isinstance(event, events.Struck)]
    happened = [
        as_one(hits) if isinstance(event, events.Struck) else event
        for event in exchange.events
        if not any(event is hit for hit in hits[1:])
    ]
    first = happened[0]
    what = ordnance(first.damage) if isinstance(first, events.Intercepted) and first.damage else None
    return f"**{who}:** {dotted(what, *(_in_brief(event, is_last=event is happened[-1]) for event in happened))}"


def _headline(exchanges: Sequence[Exchange], targets: Sequence[Ref], parts: Sequence[Narration]) -> str:
    only_target = name(targets[0]) if len(targets) == 1 else None
    on_whom = f"on {only_target}" if only_target else None
    landed = sum(exchange.has("struck", "fired") for exchange in exchanges)
    attacks = [exchange.events[0] for exchange in exchanges if isinstance(exchange.events[0], events.Aimed)]
    waiting = sum(bool(attack.attack) for attack in attacks)
    if attacks or exchanges[0].has("dodged"):
        verb = ("hit" if waiting else "land") + ("s" if waiting + landed == 1 else "")
        whom = only_target if waiting else on_whom
        return " ".join(present(f"{waiting + landed} of {len(exchanges)} attacks {verb}", whom))
    if all(exchange.events[-1].type == "ordnance" for exchange in exchanges):
        do_wait = left_waiting([event for exchange in exchanges for event in exchange.events])
        return " ".join(present(f"{len(exchanges)} attacks", on_whom, do_wait and "wait for point defence"))
    if all(map(_hazard_of, exchanges)):
        return f"{only_target} is hit {len(exchanges)} times" if only_target else f"{len(targets)} units are hit"
    return f"{only_target} is fired on {len(exchanges)} times" if only_target else StepNarration(parts).headline


def _end_state(happened: Sequence[EventView], *, in_a_line: bool) -> list[str]:
    """How one target's gauges changed over the whole volley, and the milestones that it reached."""
    hits = [event for event in happened if isinstance(event, events.Struck | events.Fired)]
    if not hits:
        return []
    before = hits[0].before
    after = hits[-1].after
    milestones = milestone_lines([wound for hit in hits if isinstance(hit, events.Struck) for wound in hit.wounds])
    milestones = milestones[-1:] if after.destroyed else milestones
    if not in_a_line:
        return [*gauges.changes(before, after), *milestones]
    changes = gauges.changes_in_brief(before._replace(status=None), after._replace(status=None))
    return present(changes and dotted(f"{name(hits[0].unit)}: {changes}", *milestones))


def _remarks(happened: Sequence[EventView], *, in_full: bool) -> list[str]:
    """List what was entered, added or emptied, and `in_full` also each skill's parts and the guns not fired."""
    lines = []
    for event in happened:
        if isinstance(event, events.Aimed):
            lines += gurps_attacks.skill_breakdown(event) if in_full else []
            if event.by and event.ammo_left == 0:
                lines.append(f"{name(event.by)}'s {plain(event.weapon)} is empty")
        if isinstance(event, events.UnderFire | events.Dodged):
            lines += counting(event.influences)
        if isinstance(event, events.ShipFire | MaskedEvent):
            lines += overridden(event.overrides)
            lines += out_of_range(event.out_of_range)
            if isinstance(event, events.OrdnanceFired):
                lines += [*thrust_fire.assumed_range(event), *thrust_fire.pds_ready_line(event)]
            if in_full and event.by and event.held:
                lines.append(f"**Not fired by {name(event.by)}** {held_back(event.held)}")
    return list(dict.fromkeys(lines))


def _extras(exchanges: Sequence[Exchange]) -> list[str]:
    """A line for each attacker that went beyond its turn, which tells of the last of its attacks."""
    last = {exchange.attacker: exchange for exchange in exchanges if exchange.extra}
    return some([line for exchange in last.values() for line in beyond_the_turn(exchange)], _EXTRAS_SHOWN)


def _measured(exchanges: Sequence[Exchange]) -> list[str]:
    lines = list(dict.fromkeys(line for exchange in exchanges for line in from_the_map(exchange.measured)))
    return ["Each is measured on the map, as Working shows"] if len(lines) > 1 else lines


def volley(exchanges: Sequence[Exchange], parts: Sequence[Narration], *, is_a_whole_turn: bool = False) -> Narration:
    """Tell many exchanges with a line for each. `parts` are the same exchanges, each told in full.

    A side's whole turn names every target, and leaves the skills and the guns that did not fire to the working.
    """
    by_target: dict[Ref | None, list[EventView]] = {}
    for exchange in exchanges:
        by_target.setdefault(exchange.target, []).extend(exchange.events)
    targets = list(filter(None, by_target))
    several = len(targets) > 1
    happenings = [event for exchange in exchanges for event in exchange.events]
    names_targets = is_a_whole_turn or several or any(map(_has_hidden_working, happenings))
    rolls = some([_line(exchange, names_its_target=names_targets) for exchange in exchanges], _LINES_SHOWN)
    remarks = some(_remarks(happenings, in_full=not is_a_whole_turn), _LINES_SHOWN)
    remarks += [*_extras(exchanges), *([] if is_a_whole_turn else _measured(exchanges))]
    endings = [line for happened in by_target.values() for line in _end_state(happened, in_a_line=several)]
    lines = ["", *some(endings, _LINES_SHOWN, "more units" if several else "more")] if endings else []
    return Narration(_headline(exchanges, targets, parts), lines, StepNarration(parts).tone, [*rolls, *remarks])
