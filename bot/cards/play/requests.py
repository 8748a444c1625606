"""These cards show a request for approval, which a player makes of the GMs or a duellist of their opponent."""

from dataclasses import replace
from typing import Literal, assert_never

from bot.cards.kit.card import Card, Tone, button
from bot.cards.kit.text import NOT_YET, counted, mention, mentions, name, plain, present, quoted, some
from bot.cards.narration.event_words import settings_in_words
from bot.cards.narration.steps import narrate_step
from bot.cards.narration.story import names_of
from bot.cards.scenes.forms import receipt_card
from bot.cards.sheets import units
from bot.rules.actions import Settings
from bot.rules.secrecy.views import People, Requested, StepView, Wish

_STEPS_LISTED = 10


def _title(request: Requested) -> str:
    return f"Waiting for {'the opponent' if request.is_to_an_opponent else 'a GM'} to approve"


def _what_it_does(step: StepView, people: People) -> list[str]:
    """Tell what a request would do, with each new unit's whole sheet. Copies of a unit share one sheet."""
    narration = narrate_step(step, people)
    newcomers = [exchange.target for exchange in step.exchanges if exchange.has("joined") and exchange.target]
    if len(newcomers) < 2:
        return [f"**{narration.headline}**", *narration.lines()]
    alike: dict[tuple[str, ...], list[str]] = {}
    for unit in newcomers:
        alike.setdefault(tuple(units.sheet(step.units[unit.id], people)), []).append(name(unit))
    lines = [f"**{narration.headline}**"]
    for sheet, (first, *copies) in alike.items():
        lines += [f"**{first}**" + (f" and {len(copies)} more like it" if copies else ""), *quoted(sheet)]
    return lines


def _asking(request: Requested, lines: list[str]) -> Card:
    return Card(_title(request), [f"{mention(request.person, request.people)} asks:", *lines], NOT_YET, Tone.WORN)


def _wish_in_words(wish: Wish) -> str:
    match wish.kind:
        case "duel":
            return "To duel"
        case "next":
            return "To move on, though not everyone has finished"
        case "hit":
            return "To apply a hit, with no attack roll"
        case "roll":
            return "To make a change that rolls dice"
        case "amend" | "void" | "undo" | "redo":
            return f"To {wish.kind} {counted(len(wish.steps), 'step') if wish.steps else 'a hidden step'}"
        case _:
            assert_never(wish.kind)


def _what_is_wished(wish: Wish, people: People) -> list[str]:
    steps = [f"Step {step.id}: {narrate_step(step, people).headline}" for step in wish.steps]
    typed = ", ".join(f"{option.replace('_', '-')} {plain(value)}" for option, value in wish.details.items())
    details = present(wish.targets and f"Target: {names_of(wish.targets)}", typed and f"With {typed}")
    return [f"**{_wish_in_words(wish)}**", *some(steps, _STEPS_LISTED), *details]


def _challenge(request: Requested, settings: Settings) -> Card:
    lines = present(
        f"{mention(request.person, request.people)} challenges {mentions(request.approvers, request.people)}.",
        "Each brings in a fleet in private, and both appear at once. There is no GM.",
        f"It has {settings_in_words(settings)}.",
        settings.deadline and "Past the deadline, either may move a round on without the other.",
    )
    buttons = [button("Accept", "approve", request.id, style="primary"), button("Decline", "turn-down", request.id)]
    pings = [request.people[person] for person in request.approvers]
    return Card("A duel?", lines, NOT_YET, Tone.WORN, buttons, pings=pings)


def request_card(request: Requested) -> Card:
    if request.wish and request.wish.kind == "duel":
        return _challenge(request, Settings.model_validate(request.wish.details))
    buttons = [button("Approve", "approve", request.id, style="primary"), button("Decline", "turn-down", request.id)]
    if request.wish:
        card = _asking(request, _what_is_wished(request.wish, request.people))
    elif request.public or request.is_to_an_opponent:
        hidden = request.private and "⚠ This changes or brings in a hidden unit, whose figures only they can see."
        card = _asking(
            request, [*(_what_it_does(request.public, request.people) if request.public else ()), *present(hidden)]
        )
    else:
        card = Card(_title(request), ["It is about a hidden unit. Figures shows it to a GM."], NOT_YET, Tone.WORN)
        buttons.insert(0, button("Figures", "review", request.id))
    return replace(card, buttons=buttons).pinging(request.people[person] for person in request.approvers)


def secret_request_card(request: Requested) -> Card | None:
    """Build the asker's private card, if the options of their command could hold a secret."""
    if request.wish and request.wish.has_secrets:
        return receipt_card(is_done=False)
    return _asking(request, _what_it_does(request.private, request.people)) if request.private else None


def answered_card(
    how: Literal["approved", "declined", "withdrawn"], about: str | None, *, is_a_challenge: bool = False
) -> Card:
    if is_a_challenge:
        return Card(f"Challenge {'accepted' if how == 'approved' else how}", tone=Tone.QUIET)
    return Card(f"Request {how}: {plain(about)}" if about else f"Request {how}", tone=Tone.QUIET)
