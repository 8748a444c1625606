"""What others have done to unseen units, and the HT rolls that hidden ones owe."""

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.text import dotted, mention, quoted
from bot.cards.narration.steps import asides
from bot.cards.play.defense import roll_buttons, rolls_asked
from bot.rules.secrecy.views import People, StepView
from bot.rules.state import events


def news_card(steps: list[StepView], people: People) -> Card:
    lines = []
    for step in steps:
        unseen = [each for each in step.exchanges if each.target and each.target.visibility == "unseen"]
        heading = dotted(f"**Step {step.id}**", step.author and mention(step.author, people))
        told = asides(unseen, step, people) if not step.owing else []
        lines += [heading, *quoted([*told, *rolls_asked(_hidden(step))])]
    owing = list({event.unit.id: event for step in steps for event in _hidden(step)}.values())
    title = "News of hidden units" if owing else "News of unseen units"
    return Card(title, lines, "Only you are shown this", Tone.WORN, roll_buttons(owing))


def _hidden(step: StepView) -> list[events.UnitEvent]:
    return [event for event in step.owing if event.unit.visibility != "open"]
