"""The guns that are chosen for point defence, and the menu that changes them."""

from bot.cards.kit.components import MenuEntry
from bot.cards.kit.text import name, present
from bot.rules.choices.answers import GunChoice
from bot.rules.console.layout import Layout


def _is_a_friends(choice: GunChoice, layout: Layout) -> bool:
    return choice.defender.unit.id not in layout.picks.units


def lines(layout: Layout) -> list[str]:
    if len(layout.units) > 1:
        return ["**Point defence** fires each ship's own PDS. Pick one ship to choose its guns"]
    guns = [
        f"{each.firing}x {each.defender.gun}"
        + (f" from {name(each.defender.unit)}" if _is_a_friends(each, layout) else "")
        for each in layout.guns
        if each.firing
    ]
    chosen = f"**Point defence** fires {', '.join(guns) or 'nothing, as no gun is chosen'}"
    if not layout.guns:
        return ["It has no gun ready for point defence"]
    return present(chosen, len(layout.attacks) > 1 and "That is at the first. Any PDS that are held back meet the next")


def _entry(choice: GunChoice, layout: Layout) -> MenuEntry:
    unit, gun, ready, usually = choice.defender
    count = choice.firing
    if usually and count < usually:
        label = f"Hold back {usually - count}x {gun}"
    else:
        label = f"{'Fire' if usually else 'Add'} {count}x {gun}" if count else f"Leave out the {gun}"
    is_a_friends = _is_a_friends(choice, layout)
    hidden = "" if unit.visibility == "open" else ". It is hidden, but all will see its kills"
    about = f'Only if it is within 6"{hidden}' if is_a_friends else f"{count} of {ready} would fire"
    return MenuEntry(label + (f" from {unit.name}" if is_a_friends else ""), f"pick:{choice.id}", about)


def entries(layout: Layout) -> list[MenuEntry]:
    return [_entry(choice, layout) for gun in layout.guns for choice in gun.alternatives()]
