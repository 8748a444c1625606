"""The events that have no working: what is done to the encounter, and the setting up of its units."""

from typing import assert_never

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import counted, listed, mention, name, plain, present, upper_first
from bot.cards.narration.narration import Narration
from bot.cards.sheets import units
from bot.rules import events
from bot.rules.actions import Settings
from bot.rules.secrecy.views import People, UnitView

_LEFT_BEHIND = "The last fight's units stayed behind. To bring them, `/undo` and `/encounter start`."


def _settings(settings: Settings) -> str:
    worded = {
        "title": f"title {plain(settings.title or 'cleared')}",
        "order": "turn order by Basic Speed" if settings.order == "turns" else "free order",
        "trust": "only GMs enter damage, dice and edits" if settings.trust == "gm" else "open trust",
        "rerolls": f"re-rolls {'on' if settings.rerolls else 'off'}",
        "reminders": f"reminders after {counted(settings.reminders, 'hour')}" if settings.reminders else "no reminders",
    }
    return ", ".join(worded[setting] for setting in settings.given())


def on_the_encounter(event: events.OnTheEncounter, people: People) -> Narration:
    match event:
        case events.Opened():
            lines = [_LEFT_BEHIND] if event.left_units_behind else []
            return Narration(f"{plain(event.title or 'A new encounter')} begins", lines, headline_is_enough=True)
        case events.Ended():
            lines = ["`/log file:true` writes it up; `/encounter start` begins the next."]
            return Narration("The encounter is over", lines, headline_is_enough=True)
        case events.Configured():
            begin = ["A GM's `/next` begins the turns."] if event.settings.order == "turns" else []
            return Narration("Settings changed", [upper_first(_settings(event.settings)), *begin])
        case events.TechShifted():
            lines = ["Advanced screens are now standard, standard ones are gone, and ordnance is beams."]
            return Narration("Tech shift", lines)
        case events.TurnBegan():
            return Narration(f"Round {event.round}" + (f": {name(event.up)}'s turn" if event.up else ""))
        case events.Finished():
            return Narration("Done for now", [f"{mention(event.person, people)} has acted."], Tone.QUIET)
        case events.Amended():
            fate = "voided" if event.void else f"amended: {listed(event.options)} changed"
            return Narration(f"Step {event.step} {fate}", (), Tone.WORN)
        case _:
            assert_never(event)


def _sheet(view: UnitView | None, people: People) -> list[str]:
    return units.sheet(view, people) if view else []


def on_a_unit(event: events.Bookkeeping, view: UnitView | None, people: People) -> Narration:
    """`view` is the unit as the step left it."""
    unit = name(event.unit)
    match event:
        case events.Joined():
            return Narration(f"{unit} joins", _sheet(view, people), Tone.GOOD, headline_is_enough=True)
        case events.Left():
            return Narration(f"{unit} leaves", (), Tone.QUIET)
        case events.Edited():
            ended = ["The standing order is ended."] if gauges.order_ended(event.before, event.after) else []
            lines = [*_sheet(view, people), *ended]
            return Narration(f"{unit}: {listed(event.options)} changed", lines, headline_is_enough=True)
        case events.CrewChanged():
            change = f"{mention(event.person, people)} {'leaves' if event.removed else 'joins'} the crew."
            return Narration(f"{unit}: crew changed", [change])
        case events.Armed():
            fate = "removed" if event.removed else "saved"
            return Narration(f"{unit}: weapon {fate}", [units.weapon_line(event.weapon)])
        case events.OrderCancelled():
            return Narration(f"{unit}: standing order cancelled")
        case events.Corrected(hits_waiting=int(hits)):
            waiting = f"{counted(hits, 'hit') if hits else 'no hit'} to answer"
            changes = present(gauges.changes_in_brief(event.before, event.after), waiting)
            return Narration(f"{unit}: {', '.join(changes)}")
        case events.Corrected() | events.Ticked():
            change = gauges.changes_in_brief(event.before, event.after) or "no change to its figures"
            return Narration(f"{unit}: {change}")
        case _:
            assert_never(event)
