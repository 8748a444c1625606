"""The cards that work out a case with no fight needed: /ruling hit, /ruling odds, /ruling design and /roll."""

import re
from collections.abc import Sequence

from bot.cards.kit.card import Button, Card, Tone
from bot.cards.kit.terms import rolled_against, verdict
from bot.cards.kit.text import NOT_STORED, counted, dotted, figure, plain, upper_first
from bot.cards.narration import thrust_fire
from bot.cards.narration.gurps_damage import caveats, summed
from bot.cards.rulings import gurps_what_if
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.gurps.shields.depleting import Design
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.rulings import thrust_cases
from bot.rules.rulings.cases import Case
from bot.rules.rulings.gurps_cases import Attacking, Contender, GurpsCase
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal, refuse_options
from bot.rules.values.success import roll_against


def what_if(case: Case, working: Button | None = None) -> Card:
    """What a hit would do. A Full Thrust salvo has the dice that were entered, or else is told on average.

    Given a button that shows the working, a comparison of the kinds of shield has only a line for each.
    """
    if isinstance(case, GurpsCase):
        if working and len(case.targets) > 1:
            return gurps_what_if.comparison_card(case, working)
        return gurps_what_if.what_if_card(case)
    if case.needs_dice:
        from bot.cards.rulings.thrust_odds import spread_card  # numpy is loaded on first use

        return spread_card(case, side_by_side=False)
    narration = thrust_fire.fired(thrust_cases.what_if(case), hull_is_known=case.hull_is_known)
    return Card(narration.headline, narration.in_full(), NOT_STORED, narration.tone)


def odds(case: Case, per_round: int | None, attacking: Attacking, pds: int | None = None) -> Card:
    from bot.cards.rulings import gurps_odds, thrust_odds  # numpy is loaded on first use

    if isinstance(case, GurpsCase):
        refuse_options("that is for Full Thrust", pds=pds)
        return gurps_odds.odds_card(case, per_round, attacking)
    refuse_options("Full Thrust weapons go by range", **attacking.options)
    return thrust_odds.odds_card(case, per_round, pds)


def weapons_compared(contenders: Sequence[Contender], per_round: int | None) -> Card:
    from bot.cards.rulings.weapons_compared import compared_card  # numpy is loaded on first use

    return compared_card(contenders[0].case.targets[0], contenders, per_round)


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
    """What a depleting screen holds, weighs and costs, and how fast it refills."""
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


_AGAINST_A_SKILL = re.compile(r"(?:\b(?:vs?|versus|against|under|skill)|[<≤]=?)[.: ]{0,3}(\d{1,3})", re.IGNORECASE)


def roll_card(typed: str | None, skill: int | None, dice: Dice, modifier: int = 0) -> Card:
    if against := _AGAINST_A_SKILL.search(typed or ""):
        raise Refusal("roll_with_a_skill", skill=against[1])
    damage = read_damage(typed or "3d")
    if not damage.all_dice:
        raise Refusal("no_dice_to_roll", typed=typed)
    if skill is not None:
        if damage != read_damage("3d"):
            raise Refusal("options_do_not_apply", options=["dice"], why="a roll against a skill is always 3d")
        check = roll_against(skill + modifier, dice)
        tone = Tone.GOOD if check.success else Tone.WORN
        modified = [f"Skill {skill}, modifier {modifier:+}"] if modifier else []
        return Card(upper_first(verdict(check)), [rolled_against(check), *modified], tone=tone)
    if damage.multiplier != 1 or damage.linked:
        refuse_options("I cannot tell where it goes in these dice, so write it in them", modifier=modifier or None)
    damage = damage._replace(add=damage.add + modifier)
    throws = [(part, dice.roll(part.dice)) for part in damage.parts]
    totals = [part.total(sum(thrown)) for part, thrown in throws]
    lines = [summed(thrown, part, total) for (part, thrown), total in zip(throws, totals, strict=True)]
    return Card(f"{plain(damage)}: {' and '.join(map(str, totals))}", [*lines, *caveats(damage)])
