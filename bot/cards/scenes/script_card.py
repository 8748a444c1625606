"""The Script card is where a GM reads a fight's `When` lines in private, fires one by hand, or moves a clock."""

from bot.cards.kit.card import MOST_ENTRIES, Card, Menu, MenuEntry, Tone, component_id, shortened
from bot.cards.kit.text import plain, present
from bot.cards.narration.story import goals_and_clocks, yet_to_be_met
from bot.cards.refusals import reason
from bot.rules.choices.choice import stable_id
from bot.rules.secrecy.views import EncounterView
from bot.rules.state.script import unfired
from bot.rules.values.refusal import Refusal

_ROOM_FOR_LINES = 3_000  # characters


def _clock_entries(view: EncounterView) -> list[MenuEntry]:
    return [
        MenuEntry(f"{clock.name}: {way} to {filled}/{clock.size}", f"{stable_id(clock.name)}:{filled}")
        for clock in view.header.clocks
        for way, filled in (("on", clock.filled + 1), ("back", clock.filled - 1))
        if 0 <= filled <= clock.size
    ]


def script_card(view: EncounterView, refusal: Refusal | None = None) -> Card:
    header = view.header
    longest = _ROOM_FOR_LINES // max(1, len(header.when_lines))
    texts = (plain(shortened(line.text, longest)) for line in header.when_lines)
    unseen = [unit.ref for unit in view.units if unit.ref.visibility == "unseen"]
    lines = [
        *(f"✓ ~~{text}~~" if place in header.fired else f"- {text}" for place, text in enumerate(texts)),
        "",
        *yet_to_be_met(unseen, [unit.ref for unit in view.to_come]),
        *goals_and_clocks(header.goals, header.clocks),
        *present(refusal and f"⚠ {reason(refusal)}"),
    ]
    to_fire = [
        MenuEntry(line.text, f"{place}:{stable_id(line.text)}")
        for place, line in unfired(header.when_lines, header.fired)
    ]
    menus = [
        Menu(
            "Fire a line now", component_id("script-fire", header.number, start), to_fire[start : start + MOST_ENTRIES]
        )
        for start in range(0, len(to_fire), MOST_ENTRIES)
    ]
    if clocks := _clock_entries(view):
        menus.append(Menu("Move a clock", component_id("script-clock", header.number), clocks))
    return Card("The script", lines, "Only GMs are shown this", Tone.WORN if refusal else Tone.CALM, menus=menus)
