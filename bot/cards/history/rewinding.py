"""The card that answers an undo or a redo."""

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import button
from bot.cards.kit.text import counted, name, some
from bot.cards.narration.bookkeeping import hits_to_answer
from bot.cards.narration.steps import asides, narrate_step
from bot.cards.sheets import units
from bot.rules import events
from bot.rules.secrecy.views import People, Rewound, StepView


def _how_things_stand(changes: StepView, people: People) -> list[str]:
    now = changes.units.values()
    back = {view.ref.name for view in now}  # the last fight's unit may have had a namesake in the next
    gone = [each for each in changes.exchanges if each.has("left") and each.target and each.target.name not in back]
    to_answer = [
        f"{name(event.unit)}: {hits}"
        for event in changes.events_of(events.Corrected)
        if (hits := hits_to_answer(event))
    ]
    briefs = some([units.in_brief(view) for view in now], 10)
    return ["**Now**", *briefs, *some(to_answer, 10), *asides(gone, changes, people)]


def rewound_card(rewound: Rewound, people: People) -> Card:
    verb, steps = "Undone" if rewound.redo else "Redone", rewound.steps
    lines = some([f"Step {step.id}: {narrate_step(step, people).headline}" for step in steps], 15)
    if rewound.changes:
        lines += ["", *_how_things_stand(rewound.changes, people)]
    redo = [button("Redo", "redo", *rewound.redo)] if rewound.redo else []
    title = f"{verb}: {counted(len(steps), 'step')}" if steps else verb
    return Card(title, lines, tone=Tone.QUIET, buttons=[*redo, button("Status", "status")])
