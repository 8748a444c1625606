"""This module splits a text into lines, and joins again those that a printed page has wrapped."""

import re

from bot.rules.values import limits
from bot.rules.values.names import folded
from bot.scenes.keys import FIGURES, LISTS, LOOSELY_USED, WEAPON_FIGURES, begins_with_a_number, masked, outside_quotes
from bot.scenes.lines import Line, kind_of, looks_like_a_title, typed_lines, words_of_prose
from bot.scenes.when_lines import is_an_effect

_ENDS_IN_A_KEY = re.compile(r"\b(?:Acc|Range|RoF|Shots|Rcl|Reach|Max|Bulk|ST|1/2D)$")
_BROKEN_WORD = re.compile(r"[a-z]{2}(?<!\bpi)-$")
_MOST_WRAPPED = 60  # lines that are joined to one


def lines_of(text: str) -> list[Line]:
    limits.SCENE_TEXT.check(len(text.rstrip()))
    lines: list[Line] = []
    for new in typed_lines(text):
        last = lines[-1] if lines and not new.opens_a_paragraph else None
        if new.kind == "zone" and not new.stands_alone:  # a note may have come between
            _join(next(line for line in reversed(lines) if line.kind == "zone"), new)
        elif last and not new.stands_alone and new.number - last.number <= _MOST_WRAPPED and _continues(last, new):
            _join(last, new)
        else:
            lines.append(new)
    return lines


def _join(last: Line, new: Line) -> None:
    is_another_item = last.kind == "zone" or _is_another_effect(last, new) or _is_another_layer(last, new)
    if _breaks_a_word(last, new):
        start = last.text[:-1]
    elif is_another_item and not _ends_in_a_mark(last):
        start = f"{last.text}; "
    elif last.kind == "supply" and last.is_a_column and not last.is_left_hanging:
        start = f"{last.text}; "  # since a comma could be followed by a spare shield's own figures
    else:
        start = f"{last.text}, " if last.is_a_column and not last.is_left_hanging else f"{last.text} "
    last.is_a_column |= last.text.endswith(":") and _takes_a_list(last)
    last.text = start + new.text
    last.last_part = new.text
    if last.kind == "prose":
        last.kind = kind_of(last.text, opens_a_paragraph=last.opens_a_paragraph)


def _ends_in_a_mark(line: Line) -> bool:
    return line.text.endswith((":", ";")) or (line.kind == "zone" and line.is_left_hanging)


def _breaks_a_word(last: Line, new: Line) -> bool:
    return bool(_BROKEN_WORD.search(last.text[-4:])) and new.text[0].islower()


def _is_another_effect(last: Line, new: Line) -> bool:
    """Say whether the line is one more of a `When` line's effects, as in a list with bullets."""
    is_in_mid_sentence = last.is_cut_off and new.text[0].islower() and not new.text.startswith(("say", "reveal"))
    return last.kind == "when" and new.kind in {"prose", "note"} and is_an_effect(new.text) and not is_in_mid_sentence


def _is_another_layer(last: Line, new: Line) -> bool:
    """Say whether the line goes on with a list of layers that has one to a line."""
    if last.kind != "figures" or last.entries[-1].key != "layers" or ":" in masked(new.text).partition(",")[0]:
        return False
    is_a_list = last.is_a_column or last.text.endswith((":", ";"))
    return FIGURES.is_of_layers(new.text) and (is_a_list or not looks_like_a_title(new.text))


def _takes_a_list(line: Line) -> bool:
    return line.kind in {"supply", "condition"} or (line.kind == "figures" and FIGURES.key_of(line.label) in LISTS)


