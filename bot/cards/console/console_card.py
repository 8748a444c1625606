"""The console's card: its lines, its picture, and the notice of what the last press did.

On a phone only the foot of the card is in view, so what bears on the next press comes last. Where a picture comes
between that and the buttons, the footer says it again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.console import helm, menus
from bot.cards.console.answers import attack_lines
from bot.cards.console.buttons import buttons_of
from bot.cards.console.fire import advice, again_line, compared_line, fire_lines, odds_in_brief
from bot.cards.console.lately import by_importance, lately_in_brief, lately_lines
from bot.cards.kit import conditions
from bot.cards.kit.card import MOST_ROWS, Attachment, Card, Tone
from bot.cards.kit.terms import with_their_effects
from bot.cards.kit.text import UNCHANGED, dotted, name, present, some, without_markup
from bot.cards.narration.steps import as_logged, narrate_step
from bot.cards.refusals import reason
from bot.cards.sheets import debts, overview, units
from bot.cards.tactics.intents import advice_in_words
from bot.rules.console.layout import Layout
from bot.rules.secrecy.views import OpenUnit, People, Played, Requested
from bot.rules.state.encounter import Header
from bot.rules.values.refusal import Refusal
from bot.table.console import Console, Stale

_LINES_LISTED = 6  # in a list of units


class Notice(NamedTuple):
    """What came of the last press."""

    headline: str = ""
    lines: Sequence[str] = ()
    is_a_refusal: bool = False


def result_notice(played: Played | Requested, *, is_posted: bool) -> Notice:
    """Tell the outcome of a press. Its working is included only if the channel gets no new card of it."""
    if isinstance(played, Requested):
        return Notice("✓ **Asked.** It happens once it is approved.")
    step = played.private or played.public
    assert step
    narration = narrate_step(step, played.people)
    is_on_the_console = step.has("plotted", "finished")
    return Notice(f"✓ **{narration.headline}**", () if is_posted or is_on_the_console else narration.lines())


def refusal_notice(refusal: Refusal) -> Notice:
    return Notice(f"⚠ **That did nothing.** {reason(refusal)}", is_a_refusal=True)


def stale_notice(stale: Stale, people: People) -> Notice:
    if stale.starts_the_move:
        return Notice(
            "⚠ **That did nothing, as it would now start the move.** Press again to go on.", is_a_refusal=True
        )
    since = [as_logged(narrate_step(step, people).headline, step) for step in stale.since]
    changes = [*since, *present(stale.turn_passed and "The turn has moved on")] or ["That is no longer on offer"]
    cause = "You had acted already" if stale.by_the_caller else "This console was out of date"
    return Notice(f"⚠ **{cause}, so that did nothing.**", [f"- {change}" for change in changes], is_a_refusal=True)


def parting_card(notice: Notice) -> Card:
    """Build the card that replaces a console once its last unit has left the fight."""
    return Card("You have left the field", present(notice.headline, *notice.lines), tone=Tone.QUIET)


def _title(console: Console) -> str:
    first, *others = console.layout.units
    return f"{name(first.ref)} and {len(others)} more" if others else name(first.ref)


def _unit_lines(console: Console) -> list[str]:
    views = console.layout.units
    if len(views) == 1 and isinstance(views[0], OpenUnit):
        return units.console_lines(views[0].unit)
    return some([units.in_brief(view) for view in views], _LINES_LISTED)


def _owed_lines(console: Console) -> list[str]:
    layout = console.layout
    owed = ((view.ref, view.unit.condition().status) for view in layout.owing if isinstance(view, OpenUnit))
    rolls = some([conditions.must_roll(unit, status) for unit, status in owed if status], _LINES_LISTED)
    return [*rolls, *(attack_lines(console) if layout.attacks else [])]


def _whose_turn(console: Console) -> list[str]:
    table = console.table
    picked = {view.ref.id for view in console.layout.units}
    turn = None if any(unit.id in picked for unit in table.up) else overview.turn_in_words(table)
    return [
        *([] if table.header.is_decided else overview.phase(table)),
        *present(turn and f"▶ {turn}"),
        *debts.deadline(table),
    ]


def _move_or_fire_lines(console: Console) -> list[str]:
    layout = console.layout
    if layout.picks.on_rare_deeds:
        return []
    if layout.helm and layout.surroundings:
        return helm.lines(console, layout.helm, layout.surroundings)
    if layout.picks.on_fine_aim:
        return fire_lines(console)
    return [*fire_lines(console), *compared_line(console), *again_line(console)]


def _other_units(layout: Layout, header: Header) -> list[str]:
    """The viewer's other units that ending the turn would leave without their go, or without their picked order."""
    others = ", ".join(some([name(unit) for unit in layout.yet_to_act], 3))
    unsealed = ", ".join(some([name(unit) for unit in layout.unsealed], 3))
    return present(
        others and f"{'Also without an order' if header.takes_orders else 'Also yet to act'}: {others}",
        unsealed and f"⚠ Picked, and not yet sealed: {unsealed}",
    )


