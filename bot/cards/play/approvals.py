"""A player's request under `trust:gm`, and how it ended."""

from dataclasses import replace
from typing import Literal

from bot.cards.kit.card import Card, Tone
from bot.cards.kit.components import button
from bot.cards.kit.text import NOT_YET, mention, name, plain, quoted
from bot.cards.narration.steps import narrate_step
from bot.cards.sheets import units
from bot.rules.secrecy.views import People, Requested, StepView

_TITLE = "Waiting for a GM to approve"


def _what_it_does(step: StepView, people: People) -> list[str]:
    """A GM needs every newcomer's whole sheet. Copies share one."""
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


def _in_full(request: Requested, step: StepView) -> Card:
    lines = [f"{mention(request.person, request.people)} asks:", *_what_it_does(step, request.people)]
    return Card(_TITLE, lines, NOT_YET, Tone.WORN)


def request_card(request: Requested) -> Card:
    buttons = [button("Approve", "approve", request.id, style="primary"), button("Decline", "turn-down", request.id)]
    if request.public:
        card = _in_full(request, request.public)
    else:
        card = Card(_TITLE, ["It is about a hidden unit. Figures shows it to a GM."], NOT_YET, Tone.WORN)
        buttons.insert(0, button("Figures", "review", request.id))
    return replace(card, buttons=buttons).pinging(request.people[gm] for gm in request.gms)


def secret_request_card(request: Requested) -> Card | None:
    return request.private and _in_full(request, request.private)


def answered_card(how: Literal["approved", "declined", "withdrawn"], about: str | None) -> Card:
    return Card(f"Request {how}: {plain(about)}" if about else f"Request {how}", tone=Tone.QUIET)
