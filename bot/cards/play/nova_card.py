"""This private card asks a GM who is near a nova whose wearer is not on the map."""

from bot.cards.kit.card import MOST_ENTRIES, Card, Form, FormField, Menu, MenuEntry, Tone, button, component_id
from bot.cards.kit.text import NOT_YET, counted, name, plain, present, unescaped
from bot.cards.sheets import units
from bot.table.novas import WaitingNova

YARDS = (1, 2, 4)  # the distances that have buttons


def nova_card(nova: WaitingNova, yards: int) -> Card:
    wearer = nova.wearer.ref
    lines = present(
        nova.damage and f"It does {plain(nova.damage)}, divided by three for each yard.",
        f"Choose all who are {counted(yards, 'yard')} away, and it goes off.",
        "If they are not all at one distance, press Distances.",
        len(nova.others) > MOST_ENTRIES and "That also takes any unit that the menu has no room for.",
    )
    entries = [
        MenuEntry(view.ref.name, str(view.ref.id), unescaped(units.state(view)) or None)
        for view in nova.others[:MOST_ENTRIES]
    ]
    menu = Menu(f"Who is {yards} yd away?", component_id("nova-near", wearer.id, yards), entries, len(entries))
    buttons = [
        button("Nobody", "nova-nobody", wearer.id),
        *(button(f"At {other} yd", "nova", wearer.id, other) for other in YARDS if other != yards),
        button("Distances", "nova-distances", wearer.id),
    ]
    title = f"Who is near {name(wearer)}'s nova?"
    return Card(title, lines, NOT_YET, Tone.WORN, buttons, menus=[menu] if entries else [])


def distances_form(wearer: int) -> Form:
    field = FormField("Each unit, with its yards from the nova", "near", 1_000, placeholder="Tom@1, Grunt*@3")
    return Form("Who is near the nova?", component_id("nova-distances-in", wearer), [field])
