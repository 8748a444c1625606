"""The Loot card is a private card on which a party takes what the fallen carried, and shares out the shields."""

from collections.abc import Sequence

from bot.cards.console.deeds import deed_entry
from bot.cards.kit.card import MOST_ENTRIES, Card, Menu, MenuEntry, Tone, component_id
from bot.cards.kit.text import listed, name, plain, present, some, with_note
from bot.table.gear import Spoils

_LISTED = 6


def loot_card(spoils: Spoils, notice: Sequence[str] = ()) -> Card:
    """Build the Loot card. The `notice` says what came of the last press, and goes last, where a phone shows it."""
    taker = spoils.taker.ref
    worded = [(deed_entry(choice), choice) for choice in spoils.choices]
    hidden = listed(some([name(view.ref) for view in spoils.hidden], _LISTED))
    lines = present(
        *some([f"- {plain(with_note(*words))}" for words, _ in worded], _LISTED, "more in the menu"),
        not worded and f"There is nothing more for {name(taker)} to take.",
        hidden and f"Only a GM can hand out the gear of {hidden}, which is hidden.",
    )
    takers = [
        MenuEntry(f"For {view.ref.name}", str(view.ref.id), chosen=view.ref.id == taker.id)
        for view in spoils.takers[:MOST_ENTRIES]
    ]
    entries = [MenuEntry(label, str(choice.id), description or None) for (label, description), choice in worded]
    menus = [
        *([Menu("For whom", component_id("loot-for", spoils.fight), takers)] if len(takers) > 1 else []),
        *([Menu("Take or put on", component_id("loot-take", spoils.fight, taker.id), entries)] if entries else []),
    ]
    return Card(f"Loot for {name(taker)}", [*lines, *(["", *notice] if notice else [])], tone=Tone.CALM, menus=menus)
