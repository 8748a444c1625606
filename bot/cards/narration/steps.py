"""A whole step in words: its bookkeeping summed up, then each exchange that has working."""

from collections.abc import Iterable

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, dotted, name, some
from bot.cards.narration.blasts import blast, is_of_a_blast
from bot.cards.narration.event_words import narrate_event
from bot.cards.narration.exchanges import done_to_several, for_several, has_working, narrate_exchange
from bot.cards.narration.narration import Detail, Narration, StepNarration, under_headlines
from bot.cards.narration.positions import line_of
from bot.cards.narration.volleys import TOLD_IN_FULL, volley
from bot.cards.sheets import units
from bot.rules.secrecy.views import Exchange, People, StepView
from bot.rules.state import events

_UNITS_SHOWN = 15


def narrate_step(step: StepView, people: People, most: int | None = _UNITS_SHOWN) -> StepNarration:
    """`most` limits the units that get only a line. Without it, a volley is told in full too."""
    if step.events_of(events.Revealed):
        return StepNarration([_the_move(step, people, most)])
    in_full, others, catching_up = list[Narration](), list[Exchange](), list[Exchange]()
    for exchange in step.exchanges:
        if has_working(exchange):
            in_full.append(narrate_exchange(exchange, step, people))
        elif in_full and exchange.has("caught-up", "ht-rolled") and not any(each.has("turn") for each in others):
            in_full[-1] = in_full[-1].plus(*asides([exchange], step, people))
            catching_up.append(exchange)
        else:
            others.append(exchange)
    if most and is_a_volley(step):
        working = list(filter(has_working, step.exchanges))
        in_lines = blast if has_a_blast(step) and all(map(is_of_a_blast, working)) else volley
        in_full = [in_lines(working, in_full).plus(*asides(catching_up, step, people))]
    if step.events_of(events.Amended) and len(in_full) == 1:
        return StepNarration([_with_its_correction(_summed_up(others, step, people, most), in_full[0])])
    if in_full and others and others[0].has("timed-out"):
        deadline = _summed_up(others[:1], step, people, most)
        turn = [_summed_up(others[1:], step, people, most)] if others[1:] else []
        return StepNarration([deadline.plus(*under_headlines([*in_full, *turn]))])
    return StepNarration([_summed_up(others, step, people, most), *in_full] if others else in_full)


def _the_move(step: StepView, people: People, most: int | None) -> Narration:
    """Whatever a deadline rolled, then the orders, and then what the ordnance has found."""
    opened = next(place for place, exchange in enumerate(step.exchanges) if exchange.has("revealed"))
    earlier = [each for each in step.exchanges[:opened] if not each.has("plotted")]
    later = step.exchanges[opened + 1 :]
    moved = [line_of(event) for event in step.events_of(events.Moved)]
    launched = [narrate_exchange(each, step, people).headline for each in later if each.has("ordnance-launched")]
    lines = [*some(moved, most, "more units"), *some(launched, most, "more launches")] if most else [*moved, *launched]

    def part(exchanges: list[Exchange]) -> list[str]:
        told = narrate_step(step._replace(exchanges=exchanges), people, most) if exchanges else None
        return [f"__{told.headline}__", *told.lines()] if told else []

    found = part([each for each in later if not each.has("moved", "ordnance-launched")])
    headline = narrate_exchange(step.exchanges[opened], step, people).headline
    return Narration(headline, [*part(earlier), *lines, *found], Tone.WORN if found else Tone.CALM)


def is_a_volley(step: StepView) -> bool:
    """Whether its card has only a line for each exchange."""
    working = list(filter(has_working, step.exchanges))
    if working[1:] and all(exchange.events[-1].type == "ordnance" for exchange in working):
        return True
    return len(working) > TOLD_IN_FULL or has_a_blast(step)


def has_a_blast(step: StepView) -> bool:
    return any(exchange.events[0].type == "blasted" for exchange in step.exchanges)


