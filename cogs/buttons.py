"""Presses and forms, routed by id alone, so that they work after a restart."""

import re
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.cards import notices
from bot.cards.card import BUTTON_FORMAT, button
from bot.rules.refusal import Refusal
from bot.table import orders, play
from cogs import about, campaign, encounter, record, turns
from cogs.answering import answer
from cogs.ask import Ask, Reply, reply_to
from cogs.base import Interaction

_ID = re.compile(rf"{BUTTON_FORMAT}:([a-z-]+)((?::-?\d{{1,18}})*)")


async def press_pick(ask: Ask, offer: int, index: int) -> Reply:
    return reply_to(await ask.act(lambda seat: play.choose(seat, offer, index)))


async def press_decline(ask: Ask, offer: int) -> Reply:
    await ask.act(lambda seat: play.decline(seat, offer))
    return Reply(private=notices.CANCELLED, in_place=True)


async def press_shift(ask: Ask, step: int) -> Reply:
    return reply_to(await ask.act(lambda seat: play.offer_shift(seat, step)))


async def press_dodge(ask: Ask, attack: int) -> Reply:
    return await ask.play(lambda seat: orders.defend(seat, attack, None))


async def press_take(ask: Ask, attack: int) -> Reply:
    return await ask.play(lambda seat: orders.defend(seat, attack, 0))


async def press_dodged(ask: Ask, attack: int) -> discord.ui.Modal:
    hits = (await ask.look(lambda seat: orders.under_attack(seat, attack))).hits
    form = discord.ui.Modal(title="Enter number dodged", custom_id=button("", "number-dodged", attack).id)
    field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(custom_id="dodged", max_length=8)
    form.add_item(discord.ui.Label(text=f"Hits dodged, from 0 to {hits}", component=field))
    form.stop()  # as with views, the library need not keep it
    return form


async def submit_dodged(ask: Ask, attack: int) -> Reply:
    typed = str(ask.interaction.data["components"][0]["component"]["value"]).strip()  # type: ignore[index, typeddict-item]
    if not typed.isdecimal():
        raise Refusal("dodged_too_many", hits=(await ask.look(lambda seat: orders.under_attack(seat, attack))).hits)
    return await ask.play(lambda seat: orders.defend(seat, attack, int(typed)))


# These verbs are in messages that last for years: add to them, but never change one.
_VERBS: dict[str, Callable[..., Awaitable[Reply | discord.ui.Modal]]] = {
    "attacks": turns.press_attacks,
    "decline": press_decline,
    "dodge": press_dodge,
    "dodged": press_dodged,
    "done": turns.press_done,
    "figures": record.press_figures,
    "forget": about.press_forget,
    "history": encounter.press_history,
    "log": record.press_log,
    "next": turns.press_next,
    "number-dodged": submit_dodged,
    "page": turns.press_page,
    "pick": press_pick,
    "redo": record.press_redo,
    "report": record.press_report,
    "roster": campaign.press_roster,
    "sheet": turns.press_sheet,
    "shift": press_shift,
    "status": turns.press_status,
    "take": press_take,
    "undo": record.press_undo,
}


async def _route(ask: Ask) -> Reply | discord.ui.Modal:
    match = _ID.fullmatch(ask.interaction.custom_id or "")
    if not match or match[1] not in _VERBS:
        raise Refusal("unknown_button")
    return await _VERBS[match[1]](ask, *map(int, match[2].split(":")[1:]))


class Buttons(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in {discord.InteractionType.component, discord.InteractionType.modal_submit}:
            await answer(interaction, _route)
