"""The cards that read out the log: its pages, the list of past fights, and the news of hidden units."""

from collections.abc import Sequence

from bot.cards.kit.card import Card, Tone, button
from bot.cards.kit.text import counted, dotted, mention, name, plain, present, quoted
from bot.cards.narration.narration import Narration
from bot.cards.narration.steps import as_corrected, as_logged, asides, narrate_step
from bot.cards.narration.story import result_in_words, yet_to_be_met
from bot.cards.sheets.debts import roll_buttons, rolls_asked
from bot.rules import events
from bot.rules.secrecy.views import LogPage, PastFight, People, StepView

FIGHTS_A_PAGE = 10


def _detail(part: Narration) -> Sequence[str]:
    """The lines that the log keeps of a part: its dice, even once it is undone, or else its first few lines."""
    if part.rolls:
        return present(*part.rolls, part.dice)
    return [] if part.headline_is_enough else part.lines[:4]


def _entry(step: StepView, people: People) -> str:
    narration = narrate_step(step, people, most=3)
    headline = as_logged(narration.headline, step)
    heading = dotted(f"**{step.id}** {headline}", step.author and mention(step.author, people))
    return "\n".join([heading, *quoted(as_corrected(step, people, _detail) or narration.lines(_detail))])


def log_card(page: LogPage, *, private: bool) -> Card:
    steps = page.steps[::-1]
    unit = page.unit.id if page.unit else 0
    buttons = [button("Older", "log", page.fight, unit, page.older)] if page.older else []
    if any(step.has_figures for step in steps) and not private:
        buttons.append(button("Figures", "log", page.fight, unit, steps[-1].id + 1))
    if private:
        buttons.append(button("Newest", "log", page.fight, unit, 0))
    rounds = sorted({steps[0].round, steps[-1].round}) if steps else []
    return Card(
        f"Log of {name(page.unit)}" if page.unit else "Log",
        [_entry(step, page.people) for step in steps] or ["Nothing to show."],
        dotted(f"fight {page.fight}", rounds and f"round {' to '.join(map(str, rounds))}"),
        buttons=buttons,
    )


def history_card(fights: list[PastFight]) -> Card:
    lines = [
        dotted(
            f"**{fight.number}** {plain(fight.title or 'Untitled')}",
            f"<t:{fight.began}:D>",
            counted(fight.rounds, "round"),
            counted(fight.steps, "step"),
            "going on" if fight.live else result_in_words(fight.result),
        )
        for fight in fights
    ]
    buttons = [button(f"Log {fight.number}", "log", fight.number, 0, 0) for fight in fights]
    if len(fights) == FIGHTS_A_PAGE and fights[-1].number > 1:
        buttons.append(button("Older", "history", fights[-1].number))
    return Card("Fights in this channel", lines, "/log fight:1 file:true writes one up", buttons=buttons)


def news_card(steps: list[StepView], people: People) -> Card:
    """The private card that tells a crew what was done to its unseen units, and which hidden ones owe HT rolls."""
    lines = []
    for step in steps:
        unseen = [each for each in step.exchanges if each.target and each.target.visibility == "unseen"]
        heading = dotted(f"**Step {step.id}**", step.author and mention(step.author, people))
        happened = asides(unseen, step, people) if not step.owing else []
        for event in step.events_of(events.StillToCome):
            happened += [
                "Players see an ending, and are not told of these:",
                *yet_to_be_met(event.unseen, event.to_come),
            ]
        lines += [heading, *quoted([*happened, *rolls_asked(_hidden_owing(step))])]
    owing = list({event.unit.id: event for step in steps for event in _hidden_owing(step)}.values())
    title = "News of hidden units" if owing else "News of unseen units"
    return Card(title, lines, "Only you are shown this", Tone.WORN, roll_buttons(owing))


def _hidden_owing(step: StepView) -> list[events.UnitEvent]:
    return [event for event in step.owing if event.unit.visibility != "open"]