def _who_is_awaited(console: Console) -> list[str]:
    """Whom the fight still waits for, once it no longer waits for the viewer to act."""
    table, person = console.table, console.stamp.person
    if table.header.is_decided:
        return overview.phase(table)
    if table.enemy_is_run_by is not None:
        return debts.waiting_on(table, console.people)
    if person in table.awaited and not console.layout.has_finished:
        return []
    others = [each for each in debts.waited_for(table) if each != person]
    has_said_done = person in table.header.done and not console.follows_a_step
    return present(
        has_said_done and "You have said Done.",
        others and not table.all_have_acted and f"Waiting on {debts.by_unit(others, table, console.people)}",
    )


def _advice(console: Console) -> list[str]:
    advice = console.layout.picks.advice
    return [f"➤ **{advice_in_words(advice, console.names)}**"] if advice else []


def _picture(console: Console, *, has_more_to_read: bool) -> list[Attachment]:
    """The console's picture, if one helps: the map, or off the map the unit's diagram, unless there is news to read."""
    layout = console.layout
    first, *others = layout.units
    is_on_another_page = layout.picks.on_fine_aim or layout.picks.on_rare_deeds
    if layout.has_debts or layout.has_finished or is_on_another_page:
        return []
    if layout.surroundings:
        return helm.picture(console, layout.surroundings)
    return units.picture(first.unit) if isinstance(first, OpenUnit) and not (others or has_more_to_read) else []


def _under_the_picture(console: Console, notice: Notice, news: str, still_to_come: list[str]) -> list[str]:
    """The footer's lines. They repeat in brief what the picture has pushed away from the buttons."""
    layout = console.layout
    if layout.helm and layout.surroundings:
        choice = helm.in_brief(layout.helm, layout.surroundings)
    else:
        choice = "\n".join(present(odds_in_brief(console), advice(console)))
    lines = [news, notice.headline, choice, *still_to_come]
    if notice.is_a_refusal:
        lines = [choice, notice.headline, *notice.lines]
    return [without_markup(line) for line in present(*lines)]


def console_card(console: Console, notice: Notice) -> Card:
    layout = console.layout
    owed = _owed_lines(console)
    noticed = present(notice.headline, *notice.lines)
    happenings = by_importance(console)
    still_to_come = [*_other_units(layout, console.table.header), *_who_is_awaited(console), *_advice(console)]
    its_menus = menus.menus_of(console)
    blocks = [
        [
            *_unit_lines(console),
            *present(layout.inside and f"In {with_their_effects(layout.inside)}"),
            *_whose_turn(console),
        ],
        [] if owed else helm.ranges(layout.surroundings),
        lately_lines(happenings, console),
        [] if notice.is_a_refusal else noticed,
        owed or [*_move_or_fire_lines(console), *still_to_come],
        noticed if notice.is_a_refusal else [],
    ]
    news = lately_in_brief(happenings, console)
    has_working = bool(notice.lines) and not notice.is_a_refusal
    picture = _picture(console, has_more_to_read=bool(news) or has_working)
    footer = _under_the_picture(console, notice, news, still_to_come) if picture else []
    return Card(
        dotted(_title(console), f"round {console.table.header.round}"),
        [line for block in blocks if block for line in (*block, "")][:-1],  # with a blank line between blocks
        "\n".join(present(*footer, notice.is_a_refusal and UNCHANGED)),
        Tone.WORN if owed or notice.is_a_refusal else Tone.CALM,
        buttons_of(console, rows=MOST_ROWS - len(its_menus)),
        picture,
        menus=its_menus,
    )
