"""The card that asks the caller to choose."""

from collections.abc import Iterable
from typing import assert_never

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import Button, button
from bot.cards.kit.text import NOT_YET, counted, name, plain, present, upper_first
from bot.cards.narration.power import recharge_label
from bot.cards.narration.screens import gained
from bot.cards.narration.steps import has_a_blast, narrate_step
from bot.rules.base_unit import Ref
from bot.rules.secrecy.views import Asked
from bot.rules.state import events
from bot.rules.state.questions import (
    ChangeRoster,
    ConfirmAmendment,
    HowToRecharge,
    ReplaceFight,
    WhichArc,
    WhichDonor,
    WhichFacing,
)
from bot.rules.values import limits

_STILL_GOING = "The fight in this channel is still going. It stays in `/encounter history`, and `/undo` brings it back."


def _picks(asked: Asked, labels: Iterable[str]) -> list[Button]:
    return [button(label, "pick", asked.id, index, style="primary") for index, label in enumerate(labels)]


def _confirmation(asked: Asked, title: str, lines: list[str], *yes: str) -> Card:
    return Card(title, lines, NOT_YET, Tone.WORN, [*_picks(asked, yes), button("Cancel", "decline", asked.id)])


def _yield(way: events.Recharged) -> str:
    waits = way.before.shields == way.after.shields
    return f"+{way.yields} a turn" if waits else f"+{gained(way)}"


def _how_to_recharge(asked: Asked, question: HowToRecharge) -> Card:
    ways = [event for step in asked.previews for event in step.events_of(events.Recharged)]
    labels = [f"{recharge_label(way)}: {_yield(way)}" for way in ways]
    lines = ["What is dropped stops nothing for a whole turn."]
    if ways[0].mw_per_point:
        lines.append("`divert` recharges with the screen up.")
    return Card(f"How should {name(question.unit)} recharge?", lines, NOT_YET, buttons=_picks(asked, labels))


def _confirm_amendment(asked: Asked, question: ConfirmAmendment) -> Card:
    step, preview = asked.previews
    most = limits.UNITS.most if has_a_blast(preview) else None  # every difference, but not a blast's whole working
    lines = [f"~~{narrate_step(step, {}).headline}~~", *narrate_step(preview, {}, most).lines()]
    if not any(exchange.has("corrected", "joined", "left") for exchange in preview.exchanges):
        lines.append("No unit ends up any different.")
    return _confirmation(asked, f"{'Void' if question.void else 'Amend'} step {question.step}?", lines, "Confirm")


def _replace_fight(asked: Asked, question: ReplaceFight) -> Card:
    def listing(heading: str, units: list[Ref]) -> str:
        return f"**{heading}:** {', '.join(map(name, units))}" if units else ""

    lines = present(
        listing("Carried over", question.staying),
        listing("Brought back from an earlier fight", question.returning),
        listing("Left behind", question.going),
        question.unanswered and f"{counted(question.unanswered, 'unanswered attack')} will lapse.",
        question.live and _STILL_GOING,
    )
    choices = present("Start", question.returning and "Start without those brought back")
    return _confirmation(
        asked, "Replace the current fight?" if question.live else "Start a new fight?", lines, *choices
    )


def _change_roster(asked: Asked, question: ChangeRoster) -> Card:
    title = f"{'Replace' if question.replacing else 'Delete'} the roster's {plain(question.name)}?"
    owner = f"<@{question.owner}>" if question.owner else "someone who has since been forgotten"
    return _confirmation(asked, title, [f"It belongs to {owner}. This cannot be undone."], "Confirm")


def question_card(asked: Asked) -> Card:
    match question := asked.question:
        case WhichFacing():
            choices = _picks(asked, map(upper_first, question.facings))
            return Card(f"Which facing of {name(question.unit)}?", (), NOT_YET, buttons=choices)
        case WhichArc():
            title = f"In which of {name(question.unit)}'s arcs is {name(question.target)}?"
            lines = [f"**{arc}** {salvo or 'nothing can fire'}" for arc, salvo in question.salvos.items()]
            return Card(title, lines, NOT_YET, buttons=_picks(asked, question.salvos))
        case WhichDonor():
            choices = _picks(asked, (f"{amount} from {facing}" for facing, amount in question.amounts.items()))
            title = f"{name(question.unit)}: shift power to the facing that was hit?"
            return Card(title, (), NOT_YET, buttons=choices)
        case HowToRecharge():
            return _how_to_recharge(asked, question)
        case ReplaceFight():
            return _replace_fight(asked, question)
        case ChangeRoster():
            return _change_roster(asked, question)
        case ConfirmAmendment():
            return _confirm_amendment(asked, question)
        case _:
            assert_never(question)
