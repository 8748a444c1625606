"""These functions put HT rolls, conditions and supplies into words."""

from bot.cards.kit.card import Tone
from bot.cards.kit.conditions import ended, roll_for
from bot.cards.kit.terms import rolled_against
from bot.cards.kit.text import counted, listed, name, plain, present, upper_first
from bot.cards.narration.narration import Narration
from bot.rules import events
from bot.rules.values.status import COVER, FINE, RULED

_ROLLS_SHOWN = 6
_ROLLS_IN_BRIEF = 3
_PRONE = "It is -2 to be hit at range and -3 to defend, and it crawls a yard a turn."


def outcome_of(event: events.HtRolled) -> str | None:
    """What the HT rolls did to the unit, or None if they left it no worse and no better."""
    was = event.before.status or FINE
    now = event.after.status or FINE
    if now.helpless and now.helpless != was.helpless:
        return now.helpless
    if was.has("stunned") and not now.has("stunned"):
        return "no longer stunned"
    gained = [condition for condition in now.ruled if not was.has(condition)]
    return listed(gained) if gained else None


def _no_change(event: events.HtRolled) -> str:
    last = event.rolls[-1]
    if not last.check.success:
        return "is still stunned"
    return "stays conscious" if last.reason == "consciousness" else "holds on"


def in_a_phrase(event: events.HtRolled) -> str:
    return f"{outcome_of(event) or _no_change(event).removeprefix('is ')} ({_rolls_in_brief(event)})"


def _rolls_in_brief(event: events.HtRolled) -> str:
    last = ", ".join(f"{roll.check.total} against {roll.check.skill}" for roll in event.rolls[-_ROLLS_IN_BRIEF:])
    return f"{len(event.rolls)} HT rolls, ending {last}" if len(event.rolls) > _ROLLS_IN_BRIEF else f"HT {last}"


def _working(roll: events.HtRoll) -> str:
    trait = f", with {roll.trait}" if roll.trait else ""
    return f"HT {roll_for(roll.reason, roll.modifier)}{trait}: {rolled_against(roll.check)}"


def ht_rolled(event: events.HtRolled) -> Narration:
    """A unit's HT rolls. Of a long run only the last are shown, since those decide it."""
    lines = [_working(roll) for roll in event.rolls]
    if len(lines) > _ROLLS_SHOWN:
        lines = [f"… {len(lines) - _ROLLS_SHOWN} earlier rolls", *lines[-_ROLLS_SHOWN:]]
    outcome = outcome_of(event)
    tone = Tone.GOOD
    if event.after.status and event.after.status.sits_out:
        tone = Tone.HURT if outcome else Tone.WORN
    headline = f"{name(event.unit)} {f'is {outcome}' if outcome else _no_change(event)}"
    return Narration(headline, (), tone, lines, remark=_rolls_in_brief(event))


def condition_set(event: events.ConditionSet) -> Narration:
    if event.removed and event.name == "prone":
        return Narration(f"{name(event.unit)} gets up", (), Tone.GOOD)
    if event.name == COVER and not event.rounds:
        headline = f"{name(event.unit)} {'leaves' if event.removed else 'takes'} cover"
    else:
        headline = f"{name(event.unit)}: {condition_in_words(event)}"
    return Narration(headline, what_it_does(event), Tone.GOOD if event.removed else Tone.WORN, headline_is_enough=True)


def what_it_does(event: events.ConditionSet) -> list[str]:
    """Give the line that says what a new condition does, unless it is one that injury brings."""
    if event.removed or event.name in RULED:
        return present(event.name == "prone" and not event.removed and _PRONE)
    if not event.effects:
        return ["A tag, with no rule. `effect` gives it one."]
    return [upper_first(plain(event.effects)) + (", until it moves" if event.name == COVER else "")]


def condition_in_words(event: events.ConditionSet) -> str:
    if event.removed:
        return ended(event.name)
    return plain(event.name) + (f", for {counted(event.rounds, 'round')}" if event.rounds else "")


def used(event: events.Used, on: events.Restored | None = None, *lines: str) -> Narration:
    target = f" on {name(on.unit)}" if on and on.unit.id != event.unit.id else ""
    left = f"{event.supply.left} of {event.supply.count} left"
    return Narration(f"{name(event.unit)} uses {plain(event.supply.name)}{target}", [*lines, left], Tone.GOOD)
