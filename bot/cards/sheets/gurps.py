"""A GURPS unit's part of a sheet."""

from bot.cards.kit import gauges
from bot.cards.kit.text import dotted, figure, plain, upper_first
from bot.cards.sheets import gurps_shields
from bot.rules.gurps.unit import GurpsUnit


def figures(unit: GurpsUnit) -> list[str]:
    body = dotted(
        unit.armor and f"Armor {plain(unit.armor)}",
        unit.body,
        unit.speed and f"Speed {figure(unit.speed)}",
        unit.dodge and f"Dodge {unit.dodge}" + (f" ({unit.effective_dodge} while reeling)" if unit.reeling else ""),
        unit.engineering and f"Engineering {unit.engineering}",
        unit.electronics and f"Electronics {unit.electronics}",
    )
    return [*gauges.lines(unit.condition()), *gurps_shields.specification(unit.shield), upper_first(body)]
