"""Every event, and every step, in words."""

from collections.abc import Iterable

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, dotted, listed, mention, name, plain, present, some, upper_first
from bot.cards.narration import gurps_hits, screen_work, thrust_hits
from bot.cards.narration.narration import Narration
from bot.cards.sheets import units
from bot.rules import events
from bot.rules.actions import Settings
from bot.rules.identity import Ref
from bot.rules.secrecy.views import EventView, MaskedEvent, People, StepView

_EVENTS_SHOWN = 15
_GLIMPSED = {
    "joined": "joins",
    "left": "leaves",
    "struck": "is hit",
    "fired": "is fired on",
    "dodged": "answers the attack",
    "shifted": "tries to shift power",
    "reinforced": "shifts power",
    "recharged": "recharges",
    "restored": "is restored",
    "repaired": "works on repairs",
    "switched": "switches its shields",
    "ticked": "changes with time",
}
_WITH_WORKING = {
    "struck": gurps_hits.struck,
    "aimed": gurps_hits.aimed,
    "dodged": gurps_hits.dodged,
    "fired": thrust_hits.fired,
    "shifted": screen_work.shifted,
    "reinforced": screen_work.reinforced,
    "recharged": screen_work.recharged,
    "switched": screen_work.switched,
    "restored": screen_work.restored,
    "repaired": screen_work.repaired,
}


def _glimpse(glimpse: MaskedEvent) -> Narration:
    state = gauges.in_words(glimpse.words)
    headline = f"{name(glimpse.unit)} {_GLIMPSED.get(glimpse.type, 'is changed')}"
    attack = [f"By {name(glimpse.by)}"] if glimpse.by else []
    attack += [f"with {plain(glimpse.damage)}"] if glimpse.damage else []
    if state and glimpse.type not in {"left", "dodged"}:
        headline += f": {state}"
    return Narration(headline, (), Tone.QUIET, upper_first(" ".join(attack)) or None)


def _settings(settings: Settings) -> str:
    worded = {
        "title": f"title {plain(settings.title or 'cleared')}",
        "order": "turn order by Basic Speed" if settings.order == "turns" else "free order",
        "trust": "only GMs enter damage, dice and edits" if settings.trust == "gm" else "open trust",
        "rerolls": f"re-rolls {'on' if settings.rerolls else 'off'}",
        "reminders": f"reminders after {counted(settings.reminders, 'hour')}" if settings.reminders else "no reminders",
    }
    return ", ".join(worded[setting] for setting in settings.given())


def _of_the_encounter(event: EventView, people: People) -> Narration:
    match event:
        case events.Opened():
            left = "The last fight's units stayed behind. To bring them, `/undo` and `/encounter start`."
            return Narration(f"{plain(event.title or 'A new encounter')} begins", [left] * event.left_units_behind)
        case events.Ended():
            return Narration(
                "The encounter is over", ["`/log file:true` writes it up; `/encounter start` begins the next."]
            )
        case events.Configured():
            begin = ["A GM's `/next` begins the turns."] * (event.settings.order == "turns")
            return Narration("Settings changed", [upper_first(_settings(event.settings)), *begin])
        case events.TechShifted():
            return Narration(
                "Tech shift", ["Advanced screens are now standard, standard ones are gone, and ordnance is beams."]
            )
        case events.TurnBegan():
            return Narration(f"Round {event.round}" + (f": {name(event.up)}'s turn" if event.up else ""))
        case events.Finished():
            return Narration("Done for now", [f"{mention(event.person, people)} has acted."], Tone.QUIET)
    assert isinstance(event, events.Amended)
    fate = "voided" if event.void else f"amended: {listed(event.options)} changed"
    return Narration(f"Step {event.step} {fate}", (), Tone.WORN)


