"""The card that answers a command."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import Button, button
from bot.cards.kit.text import mention, upper_first
from bot.cards.narration.steps import as_corrected, footer, narrate_step, struck_out
from bot.cards.pictures.attachments import shield_diagram
from bot.cards.play.defense import defense_buttons
from bot.cards.sheets import encounter
from bot.rules import events
from bot.rules.encounter.examples import example_of
from bot.rules.identity import Person
from bot.rules.secrecy.views import EncounterView, People, Played, Posted, StepView


def step_card(step: StepView, people: People) -> Card:
    narration, answers = narrate_step(step, people), _answer_buttons(step.now or step)
    if fate := struck_out(step):
        title, rolls = f"{upper_first(fate)}: ~~{narration.headline}~~", narration.lines(lambda part: part.rolls)
        buttons = [*answers, *_figures_button(step)] if step.now else []
        return Card(title, as_corrected(step, people) or rolls, footer(step), Tone.QUIET, buttons)
    buttons = _buttons_after(answers, step) if answers else _usual_buttons(step)
    transfers = step.events_of(events.Shifted)
    pictures = shield_diagram(transfers[-1].after) if transfers else []
    return Card(narration.headline, narration.lines(), footer(step), narration.tone, buttons, pictures)


def _figures_button(step: StepView) -> list[Button]:
    return [button("Figures", "figures", step.id)] if step.has_figures else []


def _usual_buttons(step: StepView) -> list[Button]:
    buttons = [button("Undo", "undo", step.id), button("Status", "status"), *_figures_button(step)]
    if any(hit.can_shift for hit in step.events_of(events.Struck)):
        buttons.append(button("Shift power", "shift", step.id))
    return buttons


def _buttons_after(what_next: list[Button], step: StepView) -> list[Button]:
    """For a card that calls on someone, whose buttons come first."""
    return [*what_next, button("Undo", "undo", step.id), *_figures_button(step)]


def _waiting_attacks(step: StepView) -> list[int]:
    if any(exchange.has("dodged") for exchange in step.exchanges):  # an amendment tells an attack with its answer
        return []
    return [aimed.attack for aimed in step.events_of(events.Aimed) if aimed.attack]


def _answer_buttons(step: StepView) -> list[Button]:
    waiting = _waiting_attacks(step)
    if len(waiting) > 1:
        return [encounter.ANSWER_ATTACKS]
    return defense_buttons(waiting[0]) if waiting else []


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
            card = card.plus("", "**Try next**", *(f"`{command}`" for command in commands))
    if played.table is None:
        return card
    card, awaited = _calling_for_a_turn(card, step, played.table, played.people)
    card, defenders = _calling_for_answers(card, step, played.table)
    if played.handed_to:
        card = card.plus(*encounter.unanswered(played.table), *encounter.waiting_on(played.table, played.people))
    if step.events_of(events.Ended) and (unanswered := encounter.unanswered(played.table)):
        card = card.plus(*unanswered, "Those lapse, unless `/undo` brings the fight back.")
    called = dict.fromkeys([*awaited, *defenders, *played.handed_to])
    return replace(card, pings=[played.people[person] for person in called]) if public else card


def _calling_for_a_turn(card: Card, step: StepView, table: EncounterView, people: People) -> tuple[Card, list[Person]]:
    unanswered, waiting = encounter.unanswered(table), encounter.waiting_on(table, people)
    if step.events_of(events.TurnBegan):
        if unanswered:
            unanswered.append("A unit's screens wait for its answer, and then catch up.")
        buttons = _buttons_after(encounter.turn_buttons(table), step)
        return replace(card.plus(*unanswered, *waiting), buttons=buttons), table.awaited
    if not step.events_of(events.Finished):
        return card, []
    if table.awaited:
        return card.plus(*waiting), []
    buttons = [button("Next round", "next", table.header.turn, style="primary"), *card.buttons]
    return replace(card.plus(*unanswered), title="Everyone has acted", tone=Tone.GOOD, buttons=buttons), table.gms


def _calling_for_answers(card: Card, step: StepView, table: EncounterView) -> tuple[Card, list[Person]]:
    waiting = _waiting_attacks(step)
    known = [attack for attack in table.attacks if attack.id in waiting]
    if len(known) < len(waiting):
        card = card.plus("It is unseen, so nobody is pinged. Its crew can answer from `/status private:true`.")
    return card, [person for attack in known for person in attack.defenders]
