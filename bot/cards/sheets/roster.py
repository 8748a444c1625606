"""The roster's cards."""

from bot.cards.kit.card import Card, paginate
from bot.cards.kit.components import page_buttons
from bot.cards.kit.text import counted, dotted, name
from bot.cards.sheets.units import in_brief
from bot.rules.secrecy.views import RosterChanged, UnitView


def roster_card(views: list[UnitView], room: int, page: int) -> Card:
    pages = paginate(map(in_brief, views), room)
    page %= len(pages)
    lines = pages[page] or ["Nothing yet. `/roster save` keeps a unit for later fights."]
    footer = dotted("/add saved brings one into the fight", len(pages) > 1 and f"page {page + 1} of {len(pages)}")
    return Card(
        f"Roster: {counted(len(views), 'unit')}", lines, footer, buttons=page_buttons("roster", page, len(pages))
    )


def changed_card(changed: RosterChanged) -> Card:
    view, how = changed
    if how == "deleted":
        return Card(f"{name(view.ref)} deleted from the roster")
    footer = "It replaces the earlier entry" if how == "replaced" else ""
    return Card(f"{name(view.ref)} saved to the roster", [in_brief(view)], footer)
