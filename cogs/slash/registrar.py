"""Registers the slash commands with Discord."""

import asyncio
import json
import logging
from hashlib import sha256
from http import HTTPStatus
from math import ceil

import discord
from discord import app_commands

from bot.cards.kit.text import counted
from bot.store import upkeep
from cogs.runtime.bot import Bot

_NEED_NO_FIGHT = {"ruling", "roll", "help"}

log = logging.getLogger(__name__)


class CommandsRejected(Exception):
    """Discord has refused the commands, and sending them again will not help."""


class Registrar:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._retry: asyncio.Task[None] | None = None

    async def register(self, *, even_if_unchanged: bool) -> None:
        """Send the commands to Discord if they have changed. It rations how often that may be done."""
        bot = self._bot
        if bot.application and bot.application.user_integration_config:  # or Discord would reject every command
            self._allow_user_installs()
        payload = [bot.application_id, *(command.to_dict(bot.tree) for command in bot.tree.get_commands())]
        digest = sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if even_if_unchanged or digest != await bot.store.read(lambda db: upkeep.note(db, "commands")):
            await self._send(digest)

    def close(self) -> None:
        if self._retry:
            self._retry.cancel()

    def _allow_user_installs(self) -> None:
        """Let people install the commands that need no fight on their own accounts."""
        for command in self._bot.tree.get_commands():
            if command.name in _NEED_NO_FIGHT:
                command.allowed_installs = app_commands.AppInstallationType(user=True)
                command.allowed_contexts = app_commands.AppCommandContext(private_channel=True)

    async def _send(self, digest: str) -> None:
        try:
            await self._bot.tree.sync()
        except discord.RateLimited as limit:
            wait = counted(ceil(limit.retry_after / 60), "minute")
            log.warning("Discord will take the slash commands in %s. Until then it offers those it had", wait)
            self._retry = asyncio.create_task(self._send_later(digest, limit.retry_after))
            return
        except discord.HTTPException as error:
            if error.status in {HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN}:
                raise CommandsRejected(error) from error
            raise
        await self._bot.store.write(lambda db: upkeep.set_note(db, "commands", digest))
        log.info("Registered the slash commands")

    async def _send_later(self, digest: str, seconds: float) -> None:
        await asyncio.sleep(seconds)
        try:
            await self._send(digest)
        except Exception:
            log.exception("The slash commands could not be registered. Restart with --sync to try again")