def _of_a_unit(event: events.UnitEvent, step: StepView, people: People) -> Narration:
    unit, view = name(event.unit), step.units.get(event.unit.id)
    sheet = units.sheet(view, people) if view else []
    match event:
        case events.Joined():
            return Narration(f"{unit} joins", sheet, Tone.GOOD)
        case events.Left():
            return Narration(f"{unit} leaves", (), Tone.QUIET)
        case events.Edited():
            ended = ["The standing order is ended."] * gauges.order_ended(event.before, event.after)
            return Narration(f"{unit}: {listed(event.options)} changed", [*sheet, *ended])
        case events.CrewChanged():
            change = f"{mention(event.person, people)} {'leaves' if event.removed else 'joins'} the crew."
            return Narration(f"{unit}: crew changed", [change])
        case events.Armed():
            return Narration(
                f"{unit}: weapon {'removed' if event.removed else 'saved'}", [units.weapon_line(event.weapon)]
            )
        case events.OrderCancelled():
            return Narration(f"{unit}: standing order cancelled")
        case events.Corrected(hits_waiting=int(hits)):
            waiting = f"{counted(hits, 'hit') if hits else 'no hit'} to answer"
            return Narration(
                f"{unit}: {', '.join(present(gauges.changes_in_brief(event.before, event.after), waiting))}"
            )
    return Narration(f"{unit}: {gauges.changes_in_brief(event.before, event.after) or 'no change to its figures'}")


def tell(event: EventView, step: StepView, people: People) -> Narration:
    if isinstance(event, MaskedEvent):
        return _glimpse(event)
    if event.type in _WITH_WORKING:
        return _WITH_WORKING[event.type](event)  # type: ignore[operator, no-any-return]
    if isinstance(event, events.UnitEvent):
        return _of_a_unit(event, step, people)
    return _of_the_encounter(event, people)


def unit_that(did: str, event: EventView) -> Ref | None:
    """The event's unit, open or masked, if the event is of that type."""
    return event.unit if isinstance(event, events.UnitEvent | MaskedEvent) and event.type == did else None


def asides(seen: Iterable[EventView], step: StepView, people: People, most: int | None = _EVENTS_SHOWN) -> list[str]:
    """Events that get a line each, where the card is about something else."""
    lines = []
    for event in seen:
        joined = unit_that("joined", event)
        view = step.units.get(joined.id) if joined else None
        lines.append(units.in_brief(view) if view else tell(event, step, people).headline)
    return some(lines, most, "more units") if most else lines


def narrate_step(step: StepView, people: People, most: int | None = _EVENTS_SHOWN) -> Narration:
    """The outcome that matters most leads, and the other events follow or lead up to it."""
    first, *rest = step.events
    told = tell(first, step, people)
    if first.type in {"aimed", "dodged"} and rest:
        hit = tell(rest[0], step, people)
        lines = [*told.lines, *filter(None, [hit.roll]), *hit.lines]
        roll = f"{told.roll}\n{told.headline}" if told.roll else told.headline
        return Narration(hit.headline, lines, hit.tone, roll, hit.roll or "")
    if isinstance(first, MaskedEvent) and first.type == "dodged":  # no hit follows
        return told._replace(headline=f"{name(first.unit)} dodges")
    joined = [event for event in step.events if event.type == "joined"]
    others = [event for event in step.events if event.type not in {"joined", "opened"}]
    started = isinstance(first, events.Opened) and not first.by_adding
    if joined and not started and first.type != "amended":
        opening = list(told.lines) if first.type == "opened" else []
        if len(joined) == 1:
            told = tell(joined[0], step, people)
        else:
            told = Narration(f"{len(joined)} units join", asides(joined, step, people, most), Tone.GOOD)
        return told._replace(lines=[*told.lines, *asides(others, step, people), *opening])
    return told._replace(lines=[*told.lines, *asides(rest, step, people, most)])


def struck_out(step: StepView) -> str | None:
    """Why the step no longer stands as it was told, if it does not."""
    if step.state != "live":
        return "undone"
    return f"corrected in step {step.amended_in}" if step.amended_in else None


def as_logged(headline: str, step: StepView) -> str:
    fate = struck_out(step)
    return f"~~{headline}~~ ({fate})" if fate else headline


def footer(step: StepView) -> str:
    return dotted(f"round {step.round}", step.id and f"step {step.id}")
