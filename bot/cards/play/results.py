"""The card that answers a command."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.kit.card import MAP, PLAY, Attachment, Button, Card, Tone, button
from bot.cards.kit.text import mention, present, some, upper_first
from bot.cards.narration.steps import as_corrected, footer, is_a_volley, narrate_step, struck_out
from bot.cards.pictures.attachments import shield_diagram
from bot.cards.pictures.markers import Overlay
from bot.cards.sheets import debts, overview
from bot.cards.sheets.debts import defense_buttons, point_defence_buttons, roll_buttons, rolls_asked
from bot.cards.sheets.map_card import map_picture
from bot.rules.secrecy.views import EncounterView, People, Played, Posted, StepView
from bot.rules.state import events
from bot.rules.state.ready_fights import example_of

_OF_FIGHTING = ("aimed", "dodged", "struck", "fired", "blasted", "ht-rolled", "plotted", "revealed")
_AUTO_ROLL_HINT = "`/encounter settings auto-roll:gm` has the GMs' units answer at once, so that nobody waits."


def step_card(step: StepView, people: People) -> Card:
    narration, answers = narrate_step(step, people), _answer_buttons(step)
    if fate := struck_out(step):
        title, rolls = f"{upper_first(fate)}: ~~{narration.headline}~~", narration.lines(lambda part: part.rolls)
        buttons = [*roll_buttons(step.owing), *answers, *_more_buttons(step)] if step.now else []
        lines = [*(as_corrected(step, people) or rolls), *_endings(step, people)]
        return Card(title, lines, footer(step), Tone.QUIET, buttons)
    buttons = _buttons_after(answers, step) if answers else _usual_buttons(step)
    transfers = step.events_of(events.Shifted)
    pictures = shield_diagram(transfers[-1].after) if transfers else _its_map(step)
    lines = [*narration.lines(), *_endings(step, people)]
    if owing := step.owing:
        buttons = [*roll_buttons(owing), *buttons]
        lines += [] if step.events_of(events.TurnBegan) else rolls_asked(owing)  # a turn has it in each unit's line
    return Card(narration.headline, lines, footer(step), narration.tone, buttons, pictures)


def _its_map(step: StepView) -> list[Attachment]:
    """Of a move, or of a fight that opens on the map."""
    if not any(exchange.has("revealed", "opened") for exchange in step.exchanges):
        return []
    aimed_at = [event.at for event in step.events_of(events.OrdnanceLaunched) if event.fate != "not fired"]
    return map_picture(list(step.units.values()), Overlay(aimed_at=tuple(aimed_at)))


def working_card(step: StepView, people: People) -> Card:
    """With nothing cut short."""
    card, narration = step_card(step, people), narrate_step(step, people, most=None)
    if struck_out(step) or not is_a_volley(step):
        return card
    return Card(card.title, [*narration.lines(), *_endings(step, people)], card.footer, card.tone)


def _endings(step: StepView, people: People) -> list[str]:
    """How the attacks that it left waiting ended."""
    told = [f"**Then** {narrate_step(each.now or each, people).headline} (step {each.id})" for each in step.endings]
    return some(told, 5, "more answers") or present(step.answered and "**Then** it ceased to wait")


def _more_buttons(step: StepView) -> list[Button]:
    figures = [button("Figures", "figures", step.id)] if step.has_figures else []
    return [button("Working", "working", step.id), *figures] if is_a_volley(step) else figures


def _usual_buttons(step: StepView) -> list[Button]:
    is_fighting = any(exchange.has(*_OF_FIGHTING) for exchange in step.exchanges)
    buttons = [PLAY] if is_fighting else []
    buttons += [button("Undo", "undo", step.id), button("Status", "status"), *_more_buttons(step)]
    if any(hit.can_shift for hit in step.events_of(events.Struck)):
        buttons.append(button("Shift power", "shift", step.id))
    return buttons


def _buttons_after(what_next: list[Button], step: StepView) -> list[Button]:
    """For a card that calls on someone, whose buttons come first."""
    return [*what_next, button("Undo", "undo", step.id), *_more_buttons(step)]


def _answer_buttons(step: StepView) -> list[Button]:
    if not (waiting := step.waiting):
        return []
    answers = defense_buttons if (step.now or step).events_of(events.Aimed) else point_defence_buttons
    return [*answers(step.id, waiting), PLAY]


def cards_again(outdated: Iterable[Posted], people: People) -> list[tuple[int, Card]]:
    withdrawn = Card("This card is withdrawn", tone=Tone.QUIET)
    return [(message, step_card(view, people) if view else withdrawn) for message, view in outdated]


def commands_to_try(title: str | None, step: StepView) -> tuple[str, ...]:
    """Known by what the fight holds, so that an example which had to be confirmed first gets them too."""
    example = example_of(title, [view.ref.name for view in step.units.values()])
    return example.commands if example else ()


def played_card(played: Played, step: StepView, *, public: bool) -> Card:
    """A step's card, with what the table should do next and who is to do it."""
    card = step_card(step, played.people)
    if played.new_gm:
        card = card.plus(f"{mention(played.new_gm, played.people)} is this channel's GM.")
    for opened in step.events_of(events.Opened):
        if commands := commands_to_try(opened.title, step):
            card = card.plus("", "**Try next** Press Play, or type:", *(f"`{command}`" for command in commands))
            card = _as_an_example(card, step)
    if played.table is None:
        return card
    if step.events_of(events.Placed):  # the table is the channel's view, which may lack the unit
        card = (
            replace(card, attachments=map_picture(played.table.units))
            if public
            else replace(card, buttons=[MAP, *card.buttons])
        )
    card = _saying_who_is_next(card, step, played, played.table)
    return card.pinging(played.people[person] for person in played.called) if public else replace(card, pings=())


