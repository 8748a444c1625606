"""A whole step in words: a summary of its simple events, and then each exchange that has working."""

from collections.abc import Iterable

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, dotted, name, some
from bot.cards.narration.blasts import blast, is_of_a_blast
from bot.cards.narration.enemy_turn import is_of_the_enemy, last_turn_begun, what_the_enemy_did
from bot.cards.narration.event_words import narrate_event
from bot.cards.narration.exchanges import done_to_several, has_working, narrate_exchange
from bot.cards.narration.narration import Detail, Narration, StepNarration, under_headlines
from bot.cards.narration.positions import how_it_moved
from bot.cards.narration.sequels import foot_lines, goes_at_the_foot
from bot.cards.narration.volleys import TOLD_IN_FULL, volley
from bot.cards.sheets import units
from bot.rules import events
from bot.rules.secrecy.views import Exchange, People, StepView

_UNITS_SHOWN = 15
# As in "3 units reload".
_SHARED_VERBS = {
    "ht-rolled": "roll HT", "reloaded": "reload", "condition": "change",
    "crew": "change crew", "used": "use a supply", "switched": "switch their shields", "restored": "are restored",
    "recharged": "recharge", "repaired": "work on repairs", "shifted": "shift power", "reinforced": "shift power",
    "order-cancelled": "cancel a standing order",
}  # fmt: skip


def narrate_step(step: StepView, people: People, most: int | None = _UNITS_SHOWN) -> StepNarration:
    """A step in words. `most` limits how many units get a line each. With no limit, a volley is told in full too."""
    at_the_foot = list(filter(goes_at_the_foot, step.exchanges))
    if at_the_foot:
        return _with_its_foot(step, at_the_foot, people, most)
    if is_of_the_enemy(step):
        return _enemy_turn(step, people, most)
    if step.has("ended"):  # that everyone leaves cover needs no telling
        step = step._replace(exchanges=[each for each in step.exchanges if not each.has("condition")])
    if step.events_of(events.Revealed):
        return StepNarration([_the_move(step, people, most)])
    return _narrated(step, people, most, in_brief=bool(most) and is_a_volley(step))


def _enemy_turn(step: StepView, people: People, most: int | None) -> StepNarration:
    """Narrate an enemy's turn, and after it the turn that it began. One that only seals orders is told as the move."""
    begins = last_turn_begun(step)
    done = what_the_enemy_did(step.exchanges[:begins], step, people, most)
    if not step.exchanges[begins:]:
        return StepNarration([done])
    then = narrate_step(step._replace(exchanges=step.exchanges[begins:]), people, most)
    if step.has("revealed"):
        (move,) = then.parts
        return StepNarration([move._replace(lines=[*done.in_full(), *move.lines])])
    return StepNarration([done.plus(*([""] if done.in_full() else []), f"**{then.headline}**", *then.lines())])


def _headline_of_a_foot(first: Exchange, step: StepView, people: People) -> str:
    """Give the headline of a card that has nothing but its foot, which begins with this exchange."""
    if not first.is_a_sequel or first.has("nova"):
        return narrate_exchange(first, step, people).headline
    return "Something explodes" if first.has("blasted") else "The scene moves on"


def _with_its_foot(step: StepView, at_the_foot: list[Exchange], people: People, most: int | None) -> StepNarration:
    """Narrate a step whose card has a foot. If a new round brings an ending, the ending is the headline."""
    own = step._replace(exchanges=[each for each in step.exchanges if not goes_at_the_foot(each)])
    foot = foot_lines(at_the_foot, step, people, in_full=most is None)
    ending = [narrate_exchange(each, step, people) for each in at_the_foot if each.has("decided")]
    if not own.exchanges:
        headline = ending[0].headline if ending else _headline_of_a_foot(at_the_foot[0], step, people)
        repeats_it = foot[:1] == [f"**{headline}**"]
        return StepNarration([Narration(headline, (), Tone.WORN)], foot[1:] if repeats_it else foot)
    lead, *others = narrate_step(own, people, most).parts
    if ending and own.exchanges[0].has("turn"):
        lead = lead._replace(headline=ending[0].headline, tone=ending[0].tone)
    return StepNarration([lead, *others], foot)


