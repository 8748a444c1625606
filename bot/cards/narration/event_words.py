"""The words for each kind of event. A simple event is worded here, and one with working is passed to its game's file.

Each `match` covers one group of events, so the type check points to the place where a new event needs its words.
"""

from collections.abc import Sequence
from typing import assert_never

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.terms import fire_remarks
from bot.cards.kit.text import (
    counted,
    figure,
    listed,
    mention,
    mentions,
    name,
    plain,
    present,
    quoted,
    some,
    upper_first,
    whose_turn,
)
from bot.cards.narration import (
    blasts,
    gear,
    gurps_attacks,
    gurps_conditions,
    gurps_hits,
    positions,
    screens,
    story,
    thrust_fire,
    zones,
)
from bot.cards.narration.gurps_damage import MILESTONES
from bot.cards.narration.narration import Narration
from bot.cards.sheets import units
from bot.cards.sheets.gurps_sheet import IDLE, supply_in_words
from bot.rules import events
from bot.rules.actions import Settings
from bot.rules.base_unit import Ref
from bot.rules.secrecy.views import EventView, MaskedEvent, OpenUnit, People, StepView, UnitView

_PASSED_LISTED = 6
_LEFT_BEHIND = "The last fight's units stayed behind. A GM's `/encounter start` brings the players' along."
_HOW_TO_MUSTER = "Press **Play** to bring in and place your fleet in private, and then **Ready**."
_TURN_ORDERS = {
    "free": "Free order: everyone acts when they can.",
    "turns": "Turn order, by Basic Speed: `/next` begins each turn.",
    "sides": "By sides, the fastest first: `/next` begins, and a side's last `/done` passes the turn.",
    "plotted": "Plotted: `/place` the units. Each round, crews seal orders, all move at once, and then all fire.",
}
_TURN_ORDERS_IN_BRIEF = {
    "free": "free order",
    "turns": "turn order by Basic Speed",
    "sides": "turns by sides",
    "plotted": "sealed orders, one move, then simultaneous fire",
}
_SYSTEM_EDITS: dict[tuple[str, ...], str] = {
    ("lost",): "systems crossed off",
    ("repaired",): "systems put right",
    ("lost", "repaired"): "systems crossed off and put right",
}
_ENEMIES = {"gm": "only a GM runs the enemy", "anyone": "any player may run the enemy's turn"}
_HOW_TO_PLAY_SOLO = "Press **Play** and take your turn, with **Suggest** for advice. Then press **Enemy turn**."
_AUTO_ROLL = {
    "off": "attacks wait for an answer",
    "gm": "units run by GMs alone answer at once",
    "all": "every unit answers at once",
}


def settings_in_words(settings: Settings) -> str:
    gm_trust = "players act in turn with saved figures, and a GM approves new ones"
    worded = {
        "title": f"title {plain(settings.title or 'cleared')}",
        "order": _TURN_ORDERS_IN_BRIEF[settings.order or "free"],
        "trust": gm_trust if settings.trust == "gm" else "open trust",
        "rerolls": f"re-rolls {'on' if settings.rerolls else 'off'}",
        "reminders": f"reminders after {counted(settings.reminders, 'hour')}" if settings.reminders else "no reminders",
        "auto_roll": f"{_AUTO_ROLL[settings.auto_roll or 'off']} unless a crew has chosen otherwise",
        "deadline": f"a deadline of {counted(settings.deadline, 'hour')}" if settings.deadline else "no deadline",
        "scale": f"a map scale of {figure(settings.scale)} yd" if settings.scale else "no map scale",
        "enemies": _ENEMIES[settings.enemies or "gm"],
    }
    return ", ".join(worded[setting] for setting in settings.given())


