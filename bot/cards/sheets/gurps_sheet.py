"""These are the lines of a unit's sheet that only GURPS has: its shield, layers, armor, figures and supplies."""

from fractions import Fraction
from typing import assert_never

from bot.cards.kit import conditions, gauges
from bot.cards.kit.text import counted, dotted, figure, plain, present, some, upper_first, with_note
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.gurps.shields import AnyShield
from bot.rules.gurps.shields.base import Unshielded
from bot.rules.gurps.shields.depleting import Depleting
from bot.rules.gurps.shields.energy_levels import EnergyLevels
from bot.rules.gurps.shields.layers import Layer
from bot.rules.gurps.shields.personal import PersonalScreen
from bot.rules.gurps.shields.powered import PoweredScreen, RechargeOrder
from bot.rules.gurps.shields.semi_ablative import SemiAblative
from bot.rules.gurps.shields.shield_text import write_shield
from bot.rules.gurps.shields.video_game import VideoGame
from bot.rules.gurps.weakness import BodyWeakness, Weakness, own_words, write_weakness
from bot.rules.values.gauges import Idle
from bot.rules.values.locations import LOCATIONS

# Why a standing order gives nothing.
IDLE: dict[Idle, str] = {
    "recharged": "it has already recharged this turn",
    "dropped": "a late drop lasts through this turn, and its points have been given",
    "no power": "there is too little spare power for a point",
    "locked": "what it would recharge is locked until the overcharge ends",
    "overcharge": "the facings' total stops at normal, and overcharge counts toward it",
    "burned out": "a burned-out facing takes no power until it is repaired",
    "full": "what it would recharge is at full strength",
}


def recharge_in_words(order: RechargeOrder) -> str:
    drop = {"none": "", "all": "drop the screen", "facing": f"drop {order.facing}"}[order.drop]
    divert = f"divert {figure(order.divert)} MW" if order.divert else ""
    into = f" into {order.facing}" if order.facing and order.drop != "facing" else ""
    return " and ".join(present(drop, divert)) + into


def power_reading(left: Fraction, spare: Fraction) -> str:
    return f"MW {figure(left)}/{figure(spare)}"


def _powered(kind: str, screen: PoweredScreen) -> list[str]:
    draw = dotted(
        screen.power and f"Draws {figure(screen.power)} MW",
        screen.spare_power and f"{figure(screen.spare_power)} MW spare",
    )
    heading = dotted(kind, f"DR {screen.dr}", f"Toughness {screen.toughness}")
    return present(heading, draw, screen.order and f"Standing order: {recharge_in_words(screen.order)}")


def _variants(screen: PersonalScreen) -> list[str]:
    return [f"Variants: {plain(', '.join(screen.variants))}"] if screen.variants else []


def _recovery(pool: VideoGame) -> str:
    after = f" after {counted(pool.delay, 'quiet turn')}" if pool.delay else ""
    return f"regains {pool.recovery} a turn{after}" if pool.recovery else "regains nothing"


def _weaknesses(weakness: Weakness | BodyWeakness) -> str:
    return write_weakness(weakness, "×") if weakness else ""


def _layer(layer: Layer) -> str:
    figures = dotted(_recovery(layer), layer.overflow and "overflow", _weaknesses(layer.weakness), *layer.variants)
    return plain(f"{layer.name}: {figures}")


def shield_in_brief(shield: AnyShield) -> str:
    """Give a shield's figures as plain text on one line, with first those by which spares are compared."""
    if not isinstance(shield, VideoGame):
        return write_shield(shield)
    recovery = f"delay {shield.delay}, +{shield.recovery} a turn" if shield.recovery else "no recovery"
    extras = (shield.overflow and "overflow", *shield.variants, _weaknesses(shield.weakness))
    return ", ".join(present(f"pool {shield.dr}", recovery, *extras))


def _video_game(shield: VideoGame) -> list[str]:
    lines = [dotted("Video-game shield", _recovery(shield), shield.overflow and "overflow")]
    if shield.weakness:
        lines.append(f"Weakness: {_weaknesses(shield.weakness)}")
    if {"kinetic", "energy"} & set(shield.variants):
        lines.append("The rule's author advises against kinetic and energy: everyone takes the weapon that passes.")
    return lines + _variants(shield)


