"""The cards that show a whole fight, and those that call on whoever it waits for."""

from collections.abc import Sequence
from itertools import groupby

from bot.cards.kit.card import MAP, PLAY, Button, Card, Tone, button, length, page_buttons, paginate
from bot.cards.kit.text import counted, dotted, plain, present, whose_turn
from bot.cards.narration.story import goals_and_clocks, result_line
from bot.cards.narration.zones import zones_in_brief
from bot.cards.sheets import units
from bot.cards.sheets.debts import (
    ANSWER_ATTACKS,
    ROLL_HT,
    WHO_IS_NEAR,
    by_unit,
    deadline,
    enemy_buttons,
    rolls_and_novas,
    unanswered,
    waited_for,
    waiting_on,
)
from bot.rules.base_unit import Person
from bot.rules.secrecy.views import EncounterView, MaskedUnit, People, UnitView
from bot.rules.state.encounter import TurnOrder
from bot.rules.values.names import folded, number_of, without_number

_TURN_ORDERS: dict[TurnOrder, str] = {
    "free": "free order",
    "turns": "turn order",
    "sides": "order by sides",
    "plotted": "plotted orders",
}

_FULL_LINES = 45  # beyond this, the full form is more than a glance on a phone
_NOBODY_UP = "Nobody is up until a GM presses Next"


def phase(view: EncounterView) -> list[str]:
    """Give the line that says who has won, or what it is time for in a duel's muster or under plotted orders."""
    if view.header.is_decided:
        return result_line(view.header.result)
    if view.header.is_mustering:
        return ["▶ **Bring in your fleets.** Press Play, and then Ready"]
    if not view.header.is_plotted:
        return []
    if view.header.moved:
        return ["▶ **Fire**, all at once, and then Done"]
    return [
        "▶ **Seal your orders.** The last starts the move"
        if view.has_a_map
        else "▶ Orders begin once `/place` has put a unit on the map"
    ]


def turn_in_words(view: EncounterView) -> str | None:
    return whose_turn(view.up[0], view.side_up) if view.up else None


def turn_and_phase(view: EncounterView) -> list[str]:
    """Give the lines that say whose turn it is and what it is time for."""
    turn = turn_in_words(view)
    return [*present(turn and f"▶ {turn}"), *phase(view)]


def ending_buttons(fight: int) -> list[Button]:
    return [button("End fight", "end-fight", fight, style="primary"), button("Play on", "play-on", fight)]


def closing_buttons(fight: int, *, was_a_duel: bool, has_loot: bool) -> list[Button]:
    """Give the buttons that are offered once a fight is over."""
    report = button("Battle report", "report", fight, 0)
    if was_a_duel:
        return [report]
    loot = [button("Loot", "loot", fight)] if has_loot else []
    return [button("Next scene", "scenes", style="primary"), *loot, report, button("Mend everyone", "mend", fight)]


def turn_buttons(view: EncounterView) -> list[Button]:
    header = view.header
    if header.is_decided:
        usual = [*ending_buttons(header.number), PLAY]
    elif header.is_mustering:
        usual = [PLAY]
    else:
        passing = [] if header.soloist else [button("Next", "next", header.turn)]
        usual = [*enemy_buttons(view), PLAY, *passing, button("Done", "done", header.turn)]
    usual.append(button("Status", "status"))
    optional = [(MAP, view.has_a_map), (ANSWER_ATTACKS, view.attacks), (ROLL_HT, view.rolls), (WHO_IS_NEAR, view.novas)]
    return usual + [each for each, is_wanted in optional if is_wanted]


def _by_side(view: EncounterView) -> list[tuple[str, list[UnitView]]]:
    """The units in groups, each with its side's heading. In turn order, a side is headed each time it comes up."""

    def side_of(unit: UnitView) -> str:
        return folded(unit.side or "")

    sides = list(dict.fromkeys(map(side_of, view.units)))
    ordered = view.units if view.header.in_turns else sorted(view.units, key=lambda unit: sides.index(side_of(unit)))
    groups = [list(group) for _, group in groupby(ordered, side_of)]
    return [(f"__{plain(group[0].side or 'No side')}__\n" if any(sides) else "", group) for group in groups]


def _with_their_likes(units_of_a_side: list[UnitView], *, in_turns: bool) -> list[list[UnitView]]:
    """The units, with those of one crew whose names differ only in a number together. Turn order is kept."""

    def likeness(unit: UnitView) -> object:
        is_numbered = number_of(unit.ref.name) is not None
        return (folded(without_number(unit.ref.name)), unit.ref.crew) if is_numbered else unit.ref.id

    if in_turns:
        return [list(alike) for _, alike in groupby(units_of_a_side, likeness)]
    together: dict[object, list[UnitView]] = {}
    for unit in units_of_a_side:
        together.setdefault(likeness(unit), []).append(unit)
    return list(together.values())


def _blocks(view: EncounterView, *, in_full: bool) -> list[str]:
    """A block of text for each unit, or in brief, for each set of like units that are in the same state.

    A side's heading is in its first block, so that no page ends on one.
    """
    up = {unit.id for unit in view.up}
    blocks = []
    for heading, side in _by_side(view):
        if in_full:
            texts = [(units.in_full(unit), [unit]) for unit in side]
        else:
            sets = _with_their_likes(side, in_turns=view.header.in_turns)
            texts = [(units.alike_in_brief(same), same) for alike in sets for same in units.by_state(alike)]
        first, *rest = (f"▶ {text}" if any(unit.ref.id in up for unit in told) else text for text, told in texts)
        blocks += [heading + first, *rest]
    return blocks


