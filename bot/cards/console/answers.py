"""What the console says of the attacks that wait for an answer, and the menus that answer them."""

from bot.cards.kit import gauges
from bot.cards.kit.card import MenuEntry
from bot.cards.kit.terms import overridden
from bot.cards.kit.text import dotted, name, percent, present, some, upper_first
from bot.cards.sheets import debts
from bot.rules import actions
from bot.rules.choices.answers import GunChoice
from bot.rules.choices.choice import DEFENCES
from bot.rules.console.layout import Layout
from bot.rules.gurps.defences import DefenceRoll
from bot.rules.secrecy.views import AttackView
from bot.table.console import Console

_ATTACKS_LISTED = 12


def attack_lines(console: Console) -> list[str]:
    layout = console.layout
    attacks = layout.attacks
    defense = _point_defence_lines(layout) if layout.is_all_ordnance else [_chance_to_defend(layout)]
    if len(attacks) == 1:
        return [f"**{debts.attack_line(attacks[0])}**", *overridden(attacks[0].overrides), *defense]
    lines = [
        dotted(f"{number}. {_attack_in_brief(attack, console)}", *overridden(attack.overrides))
        for number, attack in enumerate(attacks, 1)
    ]
    return [f"**{len(attacks)} attacks to answer**", *some(lines, _ATTACKS_LISTED), *defense]


def _attack_in_brief(attack: AttackView, console: Console) -> str:
    source = attack.by and f"from {name(attack.by)}"
    target = len(console.layout.units) > 1 and f"on {name(attack.target)}"
    where = f", {attack.location}" if attack.location else ""
    return " ".join(present(debts.incoming(attack), source, target)) + gauges.on_side(attack.facing) + where


def _chance_to_defend(layout: Layout) -> str:
    chances = [rolls[0].chance for rolls in layout.defences.values()]
    if not chances:
        return "It cannot dodge"
    if layout.is_in_melee and len(layout.attacks) == 1:
        return dotted(*map(_with_its_chance, layout.defences[layout.attacks[0].id]))
    low = min(chances)
    high = max(chances)
    how_often = percent(low) + (f" to {percent(high)}" if high > low else "")
    if layout.is_in_melee:
        return f"The best defence succeeds {how_often} of the time. A further parry is at -4, and there is one block"
    return f"A dodge succeeds {how_often} of the time"


def _with_its_chance(roll: DefenceRoll) -> str:
    return f"{roll.defence.capitalize()} {roll.level} ({percent(roll.chance)})"


def _is_a_friends(choice: GunChoice, layout: Layout) -> bool:
    return choice.defender.unit.id not in layout.picks.units


def _point_defence_lines(layout: Layout) -> list[str]:
    if len(layout.units) > 1:
        return ["**Point defence** fires each ship's own PDS. Pick one ship to choose its guns"]
    if not layout.guns:
        return ["It has no gun ready for point defence"]
    guns = [
        f"{each.firing}x {each.defender.gun}"
        + (f" from {name(each.defender.unit)}" if _is_a_friends(each, layout) else "")
        for each in layout.guns
        if each.firing
    ]
    chosen = f"**Point defence** fires {', '.join(guns) or 'nothing, as no gun is chosen'}"
    return present(chosen, len(layout.attacks) > 1 and "That is at the first. Any PDS that are held back meet the next")


def _gun_entry(choice: GunChoice, layout: Layout) -> MenuEntry:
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


def gun_entries(layout: Layout) -> list[MenuEntry]:
    return [_gun_entry(choice, layout) for gun in layout.guns for choice in gun.alternatives()]


def answer_entries(layout: Layout) -> list[MenuEntry]:
    """An entry for each way to answer each attack. A lone attack has buttons instead."""
    attacks = {attack.id: (number, attack) for number, attack in enumerate(layout.attacks, 1)}
    entries = []
    for choice in layout.choices:
        if choice.kind in {*DEFENCES, "take"} and isinstance(choice.action, actions.Defend) and len(attacks) > 1:
            number, attack = attacks[choice.action.attack]
            source = f" from {attack.by.name}" if attack.by else ""
            verb = "Point defence at" if choice.kind == "dodge" and attack.ordnance is not None else choice.kind
            label = f"{upper_first(verb)} {number}: {debts.incoming(attack)}{source}"
            rolls = (roll for roll in layout.defences.get(attack.id, ()) if roll.defence == choice.kind)
            chance = [_with_its_chance(roll) for roll in rolls if attack.is_melee]
            description = dotted(f"On {attack.target.name}{gauges.on_side(attack.facing)}", *chance)
            entries.append(MenuEntry(label, f"act:{choice.id}:{choice.promise}", description))
    return entries
