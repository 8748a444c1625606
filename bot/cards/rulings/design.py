"""What a depleting screen holds, weighs and costs."""

from bot.cards.kit.card import Card
from bot.cards.kit.text import counted, dotted, figure, upper_first
from bot.cards.sheets import gurps_shields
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
    ways = [(RechargeOrder(drop="all"), screen.facings, "the whole screen")]
    if screen.facings > 1:
        ways += [
            (RechargeOrder(drop="all"), 1, "one facing"),
            (RechargeOrder(drop="facing", facing="one facing"), 1, "it"),
        ]
    for order, facings, what in ways:
        turns = design.turns_to_refill(order, facings)
        refill = "never refills" if turns is None else f"takes {counted(turns, 'turn')} to refill"
        how = upper_first(gurps_shields.order_in_words(order))
        lines.append(f"{how}: {screen.yield_of(order)} a turn, which {refill} {what}")
    title = dotted(f"DR {screen.dr} screen", counted(screen.levels, "level"), counted(screen.facings, "facing"))
    return Card(title, lines, "Refills are from 1 point, where a repair leaves a facing")
