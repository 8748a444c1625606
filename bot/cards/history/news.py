"""What others have done to unseen units."""

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.text import dotted, mention, quoted
from bot.cards.narration.steps import asides
from bot.rules.secrecy.views import People, StepView


def news_card(steps: list[StepView], people: People) -> Card:
    lines = []
    for step in steps:
        unseen = [each for each in step.exchanges if each.target and each.target.visibility == "unseen"]
        heading = dotted(f"**Step {step.id}**", step.author and mention(step.author, people))
        lines += [heading, *quoted(asides(unseen, step, people))]
    return Card("News of unseen units", lines, "Only you are shown this", Tone.WORN)
