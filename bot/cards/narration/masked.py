"""What an outsider is told of an event on a masked unit."""

from bot.cards.kit import gauges
from bot.cards.kit.card import Tone
from bot.cards.kit.text import name, out_of_range, overridden, plain, present, upper_first
from bot.cards.kit.thrust import not_fired
from bot.cards.narration.narration import Narration
from bot.rules.secrecy.views import MaskedEvent

_VERBS = {
    "joined": "joins",
    "left": "leaves",
    "struck": "is hit",
    "fired": "is fired on",
    "dodged": "answers the attack",
    "shifted": "tries to shift power",
    "reinforced": "shifts power",
    "recharged": "recharges",
    "restored": "is restored",
    "repaired": "works on repairs",
    "switched": "switches its shields",
    "ticked": "changes with time",
    "caught-up": "catches up",
    "blasted": "is near the blast",
    "reloaded": "reloads",
    "used": "uses a supply",
    "intercepted": "answers the attack",
    "shot-down": "meets point defence",
    "launched": "works its hangars",
}


def narrate(event: MaskedEvent) -> Narration:
    state = gauges.in_words(event.words)
    headline = f"{name(event.unit)} {_VERBS.get(event.type, 'is changed')}"
    if event.type in {"ht-rolled", "condition"}:  # that there was a roll is not told
        return Narration(f"{name(event.unit)}: {state or 'no condition'}", (), Tone.QUIET)
    if state and event.type not in {"left", "dodged", "blasted", "reloaded", "used", "intercepted", "launched"}:
        headline += f": {state}"
    attack = present(event.by and f"By {name(event.by)}", event.damage and f"with {plain(event.damage)}")
    rolls = present(upper_first(" ".join(attack)), *overridden(event.overrides), *out_of_range(event.out_of_range))
    rolls += not_fired(event.held)
    return Narration(headline, (), Tone.QUIET, rolls)