def _with_its_correction(amendment: Narration, corrected: Narration) -> Narration:
    """The corrected step as it now reads, and then the difference that it makes."""
    lines = [*corrected.lines, *(["", "**Now**", *amendment.lines] if amendment.lines else [])]
    return amendment._replace(rolls=[f"**{corrected.headline}**", *corrected.rolls], lines=lines, dice=corrected.dice)


def _summed_up(exchanges: list[Exchange], step: StepView, people: People, most: int | None) -> Narration:
    """Units that were added lead. Otherwise the cause does, such as a new turn, and its effects follow."""
    if alike := done_to_several(exchanges, most) or for_several([each.events[0] for each in exchanges], most):
        return alike
    cause, *effects = exchanges
    if effects and cause.has("ht-rolled", "reloaded", "condition"):
        what = "roll HT" if cause.has("ht-rolled") else "reload" if cause.has("reloaded") else "change"
        units_told = counted(len({each.target for each in exchanges}), "unit")
        return Narration(f"{units_told} {what}", asides(exchanges, step, people, most), Tone.WORN)
    opened = step.events_of(events.Opened)
    came_with_the_cause = cause.has("amended", "launched") or any(not event.by_adding for event in opened)
    joined = [exchange for exchange in exchanges if exchange.has("joined")]
    if not joined or came_with_the_cause:
        return narrate_exchange(cause, step, people).plus(*asides(effects, step, people, most))
    if len(joined) == 1:
        lead = narrate_exchange(joined[0], step, people)
    else:
        lead = Narration(f"{len(joined)} units join", asides(joined, step, people, most), Tone.GOOD)
    others = [exchange for exchange in exchanges if not exchange.has("joined", "opened")]
    opening = [line for event in opened for line in narrate_event(event, step, people).lines]
    return lead.plus(*asides(others, step, people), *opening)._replace(headline_is_enough=True)


def asides(exchanges: Iterable[Exchange], step: StepView, people: People, most: int | None = _UNITS_SHOWN) -> list[str]:
    """A line for each, where the card is about something else."""
    lines, alike = [], dict[str, list[str]]()
    for exchange in exchanges:
        if (tick := _only_in_its_status(exchange)) and most:
            alike.setdefault(gauges.changes_in_brief(tick.before, tick.after), []).append(name(tick.unit))
            continue
        newcomer = step.units.get(exchange.target.id) if exchange.target and exchange.has("joined") else None
        lines.append(units.in_brief(newcomer) if newcomer else narrate_exchange(exchange, step, people).in_a_line)
    lines += [f"{', '.join(some(names, 8))}: {change}" for change, names in alike.items()]
    return some(lines, most, "more units") if most else lines


def _only_in_its_status(exchange: Exchange) -> events.Ticked | None:
    """A whole squad can share such a line."""
    tick, *rolls = exchange.events
    if isinstance(tick, events.Ticked) and not (rolls or tick.idle):
        is_told = gauges.changes_in_brief(tick.before, tick.after)
        return tick if is_told and tick.before._replace(status=tick.after.status) == tick.after else None
    return None


def struck_out(step: StepView) -> str | None:
    """Why the step no longer stands as it was told, if it does not."""
    if step.state != "live":
        return "undone"
    return f"corrected in step {step.amended_in}" if step.amended_in else None


def as_logged(headline: str, step: StepView) -> str:
    fate = struck_out(step)
    if fate:
        return f"~~{headline}~~ ({fate})"
    return f"{headline} (replayed in step {step.replayed_in})" if step.replayed_in else headline


def as_corrected(step: StepView, people: People, detail: Detail = Narration.in_full) -> list[str]:
    """What an amendment made of the step, if anything."""
    if step.now is None:
        return []
    narration = narrate_step(step.now, people)
    return [f"**Now: {narration.headline}**", *narration.lines(detail)]


def footer(step: StepView) -> str:
    replayed = step.replayed_in and f"replayed in step {step.replayed_in}"
    return dotted(f"round {step.round}", step.id and f"step {step.id}", replayed)