def narrate_as_a_volley(step: StepView, people: People) -> StepNarration:
    """A step with a line for each of its exchanges, however few they are."""
    return _narrated(step, people, _UNITS_SHOWN, in_brief=any(map(has_working, step.exchanges)))


def _narrated(step: StepView, people: People, most: int | None, *, in_brief: bool) -> StepNarration:
    in_full: list[Narration] = []
    others: list[Exchange] = []
    catching_up: list[Exchange] = []
    for exchange in step.exchanges:
        if has_working(exchange):
            in_full.append(narrate_exchange(exchange, step, people))
        elif (
            in_full and exchange.has("caught-up", "ht-rolled", "amped") and not any(each.has("turn") for each in others)
        ):
            in_full[-1] = in_full[-1].plus(*asides([exchange], step, people))
            catching_up.append(exchange)
        else:
            others.append(exchange)
    if in_brief:
        working = list(filter(has_working, step.exchanges))
        in_full = [_in_brief(working, in_full, step, people).plus(*asides(catching_up, step, people))]
    if step.events_of(events.Amended) and len(in_full) == 1:
        return StepNarration([_with_its_correction(_summed_up(others, step, people, most), in_full[0])])
    if in_full and others and others[0].has("timed-out"):
        deadline = _summed_up(others[:1], step, people, most)
        turn = [_summed_up(others[1:], step, people, most)] if len(others) > 1 else []
        return StepNarration([deadline.plus(*under_headlines([*in_full, *turn]))])
    return StepNarration([_summed_up(others, step, people, most), *in_full] if others else in_full)


def _in_brief(working: list[Exchange], in_full: list[Narration], step: StepView, people: People) -> Narration:
    """Many exchanges with a line for each: work on several units' screens, a blast, or a volley."""
    if working[0].events[0].type in _SHARED_VERBS:
        return _shared(working, step, people, _UNITS_SHOWN)._replace(tone=StepNarration(in_full).tone)
    is_a_blast = has_a_blast(step) and all(map(is_of_a_blast, working))
    return blast(working, in_full) if is_a_blast else volley(working, in_full)


def _shared(exchanges: list[Exchange], step: StepView, people: People, most: int | None) -> Narration:
    verb = next(verb for kind, verb in _SHARED_VERBS.items() if exchanges[0].has(kind))
    who = counted(len({each.target for each in exchanges}), "unit")
    return Narration(f"{who} {verb}", asides(exchanges, step, people, most), Tone.WORN)


def _the_move(step: StepView, people: People, most: int | None) -> Narration:
    """The step in which all move: any rolls that a deadline made, then the moves, then what the ordnance found."""
    opened = next(place for place, exchange in enumerate(step.exchanges) if exchange.has("revealed"))
    earlier = [each for each in step.exchanges[:opened] if not each.has("plotted")]
    later = step.exchanges[opened + 1 :]
    moved = [f"**{name(event.unit)}** {how_it_moved(event)}" for event in step.events_of(events.Moved)]
    launched = [narrate_exchange(each, step, people).headline for each in later if each.has("ordnance-launched")]
    lines = [*some(moved, most, "more units"), *some(launched, most, "more launches")]

    def section(exchanges: list[Exchange]) -> list[str]:
        if not exchanges:
            return []
        narration = narrate_step(step._replace(exchanges=exchanges), people, most)
        return [f"__{narration.headline}__", *narration.lines()]

    found = section([each for each in later if not each.has("moved", "ordnance-launched")])
    opening = narrate_exchange(step.exchanges[opened], step, people)
    lines = [*section(earlier), *lines, *opening.lines, *found]
    return Narration(opening.headline, lines, Tone.WORN if found else Tone.CALM)


def is_a_volley(step: StepView) -> bool:
    """Whether the step has so many exchanges that its card gives each only a line."""
    working = list(filter(has_working, step.exchanges))
    if working and is_of_the_enemy(step):
        return True
    if len(working) > 1 and all(exchange.events[-1].type == "ordnance" for exchange in working):
        return True
    return len(working) > TOLD_IN_FULL or has_a_blast(step)


