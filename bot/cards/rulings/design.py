"""What a depleting screen holds, weighs and costs."""

from bot.cards.kit.card import Card
from bot.cards.kit.text import counted, dotted, figure
from bot.rules.gurps.design import Design
from bot.rules.gurps.shields.powered import RechargeOrder


def mass_and_cost(design: Design) -> list[str]:
    factor = design.factor
    scaled = [
        f"**{what}** {figure(base)} → {figure(base * factor)}"
        for what, base in (("Mass", design.mass), ("Cost", design.cost))
        if base
    ]
    return [f"**Mass and cost** ×{figure(factor)} of an unsplit screen of 8 levels", *scaled]


def _refill(design: Design, order: RechargeOrder, facings: int, what: str) -> str:
    turns = design.turns_to_refill(order, facings)
    return f"never refills {what}" if turns is None else f"takes {counted(turns, 'turn')} to refill {what}"


def design_card(design: Design) -> Card:
    screen = design.screen
    in_all = f" on each facing, {screen.normal * screen.facings} in all" if screen.facings > 1 else ""
    lines = [
        f"**Toughness** {screen.toughness}: hits up to this cost nothing",
        f"**Pool** {screen.normal}{in_all}",
        *mass_and_cost(design),
    ]
    if screen.mw_per_point:
        lines.append(f"**Recharge** {figure(screen.mw_per_point)} MW a point")
    whole = RechargeOrder(drop="all")
    refills = [_refill(design, whole, screen.facings, "the whole screen")]
    if screen.facings > 1:
        refills.append(_refill(design, whole, 1, "one facing"))
    lines.append(f"**Drop the screen** {screen.yield_of(whole)} a turn, which {' and '.join(refills)}")
    if screen.facings > 1:
        one = RechargeOrder(drop="facing", facing=screen.facing_names[0])
        lines.append(f"**Drop one facing** {screen.yield_of(one)} a turn, which {_refill(design, one, 1, 'it')}")
    title = dotted(f"DR {screen.dr} screen", counted(screen.levels, "level"), counted(screen.facings, "facing"))
    return Card(title, lines, "Refills are from 1 point, where a repair leaves a facing")
