"""What a console's forms come to. Their boxes are options of the actions, and are read as the commands read them."""

import re
from collections.abc import Mapping, Sequence

from bot.rules import actions
from bot.rules.choices.answers import dodge
from bot.rules.console.layout import Layout
from bot.rules.console.picks import ATTACK_BOXES, DIVERT_BOXES, DODGE_BOXES, SHIFT_BOXES, AttackOptions, Picks
from bot.rules.secrecy.views import AttackView
from bot.rules.values.fields import read_options
from bot.rules.values.figures import read_whole
from bot.rules.values.names import tidy
from bot.rules.values.refusal import Refusal

Entered = Mapping[str, str]  # by the name of each box


_BYPASS = re.compile(r"[\s,;]*(?:\band\b)?\s*bypass\s*(?:\band\b)?[\s,;]*", re.IGNORECASE)


def with_options(layout: Layout, entered: Entered) -> Picks:
    """The picks with an attack's options. A form has at most five boxes, so in GURPS bypass shares wounding's."""
    wounding, bypasses = _BYPASS.subn("", tidy(entered.get("wounding", "")))
    given = read_options(ATTACK_BOXES, {**entered, "wounding": wounding})
    given["bypass"] = bool(bypasses or given.get("bypass")) or None
    given["modifier"] = given.get("modifier") or None
    return layout.picks.but(options=AttackOptions(**given))


def _attacks_meant(layout: Layout, entered: Entered) -> Sequence[AttackView]:
    number = read_whole(entered.get("attack", ""), "attack's number", least=1)
    if number and number > len(layout.attacks):
        raise Refusal("too_high", option="attack", most=len(layout.attacks))
    return [layout.attacks[number - 1]] if number else layout.attacks


def dodge_with_a_modifier(entered: Entered, layout: Layout) -> actions.Action | None:
    given = read_options(DODGE_BOXES, entered)
    dodges = [dodge(attack.target.id, attack.id).but(**given) for attack in _attacks_meant(layout, entered)]
    return actions.together(dodges) if dodges else None


def number_dodged(entered: Entered, layout: Layout) -> actions.Action | None:
    attack = next(iter(_attacks_meant(layout, entered)), None)
    given = read_options(DODGE_BOXES, entered)
    if attack and not given:
        raise Refusal("dodged_too_many", hits=attack.hits)
    return attack and actions.Defend(unit=attack.target.id, attack=attack.id, **given)


def shift(entered: Entered, layout: Layout) -> actions.Action:
    return actions.ShiftPower(unit=layout.picks.units[0], **{"to": ""} | read_options(SHIFT_BOXES, entered))


def divert(entered: Entered, layout: Layout) -> actions.Action:
    given = read_options(DIVERT_BOXES, entered)
    if not given.get("divert"):
        raise Refusal("bad_measure", what="power", typed=entered["divert"])
    given["repeat"] = given.get("repeat") or None  # a no must not cancel a standing order
    return actions.Recharge(unit=layout.picks.units[0], **given)