def has_a_blast(step: StepView) -> bool:
    return any(exchange.events[0].type == "blasted" for exchange in step.exchanges)


def _with_its_correction(amendment: Narration, corrected: Narration) -> Narration:
    """An amendment's words: the corrected step as it now reads, and then the difference that it makes."""
    lines = [*corrected.lines, *(["", "**Now**", *amendment.lines] if amendment.lines else [])]
    return amendment._replace(rolls=[f"**{corrected.headline}**", *corrected.rolls], lines=lines, dice=corrected.dice)


def _with_edits_as_one(exchanges: list[Exchange]) -> list[Exchange]:
    """The exchanges, with the edits that one stat block made to a unit told as a single edit."""
    first, *others = exchanges
    edit = first.events[0]
    if not isinstance(edit, events.Edited) or edit.name_lost:
        return exchanges
    for other in list(others):
        more = other.events[0]
        if isinstance(more, events.Edited) and more.unit.id == edit.unit.id:
            edit = edit.but(options=tuple(dict.fromkeys(edit.options + more.options)), after=more.after)
            others.remove(other)
    return [first._replace(events=(edit, *first.events[1:])), *others]


def _summed_up(exchanges: list[Exchange], step: StepView, people: People, most: int | None) -> Narration:
    """A summary of exchanges with no working. It leads with any units that were added, or else with the first."""
    if alike := done_to_several(exchanges, step, most):
        return alike
    cause, *effects = _with_edits_as_one(exchanges)
    if effects and cause.has(*_SHARED_VERBS):
        return _shared(exchanges, step, people, most)
    opened = step.events_of(events.Opened)
    came_with_the_cause = cause.has("amended", "launched", "readied") or any(not event.by_adding for event in opened)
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
    """One line for each exchange, for a card that is mainly about something else."""
    lines = []
    alike: dict[str, list[str]] = {}  # the units that share each change
    for exchange in exchanges:
        tick = _status_only_tick(exchange)
        if tick and most:
            alike.setdefault(gauges.changes_in_brief(tick.before, tick.after), []).append(name(tick.unit))
            continue
        newcomer = step.units.get(exchange.target.id) if exchange.target and exchange.has("joined") else None
        lines.append(units.in_brief(newcomer) if newcomer else narrate_exchange(exchange, step, people).in_a_line)
    lines += [f"{', '.join(some(names, 8))}: {change}" for change, names in alike.items()]
    return some(lines, most, "more units")


def _status_only_tick(exchange: Exchange) -> events.Ticked | None:
    """The exchange's tick, if it changed nothing but the unit's status. A whole squad can share such a line."""
    tick, *rolls = exchange.events
    if not isinstance(tick, events.Ticked) or rolls or tick.idle or tick.stalled_by or tick.is_spared:
        return None
    is_only_status = tick.before._replace(status=tick.after.status) == tick.after
    return tick if is_only_status and gauges.changes_in_brief(tick.before, tick.after) else None


def struck_out(step: StepView) -> str | None:
    """Why the step no longer stands as it was told, if it does not."""
    if step.state != "live":
        return "undone"
    return f"corrected in step {step.amended_in}" if step.amended_in else None


def as_logged(headline: str, step: StepView) -> str:
    """The step's headline for a log, marked if the step has since been undone, corrected or replayed."""
    if fate := struck_out(step):
        return f"~~{headline}~~ ({fate})"
    return f"{headline} (replayed in step {step.replayed_in})" if step.replayed_in else headline


def as_corrected(step: StepView, people: People, detail: Detail = Narration.in_full) -> list[str]:
    """The lines that tell what an amendment made of the step, if one did."""
    if step.now is None:
        return []
    narration = narrate_step(step.now, people)
    return [f"**Now: {narration.headline}**", *narration.lines(detail)]


def footer(step: StepView) -> str:
    replayed = step.replayed_in and f"replayed in step {step.replayed_in}"
    return dotted(
        "between fights" if step.is_between_fights else f"round {step.round}", step.id and f"step {step.id}", replayed
    )
