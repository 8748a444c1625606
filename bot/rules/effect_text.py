"""These functions read a list of effects as people type it, such as `to hit -3, no recharge`."""

import re
from contextlib import suppress
from typing import Any

from bot.rules.gurps.damage import WORD, Damage
from bot.rules.gurps.damage_notation import TYPES, read_damage
from bot.rules.thrust.salvo import names_a_weapon, read_salvo, write_salvo
from bot.rules.values import limits
from bot.rules.values.effects import NO_EFFECTS, Effects
from bot.rules.values.figures import read_figure
from bot.rules.values.names import PLAIN, folded, tidy, unpunctuated
from bot.rules.values.refusal import Refusal
from bot.rules.values.status import READY_MADE, RULED

EXAMPLES = (
    "to hit -3", "to be hit -2", "dodge +1", "dr +5", "screen +1", "each turn 1d burn", "no recharge", "screens down",
    "blocks fire",
)  # fmt: skip

_WITH_A_FIGURE = {
    "to_be_hit": r"to[ -]be[ -]hit",
    "to_hit": r"to[ -]hit|attacks?",
    "dodge": r"dodge|defen[cs]es?",
    "dr": r"dr|armou?r",
    "screen": r"screens?(?: levels?)?",
}
_WITH_NO_FIGURE = {
    "no_recharge": r"no[ -]recharg(?:e|es|ing)",
    "screens_down": r"(?:screen|shield)s?[ -]down",
    "blocks_fire": r"blocks?[ -](?:(?:the )?line of )?(?:fire|sight)",
}
_FIGURE = r"(?P<sign>[-+]?) ?(?P<figure>\d+)"
_EACH_TURN = r"(?:each|every|per) (?:turn|round)"
_BEGINS_AN_EFFECT = "|".join([*_WITH_A_FIGURE.values(), *_WITH_NO_FIGURE.values(), _EACH_TURN, r"[-+] ?\d"])
_BETWEEN = re.compile(rf" ?[,;\uff0c] ?(?:and )?|(?: and| &|\.) (?={_BEGINS_AN_EFFECT})")
# In a condition's name, only these are taken for effects. So `heals 2 each turn` and `Smoke screen 2` are plain tags.
_PLAINLY_AN_EFFECT = re.compile(
    rf"[-+] ?\d.*(?:hit|dodge|dr|screen)|(?:hit|dodge|dr|screen).*[-+] ?\d|{'|'.join(_WITH_NO_FIGURE.values())}"
    rf"|\d.* (?:{'|'.join(filter(str.isalpha, TYPES))})"
)
_COVER_WITH_A_FIGURE = re.compile(r"(?P<name>.*\bcover):? ?\(?(?P<figure>- ?[1-9]\d?)\)?\.?", re.IGNORECASE)
_BONUS_BY_DEFAULT = {"dr", "screen"}  # for the others, a figure with no sign could as well mean a penalty


def read_effects(typed: str) -> Effects:
    """Read a whole list, or `none` for an empty one. Effects of one kind add up."""
    limits.EFFECTS_TEXT.check(len(typed))
    text = folded(typed).strip(" `\"'.!")
    if text in {"none", "0"}:
        return NO_EFFECTS
    given: dict[str, Any] = {}
    for piece in _pieces(text) or [text]:
        kind, value = _read_effect(piece)
        given[kind] = value if value is True or kind not in given else given[kind] + value
    effects = Effects(**given)
    check_effects(effects)
    if not effects:
        raise Refusal("effects_come_to_nothing", typed=typed)
    return effects


def is_a_list_of_effects(typed: str) -> bool:
    with suppress(Refusal):
        return bool(read_effects(typed))
    return False


def _pieces(text: str) -> list[str]:
    """Split a list at its commas, except for those between the guns of a salvo."""
    pieces: list[str] = []
    for piece in filter(None, _BETWEEN.split(text)):
        if pieces and re.match(_EACH_TURN, pieces[-1]) and names_a_weapon(piece) and not re.search(_EACH_TURN, piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return pieces


def _read_effect(piece: str) -> tuple[str, int | bool | tuple[str]]:
    for kind, words in _WITH_NO_FIGURE.items():
        if re.fullmatch(words, piece):
            return kind, True
    for kind, words in _WITH_A_FIGURE.items():
        forms = (rf"(?:{words}):? ?(?:at )?{_FIGURE}", rf"{_FIGURE} (?:to )?(?:{words})")
        if found := next(filter(None, (re.fullmatch(form, piece) for form in forms)), None):
            if not (found["sign"] or kind in _BONUS_BY_DEFAULT):
                raise Refusal("effect_needs_a_sign", effect=kind.replace("_", " "), figure=found["figure"])
            return kind, read_figure(found["figure"]) * (-1 if found["sign"] == "-" else 1)
    if found := re.fullmatch(rf"{_EACH_TURN}:? (.+)|(.+?) (?:{_EACH_TURN}|a turn|a round)", piece):
        damage = found[1] or found[2]
        if names_a_weapon(damage):
            return "each_turn", (write_salvo(read_salvo(damage)),)
        read = read_damage(damage)
        if all(map(_has_only_an_own_word, read.parts)):
            return "each_turn", (str(read),)
    if piece in READY_MADE:
        return _read_effect(str(READY_MADE[piece]))
    raise Refusal("unknown_effect", typed=piece)


def _has_only_an_own_word(damage: Damage) -> bool:
    """Say whether the damage ends in at most one word of a table's own, which could not be meant as something else."""
    trailing = " ".join(damage.not_applied)
    is_an_effect = trailing in {*READY_MADE, *RULED, "unseen", "hidden"} or re.fullmatch(_BEGINS_AN_EFFECT, trailing)
    return not trailing or bool(damage.type and WORD.fullmatch(trailing) and not is_an_effect)


def check_effects(effects: Effects) -> None:
    """Hold a list to the limits, whether it was typed or comes from a file."""
    limits.EFFECTS_TEXT.check(len(str(effects)))
    for figure in (effects.to_hit, effects.to_be_hit, effects.dodge, effects.dr, effects.screen):
        limits.FIGURE.check(figure)
    for damage in effects.each_turn:
        limits.EACH_TURN.check(len(read_salvo(damage)) if names_a_weapon(damage) else read_damage(damage).all_dice)


def effects_in_a_name(typed: str) -> tuple[str, Effects]:
    """Divide a condition such as `nebula -3 to hit` into its name and its effects. Most have no effects."""
    text = tidy(typed[: limits.NAME.most + limits.EFFECTS_TEXT.most])
    if cover := _COVER_WITH_A_FIGURE.fullmatch(text.translate(PLAIN)):
        return text[: cover.end("name")], read_effects(f"to be hit {cover['figure']}")
    for word in re.finditer(r"(?<![^ (])[^ (]", text.translate(PLAIN)):
        name, rest = text[: word.start()].rstrip(" (:,"), text[word.start() :]
        with suppress(Refusal):
            effects = read_effects(rest.removesuffix(")") if "(" in text[: word.start()] else rest)
            if effects and all(map(_PLAINLY_AN_EFFECT.search, _pieces(folded(rest)))):
                return name.removesuffix(" -") or unpunctuated(text), effects
    return typed, NO_EFFECTS
