"""A card's files, made off the event loop."""

import asyncio
from io import BytesIO

import discord

from bot.cards.kit.card import Card
from cogs.runtime.bot import Bot
from cogs.runtime.messages import Message, render


async def with_its_files(bot: Bot, card: Card, permissions: discord.Permissions) -> list[Message]:
    files = []
    for attachment in card.attachments if permissions.attach_files else ():
        thread = bot.diagram_thread if attachment.in_play else bot.slow_thread
        data = await asyncio.get_running_loop().run_in_executor(thread, attachment.make)
        files.append(discord.File(BytesIO(data), attachment.name, description=attachment.alt))
    return render(card, permissions, files)