def _continues(last: Line, new: Line) -> bool:
    """Whether a line is the rest of the one before it."""
    if last.kind == "zone":
        return False
    if _is_another_layer(last, new):
        return True
    if _is_another_effect(last, new) or (last.kind == "condition" and folded(new.label) in {"effect", "effects"}):
        return True
    if last.is_of_the_script:
        is_unfinished = last.text.endswith((":", ";")) or last.is_left_hanging
        return not new.has_a_known_label and (is_unfinished or (new.kind == "prose" and new.text[0].islower()))
    is_the_skill_of_a_name = last.kind == "prose" and re.match(r"\(\d+\):", new.text)
    if _open_brackets(last) > 0 > _open_brackets(new) or _breaks_a_word(last, new) or is_the_skill_of_a_name:
        return True
    if last.kind == "party" or new.has_a_known_label:
        return False
    if last.kind == "figures":
        return _continues_figures(last, new)
    if last.kind == "attack" and _continues_an_attack(last, new):
        return True
    if not last.is_cut_off or (last.kind == "prose" and looks_like_a_title(last.text)):
        return last.kind != "prose" and _continues_words(last, new)
    if _reads_as_prose(new):
        return True
    return last.is_left_hanging if last.kind == "prose" else _continues_words(last, new)


def _open_brackets(line: Line) -> int:
    text = outside_quotes(line.text)
    return text.count("(") - text.count(")")


def _reads_as_prose(line: Line) -> bool:
    """Whether the line has the lower-case words of a sentence, though it may begin with a key: `DR 5 is usual`."""
    if line.kind == "prose":
        return line.text[0].islower()
    if line.kind != "figures" or ":" in masked(line.text) or ";" in line.text:
        return False
    return words_of_prose(line.text) >= 2


def _continues_figures(last: Line, new: Line) -> bool:
    entry = last.entries[-1]
    if entry.key and not entry.value:  # a table that was copied a cell to a line
        return new.kind in {"prose", "note"} or begins_with_a_number(new.text)
    is_an_aside = new.text.startswith(("(", "[")) and entry.value[-1:].isdecimal()
    if is_an_aside or last.text.endswith("Basic"):
        return True
    if entry.key == "systems" and folded(new.text).startswith("thrust "):
        return last.is_a_column or last.is_left_hanging
    if new.kind == "attack" or (new.kind != "prose" and not begins_with_a_number(new.text)):
        return False
    has_words = entry.key in LISTS - {"title"} or (entry.key in {"armor", *LOOSELY_USED} and last.is_cut_off)
    runs_on = has_words and not (last.is_finished or new.text[0].isupper() or looks_like_a_title(new.text))
    return last.is_left_hanging or last.is_a_column or runs_on


def _continues_an_attack(last: Line, new: Line) -> bool:
    """Whether the line gives more of the attack's figures, as `Reach C, 1.` does."""
    first = WEAPON_FIGURES.entries(new.text)[0]
    if new.kind == "attack" and not first.key:
        return False
    is_in_mid_sentence = not last.is_finished and (new.text[0] == "(" or begins_with_a_number(new.text))
    if is_in_mid_sentence or _ENDS_IN_A_KEY.search(last.text[-12:]):
        return True
    is_a_units_too = first.key in {"name", "power", "st", "parry"} or (first.key == "damage" and ":" not in last.label)
    has_a_figure = first.has_a_colon or bool(re.match(r"[-+\dCT]", first.value))
    return bool(first.key and has_a_figure and not is_a_units_too) or new.text.startswith("Ranged")


def _continues_words(last: Line, new: Line) -> bool:
    """Whether a line goes on with a note, a list or an attack's description, even if it begins with a key."""
    is_in_a_note = last.kind in {"traits", "note"}
    if new.kind in {"attack", "figures"} and not is_in_a_note:
        return False
    if last.text.endswith(":") or last.is_left_hanging:
        return new.kind != "attack" or not last.text.endswith((":", ";"))
    if new.kind == "figures":  # a wrapped sentence ends in punctuation, and a line of typed figures does not
        return last.is_cut_off and (new.text.endswith((".", ",", ";", "-")) or new.entries[0].key is None)
    if new.kind != "prose":
        return last.is_cut_off and new.text[0].islower() and new.kind == "note"
    if last.is_a_column:
        return True
    if looks_like_a_title(new.text):
        return last.is_cut_off and is_in_a_note
    return last.kind in {"note", "briefing"} or (last.kind in {"traits", "attack"} and not last.is_finished)
