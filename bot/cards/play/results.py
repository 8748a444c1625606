"""The card of a step that has been played: what happened, its buttons, and who is to act next."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.kit.card import MAP, PLAY, Attachment, Button, Card, Tone, button
from bot.cards.kit.text import mention, present, some, upper_first
from bot.cards.narration.steps import as_corrected, footer, is_a_volley, narrate_step, struck_out
from bot.cards.pictures.attachments import shield_diagram
from bot.cards.pictures.markers import Overlay
from bot.cards.sheets import debts, overview
from bot.cards.sheets.debts import roll_buttons, rolls_asked
from bot.cards.sheets.map_card import map_picture
from bot.rules import events
from bot.rules.secrecy.views import EncounterView, People, Played, Posted, StepView
from bot.rules.state.ready_fights import example_of

# A card with any of these events has a Play button.
_PLAYABLE_AFTER = ("aimed", "dodged", "struck", "fired", "blasted", "ht-rolled", "plotted", "revealed")
_AUTO_ROLL_HINT = "`/encounter settings auto-roll:gm` has the GMs' units answer at once, so that nobody waits."


def step_card(step: StepView, people: People) -> Card:
    narration = narrate_step(step, people)
    answers = debts.answer_buttons(step)
    if fate := struck_out(step):
        title = f"{upper_first(fate)}: ~~{narration.headline}~~"
        rolls = narration.lines(lambda part: part.rolls)
        buttons = [*roll_buttons(step.owing), *answers, *_more_buttons(step)] if step.now else []
        lines = [*(as_corrected(step, people) or rolls), *_endings(step, people)]
        return Card(title, lines, footer(step), Tone.QUIET, buttons)
    buttons = _buttons_after(answers, step) if answers else _usual_buttons(step)
    transfers = step.events_of(events.Shifted)
    pictures = shield_diagram(transfers[-1].after) if transfers else _map_of(step)
    lines = [*narration.lines(), *_endings(step, people)]
    if owing := step.owing:
        buttons = [*roll_buttons(owing), *buttons]
        if not step.events_of(events.TurnBegan):  # a turn's card says so in each unit's line
            lines += rolls_asked(owing)
    return Card(narration.headline, lines, footer(step), narration.tone, buttons, pictures)


def _map_of(step: StepView) -> list[Attachment]:
    """The picture of the map, if the step is a move or opens a fight."""
    if not any(exchange.has("revealed", "opened") for exchange in step.exchanges):
        return []
    aimed_at = [event.at for event in step.events_of(events.OrdnanceLaunched) if event.fate != "not fired"]
    return map_picture(list(step.units.values()), Overlay(aimed_at=tuple(aimed_at)))


def working_card(step: StepView, people: People) -> Card:
    """The step's card with all of its working, where a volley's usual card has only a line for each exchange."""
    card = step_card(step, people)
    if struck_out(step) or not is_a_volley(step):
        return card
    narration = narrate_step(step, people, most=None)
    return Card(card.title, [*narration.lines(), *_endings(step, people)], card.footer, card.tone)


def _endings(step: StepView, people: People) -> list[str]:
    """The lines that say how the attacks which the step left waiting have since ended."""
    lines = [f"**Then** {narrate_step(each.now or each, people).headline} (step {each.id})" for each in step.endings]
    return some(lines, 5, "more answers") or present(step.answered and "**Then** it ceased to wait")


def _more_buttons(step: StepView) -> list[Button]:
    figures = [button("Figures", "figures", step.id)] if step.has_figures else []
    return [button("Working", "working", step.id), *figures] if is_a_volley(step) else figures


def _usual_buttons(step: StepView) -> list[Button]:
    buttons = [PLAY] if any(exchange.has(*_PLAYABLE_AFTER) for exchange in step.exchanges) else []
    buttons += [button("Undo", "undo", step.id), button("Status", "status"), *_more_buttons(step)]
    if any(hit.can_shift for hit in step.events_of(events.Struck)):
        buttons.append(button("Shift power", "shift", step.id))
    return buttons


def _buttons_after(what_next: list[Button], step: StepView) -> list[Button]:
    """The buttons of a card that calls on someone: what they are to press, and then the usual ones."""
    return [*what_next, button("Undo", "undo", step.id), *_more_buttons(step)]


def cards_again(outdated: Iterable[Posted], people: People) -> list[tuple[int, Card]]:
    """A fresh card for each posted message that is out of date."""
    withdrawn = Card("This card is withdrawn", tone=Tone.QUIET)
    return [(message, step_card(view, people) if view else withdrawn) for message, view in outdated]


def played_card(played: Played, step: StepView, *, public: bool) -> Card:
    """A step's card, with what the table should do next and who is to do it."""
    card = step_card(step, played.people)
    if played.new_gm:
        card = card.plus(f"{mention(played.new_gm, played.people)} is this channel's GM.")
    for opened in step.events_of(events.Opened):
        card = _with_what_to_try(card, opened.title, step)
    if played.table is None:
        return card
    if step.events_of(events.Placed):  # the table is the channel's view, which may lack the unit
        card = replace(card, attachments=map_picture(played.table.units)) if public else card.with_first(MAP)
    card = _with_who_is_next(card, step, played, played.table)
    return card.pinging(played.people[person] for person in played.called) if public else replace(card, pings=())


