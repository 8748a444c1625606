"""The card that answers a command."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.kit.card import Button, Card, Tone, button
from bot.cards.kit.text import counted, mention, some, upper_first
from bot.cards.narration.steps import asides, footer, narrate_step, struck_out, unit_that
from bot.cards.sheets import encounter, units
from bot.rules import events
from bot.rules.encounter.examples import EXAMPLES
from bot.rules.identity import Person
from bot.rules.secrecy.views import AttackView, EncounterView, EventView, People, Played, Posted, Rewound, StepView


def step_card(step: StepView, people: People) -> Card:
    told = narrate_step(step, people)
    lines = [*filter(None, [told.roll]), *told.lines]
    figures = [button("Figures", "figures", step.id)] * step.has_figures
    first = step.events[0]
    defense = defense_buttons(first.attack) if isinstance(first, events.Aimed) and first.attack else []
    if fate := struck_out(step):
        title, still_waiting = f"{upper_first(fate)}: ~~{told.headline}~~", defense * (step.state == "live")
        return Card(title, [told.roll] if told.roll else [], footer(step), Tone.QUIET, still_waiting)
    buttons = [button("Undo", "undo", step.id), button("Status", "status"), *figures]
    pictures = []
    for event in step.events:
        if isinstance(event, events.Shifted):
            pictures = units.diagram(event.after)
        elif isinstance(event, events.Struck) and event.can_shift:
            buttons.append(button("Shift power", "shift", step.id))
    if defense:
        buttons = [*defense, *buttons[:1], *figures]
    return Card(told.headline, lines, footer(step), told.tone, buttons, pictures)


def cards_again(outdated: Iterable[Posted], people: People) -> list[tuple[int, Card]]:
    withdrawn = Card("This card is withdrawn", tone=Tone.QUIET)
    return [(message, step_card(view, people) if view else withdrawn) for message, view in outdated]


def defense_buttons(attack: int) -> list[Button]:
    return [
        button("Dodge", "dodge", attack, style="primary"),
        button("Take hits", "take", attack),
        button("Enter number dodged", "dodged", attack),
    ]


def attack_card(attack: AttackView, others: int) -> Card:
    footer = f"{others} more to answer after this one" if others else ""
    return Card(encounter.attack_line(attack), (), footer, Tone.WORN, defense_buttons(attack.id))


def commands_to_try(title: str | None, step: StepView) -> tuple[str, ...]:
    """Narration by what the fight holds, so that an example which had to be confirmed first gets them too."""
    names = [view.ref.name for view in step.units.values()]
    for example in EXAMPLES.values():
        if (example.title, [unit.name for unit in example.units]) == (title, names):
            return example.commands
    return ()


def played_card(played: Played, step: StepView, *, public: bool) -> Card:
    """A step's card, with what the table should do next and who is to do it."""
    card, first = step_card(step, played.people), step.events[0]
    if played.new_gm:
        card = card.plus(f"{mention(played.new_gm, played.people)} is this channel's GM.")
    if isinstance(first, events.Opened) and (commands := commands_to_try(first.title, step)):
        card = card.plus("", "**Try next**", *(f"`{command}`" for command in commands))
    if played.table is None:
        return card
    card, called = _calling_on(card, first, played.table, played.people)
    return replace(card, pings=[played.people[person] for person in called]) if public else card


def _calling_on(card: Card, event: EventView, table: EncounterView, people: People) -> tuple[Card, list[Person]]:
    unanswered, waiting = encounter.unanswered(table), encounter.waiting_on(table, people)
    match event:
        case events.TurnBegan():
            undo, _status, *figures = card.buttons
            buttons = [*encounter.turn_buttons(table), undo, *figures]
            return replace(card.plus(*unanswered, *waiting), buttons=buttons), table.awaited
        case events.Finished() if table.awaited:
            return card.plus(*waiting), []
        case events.Finished():
            buttons = [button("Next round", "next", table.header.turn, style="primary"), *card.buttons]
            return replace(
                card.plus(*unanswered), title="Everyone has acted", tone=Tone.GOOD, buttons=buttons
            ), table.gms
        case events.Aimed() if event.attack:
            for attack in table.attacks:
                if attack.id == event.attack:
                    return card, attack.defenders
            return card.plus("It is unseen, so nobody is pinged. Its crew can answer from `/status private:true`."), []
    return card, []


def rewound_card(rewound: Rewound, people: People) -> Card:
    verb = "Undone" if rewound.undone else "Redone"
    told = [(step, narrate_step(step, people)) for step in rewound.steps]
    lines = some([f"Step {step.id}: {words.headline}" for step, words in told], 15)
    if rewound.changes:
        now = rewound.changes.units.values()
        back = {view.ref.name for view in now}  # the last fight's unit may have had a namesake in the next
        gone = [
            event for event in rewound.changes.events if (left := unit_that("left", event)) and left.name not in back
        ]
        lines += [
            "",
            "**Now**",
            *some([units.in_brief(view) for view in now], 10),
            *asides(gone, rewound.changes, people),
        ]
    redo = [button("Redo", "redo", rewound.steps[-1].id)] if rewound.undone and rewound.steps else []
    title = f"{verb}: {counted(len(told), 'step')}" if told else verb
    return Card(title, lines, tone=Tone.QUIET, buttons=[*redo, button("Status", "status")])
