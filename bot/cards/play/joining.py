"""The private card that Play opens for someone who has no unit."""

from bot.cards.kit.card import MOST_ENTRIES, Card, Menu, MenuEntry, button, component_id
from bot.cards.kit.text import counted, dotted, listed, name, present, some, without_markup
from bot.cards.narration.story import names_of
from bot.cards.refusals import reason
from bot.cards.sheets import units
from bot.rules.secrecy.views import OpenUnit, UnitView
from bot.rules.values.refusal import Refusal
from bot.table.joining import WaysIn

_NAMES_SHOWN = 8


def unit_entry(view: UnitView, key: int, seats: int = 0) -> MenuEntry:
    weapons = ", ".join(weapon.name for weapon in view.unit.weapons) if isinstance(view, OpenUnit) else None
    about = dotted(seats > 1 and counted(seats, "seat"), view.side, without_markup(units.state(view)), weapons)
    return MenuEntry(view.ref.name, str(key), about or None)


def joining_card(ways: WaysIn, refusal: Refusal | None = None) -> Card:
    seats = [unit_entry(view, view.ref.id, open_seats) for view, open_seats in ways.seats]
    saved = [unit_entry(view, entry) for entry, view in ways.saved.items()]
    offered = (("Take an open seat", "join-seat", seats), ("Bring one of your saved units", "join-saved", saved))
    menus = [Menu(prompt, component_id(verb), entries[:MOST_ENTRIES]) for prompt, verb, entries in offered if entries]
    names = listed(some([name(view.ref) for view, _ in ways.seats], _NAMES_SHOWN), "or")
    lines = present(
        refusal and f"⚠ {reason(refusal)}",
        ways.withdrawn
        and f"{names_of(ways.withdrawn)} left the field, and will be yours again after the fight, if not before.",
        f"You can take {names}, or bring a unit of your own." if seats else "No seat is open, so bring your own unit.",
        len(seats) > MOST_ENTRIES and f"The menu has the first {MOST_ENTRIES} seats. A GM's `/crew` gives any other.",
        len(saved) > MOST_ENTRIES and f"The menu has {MOST_ENTRIES} of your saved units. `/add saved` has them all.",
    )
    return Card("Join the fight", lines, buttons=[button("Paste a stat block", "join-block")], menus=menus)
