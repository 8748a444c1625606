"""Answering an attack."""

import discord

from bot.cards.kit.card import button
from bot.cards.play import results
from bot.rules.refusal import Refusal
from bot.table import attacks
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request


async def press_attacks(request: Request) -> Reply:
    """For when an attack's own card has scrolled away, or been deleted."""
    waiting = await request.look(attacks.attacks_to_answer)
    return Reply(private=results.attack_card(waiting[0], len(waiting) - 1))


async def press_dodge(request: Request, attack: int) -> Reply:
    return await request.play(lambda seat: attacks.defend(seat, attack, None))


async def press_take(request: Request, attack: int) -> Reply:
    return await request.play(lambda seat: attacks.defend(seat, attack, 0))


async def press_dodged(request: Request, attack: int) -> discord.ui.Modal:
    hits = (await request.look(lambda seat: attacks.under_attack(seat, attack))).hits
    form = discord.ui.Modal(title="Enter number dodged", custom_id=button("", "number-dodged", attack).id)
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="dodged", max_length=8)
    form.add_item(discord.ui.Label(text=f"Hits dodged, from 0 to {hits}", component=field))
    form.stop()  # as with views, the library need not keep it
    return form


async def submit_dodged(request: Request, attack: int) -> Reply:
    typed = str(request.interaction.data["components"][0]["component"]["value"]).strip()  # type: ignore[index, typeddict-item]
    if not typed.isdecimal():
        raise Refusal(
            "dodged_too_many", hits=(await request.look(lambda seat: attacks.under_attack(seat, attack))).hits
        )
    return await request.play(lambda seat: attacks.defend(seat, attack, int(typed)))
