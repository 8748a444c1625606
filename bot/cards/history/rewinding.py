"""The card that answers an undo or a redo."""

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import button
from bot.cards.kit.text import counted, some
from bot.cards.narration.steps import asides, narrate_step
from bot.cards.sheets import units
from bot.rules.secrecy.views import People, Rewound, StepView


def _how_things_stand(changes: StepView, people: People) -> list[str]:
    now = changes.units.values()
    back = {view.ref.name for view in now}  # the last fight's unit may have had a namesake in the next
    gone = [each for each in changes.exchanges if each.has("left") and each.target and each.target.name not in back]
    return ["**Now**", *some([units.in_brief(view) for view in now], 10), *asides(gone, changes, people)]


def rewound_card(rewound: Rewound, people: People) -> Card:
    verb, steps = "Undone" if rewound.undone else "Redone", rewound.steps
    lines = some([f"Step {step.id}: {narrate_step(step, people).headline}" for step in steps], 15)
    if rewound.changes:
        lines += ["", *_how_things_stand(rewound.changes, people)]
    redo = [button("Redo", "redo", steps[-1].id)] if rewound.undone and steps else []
    title = f"{verb}: {counted(len(steps), 'step')}" if steps else verb
    return Card(title, lines, tone=Tone.QUIET, buttons=[*redo, button("Status", "status")])
