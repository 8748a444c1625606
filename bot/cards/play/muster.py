"""The muster card is the private card on which a duellist brings in a fleet and places it."""

from dataclasses import replace

from bot.cards.kit.card import MOST_ENTRIES, Card, Form, FormField, Menu, Tone, button, component_id
from bot.cards.kit.text import dotted, name, present, some, without_markup
from bot.cards.narration.positions import where
from bot.cards.play.joining import unit_entry
from bot.cards.refusals import reason
from bot.cards.sheets import units
from bot.cards.sheets.map_card import map_picture
from bot.rules.secrecy.views import UnitView
from bot.rules.values.refusal import Refusal
from bot.table.duels import Muster

_UNITS_LISTED = 12


def _unit_line(view: UnitView) -> str:
    visibility = view.ref.visibility
    place = f"at {where(view.position)}" if view.position else "**not placed**"
    return dotted(units.in_brief(view), place, visibility != "open" and f"*{visibility}*")


def _what_next(muster: Muster) -> str:
    if muster.is_ready:
        return "You are ready. Both fleets appear once your opponent is."
    if not muster.fleet:
        return "Paste your stat blocks, or use `/import` or `/add`. Nobody else sees them until you are both ready."
    if unplaced := [name(view.ref) for view in muster.fleet if not view.position]:
        return f"Place {', '.join(some(unplaced, 4))}, and then press Ready."
    return "Press Ready when the fleet is complete. `/place`, `/edit` and `/remove` change one unit."


def muster_card(muster: Muster, refusal: Refusal | None = None) -> Card:
    notice = present(_what_next(muster), refusal and f"⚠ {reason(refusal)}")
    picture = map_picture(muster.fleet, muster.zones)
    lines = [*some(list(map(_unit_line, muster.fleet)), _UNITS_LISTED), *([] if picture else notice)]
    footer = "\n".join(map(without_markup, notice)) if picture else ""  # a phone shows only the foot of the card
    card = Card(f"Your fleet: {muster.side}", lines, footer, Tone.WORN if refusal else Tone.CALM, attachments=picture)
    if muster.is_ready:
        return card
    buttons = [button("Paste ships", "join-block")]
    if muster.fleet:
        buttons += [button("Place", "muster-place"), button("Ready", "ready", muster.fight, style="primary")]
    saved = [unit_entry(view, entry) for entry, view in muster.saved.items()][:MOST_ENTRIES]
    menus = [Menu("Bring one of your saved units", component_id("join-saved"), saved)] if saved else []
    return replace(card, buttons=buttons, menus=menus)


def placing_form(muster: Muster) -> Form:
    """Build the form that puts units in a line abreast. It suggests the units that have no place yet."""
    unplaced = ", ".join(view.ref.name for view in muster.fleet if not view.position)
    fields = [
        FormField("Which units (all of them)", "unit", 2_000, False, unplaced or None),
        FormField("Where the first stands, such as 10,0", "at", 40),
        FormField("Heading, from 1 to 12", "heading", 10, False),
        FormField("Velocity", "velocity", 10, False),
    ]
    return Form("Place in a line abreast", component_id("muster-place-in"), fields)