def _whose_turn(view: EncounterView) -> list[str]:
    if view.up:
        return [f"▶ {turn_in_words(view)}"]
    return [_NOBODY_UP] if view.header.in_turns and view.header.is_in_play else phase(view)


def _top_lines(view: EncounterView, people: People) -> list[str]:
    header = view.header
    if not header.live:
        return result_line(header.result)
    owed = [*waiting_on(view, people), *unanswered(view, most=1), *rolls_and_novas(view)]
    return [*goals_and_clocks(header.goals, header.clocks), *zones_in_brief(view.zones), *_whose_turn(view), *owed]


def _buttons(view: EncounterView) -> list[Button]:
    header = view.header
    if not header.live:
        return closing_buttons(header.number, was_a_duel=bool(header.duel), has_loot=view.has_loot)
    script = [button("Script", "script")] if view.is_a_gms and (header.when_lines or header.clocks) else []
    return [*turn_buttons(view), *script, *([button("Concede", "concede", header.number)] if header.duel else [])]


def live_card(view: EncounterView, people: People, room: int) -> Card:
    """Build the pinned card, which shows the fight in brief. Between fights it shows the party, if there is one."""
    if not view.header.live:
        party = [
            unit for unit in view.units if any(person in people and person not in view.gms for person in unit.ref.crew)
        ]
        view = view._replace(units=party if party and not view.header.duel else view.units)
    return encounter_card(view, people, room, in_brief=True)


def encounter_card(view: EncounterView, people: People, room: int, page: int = 0, *, in_brief: bool = False) -> Card:
    """The whole fight: in full if that fits, or else a line for each unit, in pages. No unit is ever dropped."""
    header = view.header
    top = _top_lines(view, people)
    if top:
        top.append("")
    room = max(room // 4, room - length("\n".join(top)))

    pages = paginate(_blocks(view, in_full=True), room) if len(view.units) <= _FULL_LINES and not in_brief else []
    if len(pages) != 1 or "\n".join(pages[0]).count("\n") > _FULL_LINES:
        pages = paginate(_blocks(view, in_full=False), room)
    page %= len(pages)

    buttons = [*_buttons(view), *page_buttons("page", page, len(pages))]
    masked = any(isinstance(unit, MaskedUnit) for unit in view.units)
    footer = dotted(
        _TURN_ORDERS[header.order] if header.live else "between fights",
        counted(len(view.units), "unit"),
        len(pages) > 1 and f"page {page + 1} of {len(pages)}",
        masked and "Status shows a crew its own figures",
    )
    when = f"round {header.round}" if header.live else dotted(f"round {header.rounds_fought}", "over")
    title = dotted(plain(header.title or "Encounter"), when)
    lines = [*top, *(pages[page] or present(not header.duel and "No units yet. `/add` one."))]
    return Card(title, lines, footer, Tone.CALM if header.live else Tone.QUIET, buttons)


def with_call(card: Card, view: EncounterView, people: People, called: Sequence[Person]) -> Card:
    """Add to a card who is now waited for, with their pings and the buttons that they need."""
    card = card.plus(*turn_and_phase(view), *unanswered(view), *rolls_and_novas(view), *waiting_on(view, people))
    for wanted, is_owed in ((ROLL_HT, view.rolls), (WHO_IS_NEAR, view.novas)):
        if is_owed and all(each.label != wanted.label for each in card.buttons):
            card = card.with_first(wanted)
    if view.header.is_decided:
        card = card.with_first(*(each for each in ending_buttons(view.header.number) if each not in card.buttons))
    elif (view.waits_for_a_gm or view.header.is_overdue) and view.enemy_is_run_by is None:
        card = card.with_first(button("Next", "next", view.header.turn, style="primary"))
    card = card.with_first(*(each for each in enemy_buttons(view) if each not in card.buttons))
    return card.pinging(people[person] for person in called)


def call_card(view: EncounterView, people: People, called: Sequence[Person], footer: str = "") -> Card:
    turn = turn_in_words(view) or f"Round {view.header.round}"
    waiting = f"Waiting on {by_unit(called, view, people)}"
    lines = [*phase(view), waiting, *unanswered(view), *rolls_and_novas(view), *deadline(view)]
    pings = [people[person] for person in called]
    return Card(f"{turn} is waiting", lines, footer, Tone.WORN, turn_buttons(view), pings=pings)


def reminder_card(view: EncounterView, people: People) -> Card:
    defenders = [person for attack in view.attacks for person in attack.defenders]
    rollers = [person for roll in view.rolls for person in roll.rollers]
    to_act = view.enemy_is_run_by or waited_for(view)
    awaited = list(dict.fromkeys([*to_act, *defenders, *rollers])) or view.referees
    return call_card(view, people, awaited, "/encounter settings reminders:0 turns reminders off")


def handed_over_card(view: EncounterView, people: People, handed_to: Sequence[Person]) -> Card:
    return call_card(view, people, handed_to, "Someone who was awaited has left")
