"""A GURPS unit's part of a sheet."""

from bot.cards.kit import conditions, gauges
from bot.cards.kit.text import dotted, figure, plain, present, some, upper_first
from bot.cards.sheets import gurps_shields
from bot.rules.gurps.armor import Armor
from bot.rules.gurps.gurps_unit import GurpsUnit, Supply
from bot.rules.values.locations import LOCATIONS


def supply_in_words(supply: Supply) -> str:
    restores = " and ".join(
        present(supply.points and f"{supply.points} shield points", supply.hp and f"{supply.hp} HP")
    )
    return dotted(f"**{plain(supply.name)}** {supply.left}/{supply.count}", f"restores {restores or 'nothing'}")


def power(unit: GurpsUnit) -> str | None:
    budget = unit.shield.budget
    return gurps_shields.power_reading(budget.left, budget.spare) if budget else None


def what_is_left(unit: GurpsUnit) -> list[str]:
    """Of what runs out, for the console. A full load is not worth its room."""
    loads = [
        f"{plain(each.name)} {unit.shots_left(each)}/{each.ammo}" for each in unit.weapons if each.name in unit.spent
    ]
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
    return f"Dodge {unit.dodge}" + (f" ({unit.effective_dodge} while {why})" if why else "")


def figures(unit: GurpsUnit) -> list[str]:
    condition, by_location = unit.condition(), _by_location(unit.armor)
    body = dotted(
        (unit.armor or by_location) and f"Armor {plain(unit.armor)}",
        unit.body,
        unit.ht and f"HT {unit.ht}",
        unit.size and f"Size {unit.size:+}",
        unit.speed and f"Speed {figure(unit.speed)}",
        unit.dodge and _dodge(unit),
        unit.engineering and f"Engineering {unit.engineering}",
        unit.electronics and f"Electronics {unit.electronics}",
    )
    return present(
        *gauges.lines(condition),
        power(unit),
        conditions.in_bold(condition.status),
        *gurps_shields.specification(unit.shield),
        upper_first(body),
        by_location and f"Other armor: {by_location}",
        *map(supply_in_words, unit.supplies),
    )