def _with_what_to_try(card: Card, title: str | None, step: StepView) -> Card:
    """Add the commands to try next, if the fight is one of the examples.

    An example is recognised by its title and units, so this also works when a confirmation button starts it.
    """
    example = example_of(title, [view.ref.name for view in step.units.values()])
    if not (example and example.commands):
        return card
    card = card.plus("", "**Try next** Press Play, or type:", *(f"`{command}`" for command in example.commands))
    if not any(view.position for view in step.units.values()):
        return card.with_first(PLAY)
    plot = button("Plot moves", "plot-moves", step.id, style="primary")
    return card.plus("Or press Plot moves, to fight it with sealed orders.").with_first(PLAY, plot)


def _new_turn_lines(step: StepView, table: EncounterView) -> list[str]:
    """A new turn's notes on what the unanswered attacks hold up, and on the HT rolls that are still owed."""
    lines = []
    if any(attack.ordnance is None for attack in table.attacks):
        lines.append("A unit's screens wait for its answer, and then catch up.")
    if any(attack.ordnance is not None for attack in table.attacks):
        lines.append("A ship's guns are ready again once it has answered.")
    if {roll.unit.id for roll in table.rolls} - {event.unit.id for event in step.owing}:
        lines += debts.unrolled(table)
    return lines


def _with_who_is_next(card: Card, step: StepView, played: Played, table: EncounterView) -> Card:
    unanswered = debts.unanswered(table)
    waiting = debts.waiting_on(table, played.people)
    turn = table.header.turn
    if step.events_of(events.Revealed):
        answer = debts.answer_buttons(step)[:1]  # the console has the other answers
        buttons = [PLAY, *answer, button("Done", "done", turn), button("Next", "next", turn)]
        return replace(card.plus("", *overview.phase(table), *waiting), buttons=_buttons_after(buttons, step))
    if step.events_of(events.Plotted):
        return card.plus(*waiting)
    if step.events_of(events.TurnBegan):
        card = card.plus(*overview.phase(table), *unanswered, *_new_turn_lines(step, table), *waiting)
        return replace(card, buttons=_buttons_after(overview.turn_buttons(table), step))
    if step.events_of(events.Finished):
        if table.awaited:
            return card.plus(*waiting)
        go_on = button("Move" if table.header.takes_orders else "Next round", "next", turn, style="primary")
        return replace(card.plus(*unanswered).with_first(go_on), title="Everyone has acted", tone=Tone.GOOD)
    if step.events_of(events.Ended):
        return card.plus(*unanswered, "Those lapse, unless `/undo` brings the fight back.") if unanswered else card
    if attacks := step.waiting:
        is_unseen = not set(attacks) <= {attack.id for attack in table.attacks}
        unseen = is_unseen and "It is unseen, so nobody is pinged. Its crew can answer with `/play`."
        defenders = {person for attack in table.attacks if attack.id in attacks for person in attack.defenders}
        deadline = debts.deadline(table) if defenders.difference(table.gms) else []
        return card.plus(*present(unseen, played.first_wait_on_a_gm and _AUTO_ROLL_HINT), *deadline)
    if step.owing and not table.waits_for_a_gm and not step.events_of(events.TimedOut):
        return card
    if played.called or step.events_of(events.TimedOut):
        return overview.with_call(card, table, played.people, played.called)
    return card.plus(*debts.deadline(table)) if step.events_of(events.Configured) else card