def _semi_ablative(screen: SemiAblative) -> list[str]:
    heading = dotted(
        "Semi-ablative screen",
        f"regains {screen.recovery} DR a turn",
        not screen.divisors_wear and "divisors add no wear",
        screen.carried and f"{screen.carried} damage carried",
    )
    return [heading, *_variants(screen)]


def _shield_lines(shield: AnyShield) -> list[str]:
    match shield:
        case Depleting():
            return _powered("Depleting screen", shield)
        case EnergyLevels():
            return _powered("Energy Level screen", shield)
        case VideoGame():
            return _video_game(shield)
        case SemiAblative():
            return _semi_ablative(shield)
        case Unshielded():
            return ["No shield"]
        case _:
            assert_never(shield)


def what_a_supply_does(supply: Supply) -> str:
    if supply.shield:
        return f"spare shield: {plain(shield_in_brief(supply.shield))}"
    points = f"{supply.points} points of {plain(supply.layer)}" if supply.layer else f"{supply.points} shield points"
    return f"restores {' and '.join(present(supply.points and points, supply.hp and f'{supply.hp} HP')) or 'nothing'}"


def supply_in_words(supply: Supply) -> str:
    return f"**{plain(supply.name)}** {supply.left}/{supply.count} · {what_a_supply_does(supply)}"


def power(unit: GurpsUnit) -> str | None:
    budget = unit.shield.budget
    return power_reading(budget.left, budget.spare) if budget else None


def what_is_left(unit: GurpsUnit) -> list[str]:
    """The console's line on the unit's power, ammunition and supplies. Full weapons are left out to save room."""
    used = [weapon for weapon in unit.weapons if weapon.name in unit.spent]
    loads = [f"{plain(weapon.name)} {unit.shots_left(weapon)}/{weapon.ammo}" for weapon in used]
    supplies = [f"{plain(supply.name)} ×{supply.left}" for supply in unit.supplies]
    return present(dotted(power(unit), *some(loads, 5), *supplies))


def _by_location(armor: Armor) -> str | None:
    alike: dict[str, list[str]] = {}
    for location in LOCATIONS:
        if location in armor.locations:
            alike.setdefault(str(armor.locations[location]), []).append(location)
    return dotted(*(f"{', '.join(places)} {plain(dr)}" for dr, places in alike.items())) or None


def _dodge(unit: GurpsUnit) -> str:
    why = ", ".join([*present(unit.reeling and "reeling"), *unit.status.to_dodge])
    return with_note(f"Dodge {unit.dodge}", why and f"{unit.effective_dodge} while {why}")


def figures(unit: GurpsUnit) -> list[str]:
    condition = unit.condition()
    by_location = _by_location(unit.armor)
    own = own_words(unit.kinds_known)
    body = dotted(
        (unit.armor or by_location) and f"Armor {plain(unit.armor)}",
        unit.body,
        unit.ht and f"HT {unit.ht}",
        unit.size and f"Size {unit.size:+}",
        unit.speed and f"Speed {figure(unit.speed)}",
        unit.move and with_note(f"Move {unit.move}", unit.slowed_by and f"{unit.yards_a_turn} while {unit.slowed_by}"),
        unit.dodge and _dodge(unit),
        unit.parry and f"Parry {unit.parry}",
        unit.block and f"Block {unit.block}",
        unit.engineering and f"Engineering {unit.engineering}",
        unit.electronics and f"Electronics {unit.electronics}",
    )
    return present(
        *gauges.lines(condition),
        power(unit),
        conditions.in_bold(condition.status),
        *conditions.effects(unit.status),
        *_shield_lines(unit.shield),
        unit.shield.model and f"Model: {plain(unit.shield.model)}",
        *map(_layer, unit.layers),
        upper_first(body),
        unit.weakness and f"Body's weakness: {_weaknesses(unit.weakness)}",
        own and f"The table's own damage words: {', '.join(own)}",
        f"Traits: {unit.traits}" if unit.traits else None,
        by_location and f"Other armor: {by_location}",
        *map(supply_in_words, unit.supplies),
    )
