"""The encounter's card: in full, then compact, then in pages. No unit is ever dropped."""

from collections.abc import Callable, Sequence
from itertools import groupby

from bot.cards.kit import gauges
from bot.cards.kit.card import Card, Tone, length, paginate
from bot.cards.kit.components import Button, button, page_buttons
from bot.cards.kit.text import counted, dotted, name, plain, some
from bot.cards.sheets import units
from bot.cards.sheets.awaited import as_gms, by_unit
from bot.rules.identity import Person
from bot.rules.parsing import folded
from bot.rules.secrecy.views import AttackView, EncounterView, MaskedUnit, People, UnitView

ANSWER_ATTACKS = button("Answer attacks", "attacks", style="danger")

_FULL_LINES = 45  # beyond this, the full form is more than a glance on a phone
_NOBODY_UP = "Nobody is up until a GM presses Next"


def attack_line(attack: AttackView) -> str:
    source = f" from {name(attack.by)}" if attack.by else ""
    return f"{name(attack.target)} has {counted(attack.hits, 'hit')}{source} to answer{gauges.on_side(attack.facing)}"


def unanswered(view: EncounterView, most: int = 3) -> list[str]:
    return some([attack_line(attack) for attack in view.attacks], most, "more attacks")


def waiting_on(view: EncounterView, people: People) -> list[str]:
    if view.waits_for_a_gm and view.gms:
        return [f"Waiting on {as_gms(view, people)} for Next"]
    return [f"Waiting on {by_unit(view.awaited, view, people)}"] if view.awaited else []


def turn_buttons(view: EncounterView) -> list[Button]:
    turn = view.header.turn
    answer = [ANSWER_ATTACKS] if view.attacks else []
    return [
        button("Next", "next", turn, style="primary"),
        button("Done", "done", turn),
        button("Status", "status"),
        *answer,
    ]


def _by_side(view: EncounterView) -> list[tuple[str, list[UnitView]]]:
    """Turn order comes first, so there a side is headed afresh wherever it comes up."""

    def side_of(unit: UnitView) -> str:
        return folded(unit.side or "")

    sides = list(dict.fromkeys(map(side_of, view.units)))
    in_turns = view.header.order == "turns"
    ordered = view.units if in_turns else sorted(view.units, key=lambda unit: sides.index(side_of(unit)))
    groups = [list(group) for _, group in groupby(ordered, side_of)]
    return [(f"__{plain(group[0].side or 'No side')}__\n" if any(sides) else "", group) for group in groups]


def _blocks(view: EncounterView, form: Callable[[UnitView], str]) -> list[str]:
    """A side's heading travels with its first unit, so that a page never ends on one."""
    up = view.up.id if view.up else None
    blocks = []
    for heading, group in _by_side(view):
        first, *rest = (f"▶ {form(unit)}" if unit.ref.id == up else form(unit) for unit in group)
        blocks += [heading + first, *rest]
    return blocks


def _whose_turn(view: EncounterView) -> list[str]:
    if view.up:
        return [f"▶ {name(view.up)}'s turn"]
    return [_NOBODY_UP] if view.header.order == "turns" else []


def encounter_card(view: EncounterView, people: People, room: int, page: int = 0) -> Card:
    header = view.header
    top = [*_whose_turn(view), *waiting_on(view, people), *unanswered(view, most=1)] if header.live else []
    if top:
        top.append("")
    room = max(room // 4, room - length("\n".join(top)))

    pages = paginate(_blocks(view, units.in_full), room) if len(view.units) <= _FULL_LINES else []
    if len(pages) != 1 or "\n".join(pages[0]).count("\n") > _FULL_LINES:
        pages = paginate(_blocks(view, units.in_brief), room)
    page %= len(pages)

    buttons = turn_buttons(view) if header.live else []
    buttons += page_buttons("page", page, len(pages))
    masked = any(isinstance(unit, MaskedUnit) for unit in view.units)
    footer = dotted(
        "turn order" if header.order == "turns" else "free order",
        counted(len(view.units), "unit"),
        len(pages) > 1 and f"page {page + 1} of {len(pages)}",
        masked and "Status shows a crew its own figures",
    )
    title = dotted(plain(header.title or "Encounter"), f"round {header.round}", not header.live and "over")
    lines = [*top, *(pages[page] or ["No units yet. `/add` one."])]
    return Card(title, lines, footer, Tone.CALM if header.live else Tone.QUIET, buttons)


def _call(view: EncounterView, people: People, called: Sequence[Person], footer: str) -> Card:
    turn = f"{name(view.up)}'s turn" if view.up else f"Round {view.header.round}"
    lines = [f"Waiting on {by_unit(called, view, people)}", *unanswered(view)]
    pings = [people[person] for person in called]
    return Card(f"{turn} is waiting", lines, footer, Tone.WORN, turn_buttons(view), pings=pings)


def reminder_card(view: EncounterView, people: People) -> Card:
    defenders = [person for attack in view.attacks for person in attack.defenders]
    awaited = list(dict.fromkeys([*view.awaited, *defenders])) or view.gms
    return _call(view, people, awaited, "/encounter settings reminders:0 turns reminders off")


def handed_over_card(view: EncounterView, people: People, handed_to: Sequence[Person]) -> Card:
    return _call(view, people, handed_to, "Someone who was awaited has left")
