"""These cards ask the caller a question before anything changes."""

from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from bot.cards.kit.card import Button, Card, Tone, button
from bot.cards.kit.text import NOT_YET, counted, listed, name, plain, present, some, upper_first
from bot.cards.narration.screens import dropped_until, gained, recharge_label, what_it_starves
from bot.cards.narration.steps import has_a_blast, narrate_step
from bot.cards.narration.story import yet_to_be_met
from bot.cards.play.gms import NEEDS_MANAGE_SERVER
from bot.rules import events, questions
from bot.rules.base_unit import Ref
from bot.rules.secrecy.views import Asked
from bot.rules.values import limits

_STILL_GOING = "The fight in this channel is still going. It stays in `/encounter history`, and `/undo` brings it back."


def _pick_buttons(asked: Asked, labels: Iterable[str]) -> list[Button]:
    return [button(label, "pick", asked.id, index, style="primary") for index, label in enumerate(labels)]


def _confirmation(asked: Asked, title: str, lines: list[str], *yes: str) -> Card:
    return Card(title, lines, NOT_YET, Tone.WORN, [*_pick_buttons(asked, yes), button("Cancel", "decline", asked.id)])


def _gain(recharge: events.Recharged) -> str:
    return f"+{recharge.yields_a_turn} a turn" if recharge.yields_a_turn else f"+{gained(recharge)}"


def _how_to_recharge(asked: Asked, question: questions.HowToRecharge) -> Card:
    recharges = [event for step in asked.previews for event in step.events_of(events.Recharged)]
    labels = [f"{recharge_label(recharge)}: {_gain(recharge)}" for recharge in recharges]
    drop = next((recharge for recharge in recharges if recharge.order.drop != "none"), None)
    lines = present(drop and f"What is dropped stops nothing {dropped_until(drop)}.")
    lines += [plain(f"{recharge_label(each)}: {starves}.") for each in recharges if (starves := what_it_starves(each))]
    if recharges[0].mw_per_point:
        lines.append("`divert` recharges with the screen up.")
    return Card(f"How should {name(question.unit)} recharge?", lines, NOT_YET, buttons=_pick_buttons(asked, labels))


def _confirm_amendment(asked: Asked, question: questions.ConfirmAmendment) -> Card:
    step, preview = asked.previews
    most = limits.UNITS.most if has_a_blast(preview) else None  # list every unit, but not a blast's whole working
    lines = [f"~~{narrate_step(step, {}).headline}~~", *narrate_step(preview, {}, most).lines()]
    if not any(exchange.has("corrected", "joined", "left") for exchange in preview.exchanges):
        lines.append("No unit ends up any different.")
    return _confirmation(asked, f"{'Void' if question.void else 'Amend'} step {question.step}?", lines, "Confirm")


def _replace_fight(asked: Asked, question: questions.ReplaceFight) -> Card:
    def listing(heading: str, units: list[Ref]) -> str:
        return f"**{heading}:** {', '.join(map(name, units))}" if units else ""

    lines = present(
        listing("Carried over", question.staying),
        listing("Brought in", question.arriving),
        listing("Brought back from an earlier fight", question.returning),
        listing("Replaced by the file's", question.replaced),
        listing("Left behind", question.going),
        question.unanswered and f"{counted(question.unanswered, 'unanswered attack')} will lapse.",
        question.live and _STILL_GOING,
    )
    title = "Replace the current fight?" if question.live else "Start a new fight?"
    labels = present("Start", question.returning and "Start without those brought back")
    return _confirmation(asked, title, lines, *labels)


def _change_roster(asked: Asked, question: questions.ChangeRoster) -> Card:
    title = f"{'Replace' if question.replacing else 'Delete'} the roster's {plain(question.name)}?"
    owner = f"<@{question.owner}>" if question.owner else "someone who has since been forgotten"
    return _confirmation(asked, title, [f"It belongs to {owner}. This cannot be undone."], "Confirm")


def _who_will_see(asked: Asked, question: questions.WhoWillSee) -> Card:
    hidden = listed(some(list(map(name, question.units)), 5))
    gms = listed([f"<@{gm}>" for gm in question.gms])
    title = "This channel's GMs will see it"
    if not question.gms:
        lines = [f"There is no GM here now. Whoever is made one will see {hidden} in full."]
        return _confirmation(asked, title, lines, "Go ahead")
    lines = [f"You are not a GM here. {gms} will see {hidden} in full, and so will anyone who is made a GM later."]
    card = _confirmation(asked, title, lines, "Go ahead")
    return replace(card, buttons=[card.buttons[0], button("Ask to be a GM", "ask-gm"), *card.buttons[1:]])


def _last_gm(asked: Asked, question: questions.LastGm) -> Card:
    lines = [f"<@{question.gm}> is its last GM, and it has hidden units or a log of them. {NEEDS_MANAGE_SERVER}"]
    return _confirmation(asked, "Leave this channel with no GM?", lines, "Confirm")


def _end_too_soon(asked: Asked, question: questions.EndTooSoon) -> Card:
    lines = ["The players have yet to meet these:", *yet_to_be_met(question.unseen, question.to_come)]
    return _confirmation(asked, "End the fight all the same?", lines, "End fight")


def question_card(asked: Asked) -> Card:
    question = asked.question
    match question:
        case questions.WhichFacing():
            buttons = _pick_buttons(asked, map(upper_first, question.facings))
            return Card(f"Which facing of {name(question.unit)}?", (), NOT_YET, buttons=buttons)
        case questions.WhichArc():
            title = f"In which of {name(question.unit)}'s arcs is {name(question.target)}?"
            lines = [f"**{arc}** {salvo or 'nothing can fire'}" for arc, salvo in question.salvos.items()]
            return Card(title, lines, NOT_YET, buttons=_pick_buttons(asked, question.salvos))
        case questions.WhichDonor():
            buttons = _pick_buttons(asked, (f"{amount} from {facing}" for facing, amount in question.amounts.items()))
            title = f"{name(question.unit)}: shift power to the facing that was hit?"
            return Card(title, (), NOT_YET, buttons=buttons)
        case questions.HowToRecharge():
            return _how_to_recharge(asked, question)
        case questions.ReplaceFight():
            return _replace_fight(asked, question)
        case questions.ChangeRoster():
            return _change_roster(asked, question)
        case questions.ConfirmAmendment():
            return _confirm_amendment(asked, question)
        case questions.WhoWillSee():
            return _who_will_see(asked, question)
        case questions.LastGm():
            return _last_gm(asked, question)
        case questions.EndTooSoon():
            return _end_too_soon(asked, question)
        case questions.ConfirmConcession():
            return _confirmation(
                asked, "Concede the duel?", [f"It ends at once, and {question.side} loses."], "Concede"
            )
        case _:
            assert_never(question)
