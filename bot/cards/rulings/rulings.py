"""What-if, design and plain rolls."""

from itertools import repeat

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.text import NOT_STORED, counted, dotted, figure, plain, quoted, rolled_against, upper_first
from bot.cards.narration.gurps_hits import caveats, summed
from bot.cards.narration.narration import Narration
from bot.cards.narration.steps import narrate_step
from bot.cards.sheets import shields
from bot.rules import actions, events
from bot.rules.damage_text import damage_for, salvo_for
from bot.rules.dice import Dice
from bot.rules.gurps.design import Design
from bot.rules.gurps.notation import read_damage
from bot.rules.gurps.shields.powered import RechargeOrder
from bot.rules.gurps.success import roll_against
from bot.rules.gurps.unit import GurpsUnit
from bot.rules.refusal import Refusal, refuse_options
from bot.rules.rulings.cases import HULL_UNKNOWN, Case, notable_rolls, trial
from bot.rules.thrust.ship import Ship


def _tried(unit: GurpsUnit, hit: actions.Hit) -> Narration:
    return narrate_step(trial(unit, hit.but(target=unit.id))[0], {})


def _outcome(unit: GurpsUnit, told: Narration) -> str:
    return told.headline.removeprefix(f"{plain(unit.name)}: ")


def _gurps_what_if(targets: list[GurpsUnit], hit: actions.Hit) -> Card:
    damage = damage_for(hit.damage)
    if hit.rolled or not damage.dice:
        cases = {"": hit}
    else:
        flat = damage._replace(not_applied=())
        cases = {
            f"{label} roll, {points}": hit.but(damage=str(flat.flat(points)))
            for label, points in notable_rolls(damage).items()
        }
    asked = plain(damage) + (f", {hit.hits} hits," if hit.hits > 1 else "")
    lines: list[str] = []
    for unit in targets:
        tried = {label: _tried(unit, case) for label, case in cases.items()}
        if len(cases) == len(targets) == 1:
            told = tried[""]
            return Card(told.headline, [told.roll or "", *told.lines], NOT_STORED, told.tone)
        lines += [f"__{unit.name}__"] * (len(targets) > 1)
        middle: list[str] = []
        for label, told in tried.items():
            outcome = _outcome(unit, told)
            lines.append(f"**{upper_first(label)}:** {outcome}" if label else f"**{upper_first(outcome)}**")
            # A burst has room only for its totals, and side by side only the middle case for its working.
            working = [line for line in told.lines if hit.hits == 1 or line.startswith("`")]
            working = [line for line in working if line not in caveats(damage)]
            if len(targets) == 1:
                lines += quoted(working)
            elif not label or label.startswith("average"):
                middle = [f"With the {label}:"] * bool(label) + working
        lines += quoted(middle)
    against = "each kind of shield" if len(targets) > 1 else plain(targets[0].name)
    return Card(f"{asked} against {against}", lines + caveats(damage), NOT_STORED)


def _thrust_what_if(ship: Ship, hit: actions.Hit, rerolls: bool) -> Card:
    """For dice that were entered, or flat damage. Threshold dice are left unrolled."""
    step = trial(ship, hit.but(target=ship.id), faces=repeat(1), rerolls=rerolls)[0]
    fired = step.events[0]
    assert isinstance(fired, events.Fired)
    if fired.threshold and not fired.threshold_entered:
        step = step._replace(events=[fired.but(threshold=fired.threshold.but(dice=()))])
    told = narrate_step(step, {})
    lines = [line for line in told.lines if str(HULL_UNKNOWN) not in line]
    return Card(told.headline, [told.roll or "", *lines], NOT_STORED, told.tone)


def what_if(case: Case) -> Card:
    hit, against = case.hit, case.against
    if not isinstance(against, Ship):
        return _gurps_what_if(against, hit)
    if hit.rolled or salvo_for(hit.damage)[0].kind == "flat":
        return _thrust_what_if(against, hit, case.rerolls)
    from bot.cards.rulings.odds import thrust_odds  # numpy is loaded on first use

    return thrust_odds(against, hit, case.rerolls, side_by_side=False)


def odds(case: Case, per_round: int | None) -> Card:
    from bot.cards.rulings.odds import gurps_odds, thrust_odds

    if not isinstance(case.against, Ship):
        return gurps_odds(case.against, case.hit, per_round)
    refuse_options("Full Thrust screens do not wear down or recover", per_round=per_round)
    return thrust_odds(case.against, case.hit, case.rerolls, side_by_side=True)


def design_card(design: Design) -> Card:
    screen, factor = design.screen, design.factor
    lines = [
        f"**Toughness** {screen.toughness}: hits up to this cost nothing",
        f"**Pool** {screen.normal}"
        + (f" on each facing, {screen.normal * screen.facings} in all" if screen.facings > 1 else ""),
        f"**Mass and cost** ×{figure(factor)} of an unsplit screen of 8 levels",
    ]
    lines += [
        f"**{what}** {figure(base)} → {figure(base * factor)}"
        for what, base in (("Mass", design.mass), ("Cost", design.cost))
        if base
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
        lines.append(
            f"{upper_first(shields.order_in_words(order))}: {screen.yield_of(order)} a turn, which {refill} {what}"
        )
    title = dotted(f"DR {screen.dr} screen", counted(screen.levels, "level"), counted(screen.facings, "facing"))
    return Card(title, lines, "Refills are from 1 point, where a repair leaves a facing")


def roll_card(typed: str | None, skill: int | None, dice: Dice) -> Card:
    damage = read_damage(typed or "3d")
    if skill is not None:
        if damage != read_damage("3d"):
            raise Refusal("options_do_not_apply", options=["dice"], why="a roll against a skill is always 3d")
        check = roll_against(skill, dice)
        verdict = f"{'critical ' * check.critical}{'success' if check.success else 'failure'}"
        return Card(upper_first(verdict), [rolled_against(check)], tone=Tone.GOOD if check.success else Tone.WORN)
    thrown = dice.roll(damage.dice)
    total = damage.total(sum(thrown))
    return Card(f"{plain(damage)}: {total}", [summed(thrown, damage, total), *caveats(damage)])
