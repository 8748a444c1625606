"""Answering an attack."""

from bot.cards.kit.components import Form
from bot.cards.play.defense import attack_card, dodged_form
from bot.rules.refusal import Refusal
from bot.table import attacks
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_attacks(request: Request) -> Reply:
    """For when an attack's own card has scrolled away, or been deleted."""
    waiting = await request.look(attacks.attacks_to_answer)
    return Reply(private=attack_card(waiting[0], len(waiting) - 1))


async def press_dodge(request: Request, attack: int) -> Reply:
    return await request.play(lambda seat: attacks.defend(seat, attack, None))


async def press_take(request: Request, attack: int) -> Reply:
    return await request.play(lambda seat: attacks.defend(seat, attack, 0))


async def open_dodged_form(request: Request, attack: int) -> Form:
    return dodged_form(await request.look(lambda seat: attacks.under_attack(seat, attack)))


async def submit_dodged_form(request: Request, attack: int) -> Reply:
    typed = request.entered["dodged"]
    if not typed.isdecimal():
        waiting = await request.look(lambda seat: attacks.under_attack(seat, attack))
        raise Refusal("dodged_too_many", hits=waiting.hits)
    return await request.play(lambda seat: attacks.defend(seat, attack, int(typed)))