def _opened(event: events.Opened, people: People) -> Narration:
    settings = present(event.settings and f"{upper_first(settings_in_words(event.settings))}.")
    if duel := event.duel:
        sides = [f"{mention(person, people)} is **{duel.side_of(person)}**" for person in duel.players]
        lines = [f"{listed(sides)}. There is no GM.", *settings, _HOW_TO_MUSTER]
        return Narration("The duel is on", lines, headline_is_enough=True)
    order = _TURN_ORDERS[event.order] if event.order and not event.by_adding else None
    briefing = quoted(present(event.briefing and plain(event.briefing)))
    lines = [*briefing, *present(order, *settings, event.left_units_behind and _LEFT_BEHIND)]
    return Narration(f"{plain(event.title or 'A new encounter')} begins", lines, headline_is_enough=True)


def _passed(how: str, passed: Sequence[Ref], people: People) -> list[str]:
    named = [f"{name(unit)} ({mentions(unit.crew, people)})" for unit in passed]
    return [f"**{how}** {', '.join(some(named, _PASSED_LISTED))}"] if named else []


def _on_the_encounter(event: events.OnTheEncounter, people: People) -> Narration:
    match event:
        case events.Opened():
            return _opened(event, people)
        case events.Readied():
            return Narration("Both fleets appear" if event.is_the_last else f"{event.side} is ready", (), Tone.GOOD)
        case events.Configured():
            begin = ["A GM's `/next` begins the turns."] if event.settings.order in {"turns", "sides"} else []
            dropped = present(event.drops_orders and "Any orders that were sealed are dropped.")
            return Narration("Settings changed", [upper_first(settings_in_words(event.settings)), *begin, *dropped])
        case events.TechShifted():
            lines = ["Advanced screens are now standard, standard ones are gone, and ordnance is beams."]
            return Narration("Tech shift", lines)
        case events.TurnBegan():
            whose = f": {whose_turn(event.up, event.side)}" if event.up else ""
            return Narration(
                f"Round {event.round}{whose}", _passed("Passed last turn without acting:", event.passed, people)
            )
        case events.Revealed():
            return Narration(f"Round {event.round}: all move", _passed("Passed with no order:", event.passed, people))
        case events.TimedOut():
            passing = present(event.passing and f"Passed: {mentions(event.passing, people)}")
            return Narration("The deadline has passed", passing, Tone.WORN)
        case events.Finished():
            return Narration("Done for now", [f"{mention(event.person, people)} has acted."], Tone.QUIET)
        case events.TacticsBegan():
            return Narration("Enemy turn")
        case events.WentSolo():
            who = f"{mention(event.person, people)} plays **{plain(event.side or 'the heroes')}** alone."
            return Narration("A solo fight", [who, _HOW_TO_PLAY_SOLO], Tone.GOOD)
        case events.Amended():
            fate = "voided" if event.void else f"amended: {listed(event.options)} changed"
            return Narration(f"Step {event.step} {fate}", (), Tone.WORN)
        case _:
            assert_never(event)


def saved_or_removed(event: events.Armed | events.Supplied) -> str:
    return "removed" if event.removed else "saved"


def hits_to_answer(event: events.Corrected) -> str | None:
    if event.hits_waiting is None:
        return None
    noun = "attack" if event.after.is_of_a_ship else "hit"  # ordnance has not hit yet
    return f"{counted(event.hits_waiting, noun)} to answer" if event.hits_waiting else f"no {noun} to answer"


def _changes(event: events.UnitEvent, *remarks: object) -> str:
    return ", ".join(present(gauges.changes_in_brief(event.before, event.after), *remarks)) or "no gauge moves"


def _why_idle(event: events.Ticked | events.CaughtUp) -> str | None:
    if event.idle is None:
        return None
    why = f"as {IDLE[event.idle]}"
    return why if gauges.order_ended(event.before, event.after) else f"standing order gives nothing, {why}"


def ticked(event: events.Ticked, rolled: events.HtRolled | None = None) -> Narration:
    """What a tick did to a unit. `rolled` holds any HT rolls that were made at once, and so are no longer owed."""
    if rolled and event.after.status:
        event = event.but(after=event.after._replace(status=event.after.status.but(owed=(), turn_lost=False)))
    rolls = gurps_conditions.in_a_phrase(rolled) if rolled else None
    stalled = event.stalled_by and f"no recharge ({listed(some([plain(each.name) for each in event.stalled_by], 2))})"
    spared = event.is_spared and "its damage each turn is not dealt, as one step can have no more hits"
    return Narration(f"{name(event.unit)}: {_changes(event, _why_idle(event), stalled, spared, rolls)}")