def _as_an_example(card: Card, step: StepView) -> Card:
    if not any(view.position for view in step.units.values()):
        return replace(card, buttons=[PLAY, *card.buttons])
    plot = button("Plot moves", "plot-moves", step.id, style="primary")
    return replace(
        card.plus("Or press Plot moves, to fight it with sealed orders."), buttons=[PLAY, plot, *card.buttons]
    )


def _saying_who_is_next(card: Card, step: StepView, played: Played, table: EncounterView) -> Card:
    unanswered, waiting = debts.unanswered(table), debts.waiting_on(table, played.people)
    if step.events_of(events.Revealed):
        answer, turn = _answer_buttons(step)[:1], table.header.turn  # the console has the other answers
        buttons = [PLAY, *answer, button("Done", "done", turn), button("Next", "next", turn)]
        return replace(card.plus("", *overview.phase(table), *waiting), buttons=_buttons_after(buttons, step))
    if step.events_of(events.Plotted):
        return card.plus(*waiting)
    if step.events_of(events.TurnBegan):
        if any(attack.ordnance is None for attack in table.attacks):
            unanswered.append("A unit's screens wait for its answer, and then catch up.")
        if any(attack.ordnance is not None for attack in table.attacks):
            unanswered.append("A ship's guns are ready again once it has answered.")
        unrolled = (
            []
            if {roll.unit.id for roll in table.rolls} <= {event.unit.id for event in step.owing}
            else debts.unrolled(table)
        )
        return replace(
            card.plus(*overview.phase(table), *unanswered, *unrolled, *waiting),
            buttons=_buttons_after(overview.turn_buttons(table), step),
        )
    if step.events_of(events.Finished):
        if table.awaited:
            return card.plus(*waiting)
        buttons = [
            button("Move" if table.header.takes_orders else "Next round", "next", table.header.turn, style="primary"),
            *card.buttons,
        ]
        return replace(card.plus(*unanswered), title="Everyone has acted", tone=Tone.GOOD, buttons=buttons)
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
        return overview.calling(card, table, played.people, played.called)
    return card.plus(*debts.deadline(table)) if step.events_of(events.Configured) else card
