"""/roll"""

import re

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.text import plain, rolled_against, upper_first, verdict
from bot.cards.narration.gurps_wounds import caveats, summed
from bot.rules.gurps.damage_notation import read_damage
from bot.rules.values.dice import Dice
from bot.rules.values.refusal import Refusal
from bot.rules.values.success import roll_against

_AGAINST = re.compile(r"(?:\b(?:vs?|versus|against|under|skill)|[<≤]=?)[.: ]{0,3}(\d{1,3})", re.IGNORECASE)


def roll_card(typed: str | None, skill: int | None, dice: Dice) -> Card:
    if against := _AGAINST.search(typed or ""):
        raise Refusal("roll_with_a_skill", skill=against[1])
    damage = read_damage(typed or "3d")
    if not damage.all_dice:
        raise Refusal("no_dice_to_roll", typed=typed)
    if skill is not None:
        if damage != read_damage("3d"):
            raise Refusal("options_do_not_apply", options=["dice"], why="a roll against a skill is always 3d")
        check = roll_against(skill, dice)
        tone = Tone.GOOD if check.success else Tone.WORN
        return Card(upper_first(verdict(check)), [rolled_against(check)], tone=tone)
    throws = [(part, dice.roll(part.dice)) for part in damage.parts]
    totals = [part.total(sum(thrown)) for part, thrown in throws]
    lines = [summed(thrown, part, total) for (part, thrown), total in zip(throws, totals, strict=True)]
    return Card(f"{plain(damage)}: {' and '.join(map(str, totals))}", [*lines, *caveats(damage)])