def _caught_up(event: events.CaughtUp) -> Narration:
    since = present(event.ticks and counted(event.ticks, "turn"), event.hits and counted(event.hits, "later hit"))
    changes = _changes(event, _why_idle(event), *(MILESTONES[milestone] for milestone in event.milestones))
    return Narration(f"{name(event.unit)} then catches up on {listed(since)}: {changes}")


def _edited(event: events.Edited, view: UnitView | None, people: People) -> Narration:
    unit = name(event.unit)
    if event.name_lost:
        return Narration(f"{plain(event.name_lost)} is now {unit}, since another unit took its name")
    if event.reveals:  # whatever else was changed with it was a secret
        return Narration(
            f"{unit} is revealed", units.sheet(view, people) if view else [], Tone.WORN, headline_is_enough=True
        )
    if event.options == ("auto-roll",) and isinstance(view, OpenUnit):
        lines = [f"`/edit unit auto-roll:{'false' if view.unit.auto_roll else 'true'}` changes that."]
        habit = "answers attacks at once" if view.unit.auto_roll else "waits for its crew to answer attacks"
        return Narration(f"{unit} now {habit}", lines, headline_is_enough=True)
    lines = units.sheet(view, people) if view else []
    if gauges.order_ended(event.before, event.after):
        lines.append("The standing order is ended.")
    what = _SYSTEM_EDITS.get(event.options, f"{listed(event.options)} changed")
    return Narration(f"{unit}: {what}", lines, headline_is_enough=True)


def _on_a_unit(event: events.Bookkeeping, view: UnitView | None, people: People) -> Narration:
    """The words for an event that sets up or corrects a unit. `view` is the unit as the step left it."""
    unit = name(event.unit)
    match event:
        case events.Joined():
            sheet = units.sheet(view, people) if view else []
            return Narration(f"{unit} joins", sheet, Tone.GOOD, headline_is_enough=True)
        case events.Left():
            return Narration(f"{unit} leaves", (), Tone.QUIET)
        case events.Edited():
            return _edited(event, view, people)
        case events.CrewChanged():
            change = f"{mention(event.person, people)} {'leaves' if event.removed else 'joins'} the crew."
            return Narration(f"{unit}: crew changed", [change])
        case events.Armed():
            return Narration(f"{unit}: weapon {saved_or_removed(event)}", [units.weapon_line(event.weapon)])
        case events.OrderCancelled():
            return Narration(f"{unit}: standing order cancelled")
        case events.Corrected() if event.before == event.after and event.hits_waiting is None:
            return Narration(f"{unit}: changed, though no gauge moves")
        case events.Corrected():
            return Narration(f"{unit}: {_changes(event, hits_to_answer(event))}")
        case events.Ticked():
            return ticked(event)
        case events.CaughtUp():
            return _caught_up(event)
        case _:
            assert_never(event)


def _told_in_brief(event: events.InBrief | events.OfFighters) -> Narration:
    match event:
        case events.HtRolled():
            return gurps_conditions.ht_rolled(event)
        case events.ConditionSet():
            return gurps_conditions.condition_set(event)
        case events.Reloaded():
            return Narration(f"{name(event.unit)} reloads {plain(event.weapon)}: {counted(event.shots, 'shot')}")
        case events.Supplied():
            return Narration(f"{name(event.unit)}: supply {saved_or_removed(event)}", [supply_in_words(event.supply)])
        case events.Amped():
            return Narration(f"{name(event.unit)}'s amp adds {event.points}: {_changes(event)}")
        case events.Nova():
            return blasts.nova(event)
        case events.Launched():
            verb = "recalls" if event.recalled else "launches"
            return Narration(f"{name(event.unit)} {verb} {counted(event.groups, 'fighter group')}", (), Tone.GOOD)
        case events.ShotDown():
            fate = "destroyed" if event.after.destroyed else gauges.changes_in_brief(event.before, event.after)
            return Narration(f"{name(event.unit)}: {fate}", (), Tone.HURT)
        case _:
            assert_never(event)


