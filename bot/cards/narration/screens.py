"""Work on a unit's screens in words: transfers, recharges, repairs, and the power that they use."""

from collections.abc import Iterable

from bot.cards.kit import conditions, gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.terms import entered, rolled_against
from bot.cards.kit.text import counted, figure, listed, name, plain, present, some, upper_first
from bot.cards.narration.narration import Narration
from bot.cards.sheets.gurps_sheet import IDLE, power_reading, recharge_in_words
from bot.rules import events
from bot.rules.gurps.shields.power import PowerUse


def _weapon_list(weapons: Iterable[str]) -> str:
    return f"the {listed(some(list(weapons), 3))}"


def power_left(use: PowerUse) -> str:
    starved = f": too little for {_weapon_list(map(plain, use.starved))}" if use.starved else ""
    return f"{power_reading(use.left, use.spare)} left{starved}"


def recharge_label(event: events.Recharged) -> str:
    """A recharge in a few words of plain text, for a button or a menu."""
    order, use = event.order, event.power
    if order.drop != "none" or order.facing or use is None or event.yields_a_turn:
        return upper_first(recharge_in_words(order))
    if order.divert >= use.left + use.spent:
        return f"Divert all {figure(order.divert)} MW"
    return f"Divert {figure(order.divert)} MW" + (f" and keep {_weapon_list(use.kept)}" if use.kept else "")


def what_it_starves(event: events.Recharged) -> str | None:
    """The weapons that a recharge would leave without power, now or in later turns, as plain text."""
    if event.starves_each_turn:
        return f"No power for {_weapon_list(event.starves_each_turn)} while it runs"
    return f"No power for {_weapon_list(event.power.starved)}" if event.power and event.power.starved else None


def dropped_until(event: events.Recharged) -> str:
    """The words for how long a screen that is dropped to recharge stays down."""
    if event.yields_a_turn:
        return "while the order runs"
    return "until the turn after next" if event.dropped_for > 1 else "until its next turn"


def _standing_order(event: events.Recharged) -> list[str]:
    """What the standing order will do in later turns."""
    gives = f", for up to {event.yields_a_turn}" if event.yields_a_turn else ""
    starved = event.starves_each_turn and _weapon_list(map(plain, event.starves_each_turn))
    return present(
        f"The standing order runs at the start of each turn{gives}.",
        starved and f"While it does, there is too little power for {starved}.",
        event.dropped_for > 1 and "The drop gives nothing more next turn, which is the one that pays for these points.",
    )


def gained(event: events.UnitEvent) -> str:
    """How many points or levels the unit's shields gained."""
    points = sum(gauge.current for gauge in event.after.shields) - sum(gauge.current for gauge in event.before.shields)
    return counted(points, "level" if any(gauge.in_levels for gauge in event.after.shields) else "point")


def shifted(event: events.Shifted) -> Narration:
    unit = name(event.unit)
    roll = "This turn's roll has already succeeded."
    if event.check:
        shock = f", shock -{event.shock}" if event.shock else ""
        roll = f"Skill roll{shock}: {rolled_against(event.check)}"
        if not event.check.success:
            return Narration(f"{unit}: the transfer fails", ["No more transfers this turn."], Tone.WORN, [roll])
    lines = gauges.changes(event.before, event.after)
    if any(gauge.name == event.receiver and "overcharged" in gauge.marks for gauge in event.after.shields):
        lines.append(f"The {event.receiver} bleeds 1 a turn, and the {event.donor} cannot recharge until it is normal.")
    return Narration(f"{unit}: {event.amount} moved from {event.donor} to {event.receiver}", lines, Tone.GOOD, [roll])


def reinforced(event: events.Reinforced) -> Narration:
    marks = [mark for mark in event.after.shields[0].marks if mark.startswith("reinforced")]
    lines = ["That side has half as much DR again, and the other is halved."] if marks else []
    return Narration(f"{name(event.unit)}: {marks[0] if marks else 'screen evened out'}", lines, Tone.GOOD)


def recharged(event: events.Recharged) -> Narration:
    order = event.order.but(divert=event.diverted)
    price = f", at {figure(event.mw_per_point)} MW each" if event.mw_per_point else ""
    lines = [f"**Power** {recharge_in_words(order)}: up to {event.yields}{price}"]
    if event.diverted < event.order.divert:
        some_was_taken = event.power and event.diverted < event.power.spare
        lines.append(f"That is all the spare power {'that was left' if some_was_taken else 'there is'}.")
    if event.before.shields == event.after.shields:
        if event.idle:
            lines.append(f"For now it gives nothing, as {IDLE[event.idle]}.")
        return Narration(f"{name(event.unit)}: standing order set", [*lines, *_standing_order(event)])
    lines += gauges.changes(event.before, event.after)
    if event.power:
        lines.append(power_left(event.power))
    facings = event.after.shields
    if any("overcharged" in each.marks for each in facings) and not sum(each.normal - each.current for each in facings):
        lines.append("The facings' total stops at normal, and overcharge counts toward it.")
    if order.drop != "none" and any("dropped" in each.marks for each in event.before.shields):
        lines.append("The earlier drop has given its points, so only diverted power counts this turn.")
    if event.dropped_for:
        why = ", as this one is under way" if event.dropped_for > 1 and not event.yields_a_turn else ""
        lines.append(f"What is dropped stops nothing {dropped_until(event)}{why}.")
    if event.after.standing_order:
        lines += _standing_order(event)
    return Narration(f"{name(event.unit)}: {gained(event)} recharged", lines, Tone.GOOD)


def switched(event: events.Switched) -> Narration:
    lines = gauges.changes(event.before, event.after)
    if gauges.order_ended(event.before, event.after):
        lines.append("The standing order to drop is ended.")
    if event.up and gauges.any_dropped(event.after):
        return Narration(f"{name(event.unit)}: shields up once the recharge ends", lines, Tone.WORN)
    changed = [new.name for old, new in zip(event.before.shields, event.after.shields, strict=True) if old != new]
    what = f"{changed[0]} screen" if len(changed) == 1 and len(event.after.shields) > 1 else "shields"
    tone = Tone.GOOD if event.up else Tone.WORN
    return Narration(f"{name(event.unit)}: {what} {'up' if event.up else 'down'}", lines, tone)


def restored(event: events.Restored) -> Narration:
    ended = ", ".join(conditions.changes(event.before.status, event.after.status))
    lines = [*gauges.changes(event.before, event.after), *present(upper_first(ended))]
    if event.in_full:
        return Narration(f"{name(event.unit)} is mended, rearmed and resupplied", lines, Tone.GOOD)
    return Narration(f"{name(event.unit)} restored", lines, Tone.GOOD)


def repaired(event: events.Repaired) -> Narration:
    lines = gauges.changes(event.before, event.after)
    if event.die is None:
        return Narration(f"{name(event.unit)}: {plain(event.system or 'screen')} repaired", lines, Tone.GOOD)
    roll = f"Damage control: [{event.die}]{entered(event.entered)} on {event.needed}+"
    works = event.die >= (event.needed or 0)
    outcome = "a generator is back" if works else "the repair fails"
    if event.system:
        what = plain(event.system)
        outcome = f"{what} is back" + (f" to thrust {event.system.thrust}" if event.system.failures else "")
        outcome = outcome if works else f"the repair of {what} fails"
        lines.append(f"{upper_first(counted(event.parties_left, 'party', 'parties'))} left this turn")
    return Narration(f"{name(event.unit)}: {outcome}", lines, Tone.GOOD if works else Tone.WORN, [roll])
