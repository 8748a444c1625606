"""The card that answers an undo or a redo."""

from bot.cards.kit.card import Card, Tone, button
from bot.cards.kit.text import counted, name, some
from bot.cards.narration.event_words import hits_to_answer
from bot.cards.narration.steps import asides, narrate_step
from bot.cards.play.results import cards_again
from bot.cards.sheets import debts, overview, units
from bot.rules import events
from bot.rules.secrecy.views import People, Posted, Redo, Rewound, StepView


def _how_things_stand(changes: StepView, people: People) -> list[str]:
    now = changes.units.values()
    back = {view.ref.name for view in now}  # the last fight's unit may have had a namesake in the next
    gone = [each for each in changes.exchanges if each.has("left") and each.target and each.target.name not in back]
    corrected = [event for event in changes.events_of(events.Corrected) if event.hits_waiting is not None]
    to_answer = [f"{name(event.unit)}: {hits_to_answer(event)}" for event in corrected]
    briefs = some([units.in_brief(view) for view in now], 10)
    return ["**Now**", *briefs, *some(to_answer, 10), *asides(gone, changes, people)]


def _card(redo: Redo | None, steps: list[str], changes: StepView | None, people: People) -> Card:
    verb = "Undone" if redo else "Redone"
    lines = some(steps, 15)
    if changes:
        lines += ["", *_how_things_stand(changes, people)]
    buttons = [*([button("Redo", "redo", *redo)] if redo else []), button("Status", "status")]
    return Card(f"{verb}: {counted(len(steps), 'step')}" if steps else verb, lines, tone=Tone.QUIET, buttons=buttons)


def rewound_cards(rewound: Rewound, room: int) -> tuple[Card | None, Card | None, list[tuple[int, Card]]]:
    """The channel's card, the caller's if some steps are hidden from the channel, and edits to the steps' own cards."""
    redo, steps, changes, corrected, people, table, called, orders_shown, is_quiet = rewound
    public: list[str] = []
    private: list[str] = []
    edits: dict[int, Card] = {}
    for step in steps:
        for lines, view in ((public, step.public), (private, step.private)):
            if view:
                lines.append(f"Step {view.id}: {narrate_step(view, people).headline}")
        if step.message:
            edits |= cards_again([Posted(step.message, step.public)], people, room)
    edits |= cards_again(corrected, people, room)
    if is_quiet:
        return None, _card(redo, private, changes.private, people), list(edits.items())
    for_the_channel = _card(redo, public, changes.public, people) if public else None
    if table and for_the_channel:
        for_the_channel = overview.with_call(for_the_channel, table, people, called)
        for_the_channel = for_the_channel.plus(*debts.orders_shown(orders_shown))
    elif table:
        for_the_channel = overview.call_card(table, people, called)
    for_the_caller = _card(redo, private, changes.private, people) if not public or len(public) < len(private) else None
    return for_the_channel, for_the_caller, list(edits.items())
