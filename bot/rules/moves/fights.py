"""These moves start a fight, resume an exported one, and change its settings."""

from collections.abc import Mapping
from typing import Any

from bot.rules import actions, events
from bot.rules.base_unit import Person
from bot.rules.moves.arrivals import join
from bot.rules.moves.draft import Draft
from bot.rules.moves.enemy import go_solo
from bot.rules.moves.script import take_on
from bot.rules.state.encounter import Encounter, Header, Unit
from bot.rules.values import limits
from bot.rules.values.refusal import Refusal


def people_in(encounter: Encounter) -> set[Person]:
    refs = (ref for unit in encounter.everyone for ref in (unit, *(attack.by for attack in unit.incoming)))
    return set(encounter.header.done).union(*(ref.crew for ref in refs))


def people_brought_by(action: actions.Start | actions.Resume) -> set[Person]:
    return people_in(action.encounter if isinstance(action, actions.Resume) else Encounter(units=action.units))


def with_people(encounter: Encounter, keys: Mapping[Person, Person]) -> Encounter:
    """The fight with each person's key replaced by the one in `keys`. People who have none are left out."""

    def rekeyed(people: tuple[Person, ...]) -> tuple[Person, ...]:
        return tuple(filter(None, map(keys.get, people)))

    def recrewed(unit: Unit) -> Unit:
        incoming = tuple(attack.but(by=attack.by.but(crew=rekeyed(attack.by.crew))) for attack in unit.incoming)
        return unit.but(crew=rekeyed(unit.crew), incoming=incoming)

    return Encounter(
        header=encounter.header.but(done=rekeyed(encounter.header.done)),
        units=tuple(map(recrewed, encounter.units)),
        absent=tuple(map(recrewed, encounter.absent)),
    )


def open_encounter(draft: Draft, header: Header, *, by_adding: bool = False, **announced: Any) -> None:
    """Begin a fight with no units. `announced` is what else its first card says."""
    last = draft.header
    left_behind = by_adding and not last.duel and any(unit.visibility != "unseen" for unit in draft.units.values())
    draft.header = header.but(number=last.number + 1, live=True, turn=last.turn + 1, serial=last.serial)
    draft.units, draft.absent = {}, {}
    opened = events.Opened(title=header.title, by_adding=by_adding, left_units_behind=left_behind, order=header.order)
    draft.events.append(opened.but(**announced))


def house_rules(header: Header) -> Header:
    """A new header with only the settings that a channel keeps from one fight to the next."""
    kept = ("trust", "rerolls", "reminders", "auto_roll", "deadline", "enemies")
    rules = Header(**{setting: getattr(header, setting) for setting in kept})
    if duel := header.duel:
        return rules.but(trust="open" if duel.usual_trust_is_open else "gm", deadline=duel.usual_deadline)
    return rules


def start(draft: Draft, action: actions.Start) -> None:
    limits.ALL_UNITS.check(len(action.units))
    header = house_rules(draft.header).but(title=action.title, order=action.order)
    if action.settings:
        header = configured(header, action.settings)
    open_encounter(draft, header, settings=action.settings, briefing=action.briefing)
    newcomers = join(draft, action.units)
    if action.script:
        take_on(draft, action.script, newcomers)
    if action.soloist:
        go_solo(draft, actions.GoSolo(person=action.soloist))


def resume(draft: Draft, action: actions.Resume) -> None:
    """Carry on an exported fight here. Each channel gives its own ids, so all of them are renumbered."""
    saved = as_exported(action.encounter)
    open_encounter(draft, saved.header)
    ids = {unit.id: draft.new_id() for unit in saved.everyone}
    for unit in (each.renumbered(ids) for each in saved.units):
        incoming = tuple(attack.but(id=draft.new_id()) for attack in unit.incoming)
        as_moved = unit.as_moved if saved.header.is_plotted else None
        draft.change(unit.but(id=ids[unit.id], incoming=incoming, as_moved=as_moved), events.Joined)
    draft.absent = {ids[unit.id]: unit.at_rest().renumbered(ids).but(id=ids[unit.id]) for unit in saved.absent}
    draft.set(
        when_lines=tuple(line.renumbered(ids) for line in saved.header.when_lines),
        up=tuple(ids.get(old, 0) for old in saved.header.up),
        in_passing=tuple(ids[old] for old in saved.header.in_passing if old in ids),
        ticked=tuple(ids[old] for old in saved.header.ticked if old in ids),
    )


def configured(header: Header, settings: actions.Settings) -> Header:
    limits.REMINDER_HOURS.check(settings.reminders or 0)
    limits.DEADLINE_HOURS.check(settings.deadline or 0)
    limits.FIGURE.check(settings.scale or 0)
    header = header.but(**settings.given(), soloist=None if settings.enemies == "gm" else header.soloist)
    return header.but(title=header.title or None, scale=header.scale or None)


def configure(draft: Draft, action: actions.Configure) -> None:
    if not action.settings.given():
        raise Refusal("nothing_given")
    before = draft.header
    if before.duel and (action.settings.order or action.settings.trust):
        raise Refusal("duel_is_plotted")
    draft.header = configured(before, action.settings)
    if before.is_plotted != draft.header.is_plotted:
        draft.begin_turn(up=(), in_passing=(), moved=False)  # the round begins again, and nothing ticks
        draft.units = {key: unit.but(sealed=None, as_moved=None, pace=None) for key, unit in draft.units.items()}
    drops_orders = before.takes_orders and not draft.header.is_plotted
    draft.events.append(events.Configured(settings=action.settings, drops_orders=drops_orders))


def as_exported(encounter: Encounter) -> Encounter:
    """Give the fight as an export holds it, with no last attacks, and no sealed orders, which are awaited again.

    A solo fight becomes one in which any player runs the enemy, since whoever imports it is a GM.
    """
    header = encounter.header.but(done=()) if encounter.header.takes_orders else encounter.header
    units = tuple(unit.but(sealed=None, last_attack=None) for unit in encounter.units)
    enemies = "anyone" if header.live and header.soloist else header.enemies
    return encounter.but(header=header.but(acted=(), soloist=None, enemies=enemies), units=units)
