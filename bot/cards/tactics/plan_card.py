"""The plan's card tells a GM in private what each of their units would do, and has the button that runs it."""

from bot.cards.kit.card import MOST_ENTRIES, Card, Menu, MenuEntry, Tone, button, component_id, paginate
from bot.cards.kit.text import NOT_YET, counted, dotted, listed, name, present, some
from bot.cards.tactics.intents import intent_in_words
from bot.rules.base_unit import Ref
from bot.table.enemy import Planned

CHANGED = "⚠ **The fight has changed, so nothing was run.** This is the plan as it now stands."

_UNITS_ON_A_PAGE = MOST_ENTRIES
_ROOM_FOR_NOTES = 400  # characters


def _lines(planned: Planned) -> dict[Ref, str]:
    """Give each unit's line, in the order in which they would act. Those that are played by hand come last."""
    plan = planned.plan
    lines = {
        turn.unit: f"**{name(turn.unit)}:** {'; '.join(intent_in_words(each, plan.names) for each in turn.intents)}"
        for turn in plan.turns
    }
    return lines | {unit: f"**{name(unit)}:** to be played by hand" for unit in plan.by_hand}


def _pages(lines: dict[Ref, str], room: int) -> list[list[Ref]]:
    """Split the units into pages whose lines fit one message, and whose names fit one menu."""
    pages: list[list[Ref]] = [[]]
    for unit in lines:
        longer = [*pages[-1], unit]
        if pages[-1] and (len(longer) > _UNITS_ON_A_PAGE or len(paginate(map(lines.__getitem__, longer), room)) > 1):
            pages.append([])
        pages[-1].append(unit)
    return pages


def plan_card(planned: Planned, room: int, page: int = 0, notice: str | None = None) -> Card:
    plan, lines = planned.plan, _lines(planned)
    pages = _pages(lines, room - _ROOM_FOR_NOTES)
    page %= len(pages)
    held_up = listed(some(list(map(name, plan.by_hand)), 3))
    how_it_ends = (
        f"Run leaves the turn open for {held_up}." if held_up else "Run plays all of this, and ends your turn."
    )
    entries = [
        MenuEntry(unit.name, str(unit.id), "Put back in the plan" if unit in plan.by_hand else None)
        for unit in pages[page]
    ]
    stamp = planned.turn, planned.label
    buttons = [button("Run", "plan-run", *stamp, plan.promise, style="primary")._replace(is_disabled=not plan.turns)]
    if len(pages) > 1:
        buttons += [
            button("Previous page", "plan-page", *stamp, page - 1),
            button("Next page", "plan-page", *stamp, page + 1),
        ]
    return Card(
        dotted("Orders" if plan.is_of_orders else "Plan", counted(len(plan.turns), "unit"), f"round {planned.round}"),
        [*(lines[unit] for unit in pages[page]), "", *present(how_it_ends, notice)],
        dotted(NOT_YET, len(pages) > 1 and f"page {page + 1} of {len(pages)}"),
        Tone.WORN if notice else Tone.CALM,
        [*buttons, button("Play by hand", "play")],
        menus=[
            Menu(
                "Take a unit out, to play it by hand", component_id("plan-by-hand", *stamp, page), entries, len(entries)
            )
        ],
    )