def _on_the_map(event: events.OnTheMap) -> Narration:
    match event:
        case events.Placed():
            where = f"is at {positions.where(event.position)}" if event.position else "leaves the map"
            return Narration(f"{name(event.unit)} {where}")
        case events.Plotted():
            return positions.plotted(event)
        case events.Moved():
            return positions.moved(event)
        case events.OrdnanceLaunched():
            return positions.launched(event)
        case _:
            assert_never(event)


def _under_fire(event: events.OnATarget | events.Dodged) -> Narration:
    match event:
        case events.Struck():
            return gurps_hits.struck([event])
        case events.Aimed():
            return gurps_attacks.aimed(event)
        case events.Blasted():
            return blasts.blasted(event)
        case events.Dodged():
            return gurps_attacks.dodged(event)
        case events.Fired():
            return thrust_fire.fired(event)
        case events.OrdnanceFired():
            return thrust_fire.sent(event)
        case events.Intercepted():
            return thrust_fire.intercepted(event)
        case _:
            assert_never(event)


def _on_its_defenses(event: events.OnItsDefenses) -> Narration:
    match event:
        case events.Used():
            return gear.swapped(event) if event.supply.shield else gurps_conditions.used(event)
        case events.Shifted():
            return screens.shifted(event)
        case events.Reinforced():
            return screens.reinforced(event)
        case events.Recharged():
            return screens.recharged(event)
        case events.Switched():
            return screens.switched(event)
        case events.Restored():
            return screens.restored(event)
        case events.Repaired():
            return screens.repaired(event)
        case _:
            assert_never(event)


def narrate_event(event: EventView, step: StepView, people: People) -> Narration:
    if isinstance(event, MaskedEvent):
        return narrate_masked(event)
    if isinstance(event, events.OnTheEncounter):
        return _on_the_encounter(event, people)
    if isinstance(event, events.OfTheStory):
        return story.of_the_story(event)
    if isinstance(event, events.ZoneSet):
        return zones.zone_set(event)
    if isinstance(event, events.Bookkeeping):
        return _on_a_unit(event, step.units.get(event.unit.id), people)
    if isinstance(event, events.InBrief | events.OfFighters):
        return _told_in_brief(event)
    if isinstance(event, events.HandedOver):
        return gear.handed_over([event])
    if isinstance(event, events.OnTheMap):
        return _on_the_map(event)
    return _on_its_defenses(event) if isinstance(event, events.OnItsDefenses) else _under_fire(event)


# What an outsider is told that a masked unit did, by the type of event. None is for a roll or a condition, of which
# they see only the outcome.
MASKED_VERBS: dict[str, str | None] = {
    **dict.fromkeys(("edited", "corrected", "crew", "armed", "supplied", "order-cancelled"), "is changed"),
    "ht-rolled": None,
    "condition": None,
    "amped": None,
    "gave": "parts with something",
    "received": "gets something",
    "no-room": "has no room for it",
    "joined": "joins",
    "reveals": "is revealed",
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
    "caught-up": "catches up",
    "blasted": "is near the blast",
    "reloaded": "reloads",
    "used": "uses a supply",
    "intercepted": "answers the attack",
    "shot-down": "meets point defence",
    "launched": "works its hangars",
}


def narrate_masked(event: MaskedEvent) -> Narration:
    """What an outsider is told of an event on a masked unit."""
    state = gauges.in_words(event.words)
    verb = MASKED_VERBS[event.type]
    if verb is None:
        return Narration(f"{name(event.unit)}: {state or 'no condition'}", (), Tone.QUIET)
    headline = f"{name(event.unit)} {verb}"
    if state and event.type not in {"left", "dodged", "blasted", "reloaded", "used", "intercepted", "launched"}:
        headline += f": {state}"
    attack = present(event.by and f"By {name(event.by)}", event.damage and f"with {plain(event.damage)}")
    rolls = present(upper_first(" ".join(attack)), *fire_remarks(event))
    return Narration(headline, (), Tone.QUIET, rolls)
