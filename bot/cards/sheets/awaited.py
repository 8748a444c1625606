"""Who is awaited, named by their units, since a mention that does not ping may show as a bare number."""

from collections.abc import Sequence

from bot.cards.kit.card import shortened
from bot.cards.kit.text import mentions, plain
from bot.rules.base_unit import Person, Ref
from bot.rules.secrecy.views import EncounterView, MaskedUnit, People

_PEOPLE_SHOWN = 12
_ROOM_FOR_NAMES = 144  # characters between them, so that the line leaves room for the units in a plain message


def by_unit(awaited: Sequence[Person], view: EncounterView, people: People) -> str:
    """Such as `Meridian (@ann, @bob), Kite (@cat)`."""
    shown = awaited[:_PEOPLE_SHOWN]
    crews: dict[str, list[Person]] = {}
    for person in shown:
        crews.setdefault(_known_by(person, view), []).append(person)
    parts = [
        f"{plain(shortened(unit, _ROOM_FOR_NAMES // len(crews)))} ({mentions(crew, people)})"
        for unit, crew in crews.items()
    ]
    if len(awaited) > len(shown):
        parts.append(f"… and {len(awaited) - len(shown)} more")
    return ", ".join(parts)


def as_gms(view: EncounterView, people: People) -> str:
    return f"a GM ({mentions(view.gms, people)})"


def _acts_for(person: Person, unit: Ref, view: EncounterView) -> bool:
    """A GM is not awaited for a unit that has players."""
    return person in unit.crew and (person not in view.gms or set(unit.crew) <= set(view.gms))


def _known_by(person: Person, view: EncounterView) -> str:
    if person in view.awaited and (to_act := view.up or view.without_orders):
        first, *others = [unit for unit in to_act if _acts_for(person, unit, view)] or to_act[:1]
        return f"{first.name} and {len(others)} more" if others else first.name
    if person not in view.awaited:
        for attack in view.attacks:
            if person in attack.defenders:
                return attack.target.name
        for roll in view.rolls:
            if person in roll.rollers:
                return roll.unit.name
        if person in view.gms:
            return "a GM"
    theirs = [unit for unit in view.units if _acts_for(person, unit.ref, view) and unit.ref.visibility != "unseen"]
    standing = [unit for unit in theirs if isinstance(unit, MaskedUnit) or not unit.unit.destroyed]
    return next((unit.ref.name for unit in (*standing, *theirs)), "a player")
