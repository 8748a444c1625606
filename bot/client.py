"""The bot, put together."""

import asyncio
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.values.refusal import Refusal
from bot.settings import Settings
from bot.simulator import Simulator
from bot.store import Store
from bot.table import Table
from cogs.background.live_card import LiveCards
from cogs.background.upkeep import Upkeep
from cogs.commands import about, add, edit, encounter, fight, gear, history, movement, rulings, saves, scenes, turns
from cogs.components import verbs
from cogs.runtime.bot import Bot, InFlight, Interaction
from cogs.runtime.interactions import answer
from cogs.runtime.reply import Reply
from cogs.runtime.request import Request
from cogs.slash.registrar import Registrar

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
STOP_WITHIN = 20  # seconds for what is in flight, well inside the 90 that systemd allows
_LONGEST_RATE_LIMIT = 30  # seconds that are waited out, which is the least that discord.py allows

_COGS = (
    about.About, add.Add, edit.Edit, edit.Units, gear.Weapons, gear.Supplies,
    encounter.Encounters, fight.Fight, saves.Files,
    history.History, movement.Moving, saves.SavedUnits, verbs.Components, rulings.Rolls, rulings.Rulings, turns.Turns,
    scenes.Scenes,
)  # fmt: skip

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # this bot has no use for voice


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def on_a_stop_signal() -> asyncio.Event:
    """An event that Ctrl+C or `kill` sets, even in a script's background, where Ctrl+C starts out ignored."""
    stopping = asyncio.Event()
    loop = asyncio.get_running_loop()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stopping.set))
    return stopping


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that failed before its own wrapper was reached."""

        async def explain(request: Request) -> Reply:
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("unknown_command")
            raise error

        if interaction.type is not discord.InteractionType.autocomplete:
            await answer(interaction, explain)


class ShieldsUp(Bot):
    def __init__(self, settings: Settings, *, always_sync: bool = False) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # The fight's commands show in a DM too, so that trying one there gets an explanation.
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            tree_cls=_Tree,
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        )
        self.settings = settings
        self.in_flight = InFlight()
        self.slow_thread = ThreadPoolExecutor(1, "slow")
        self.diagram_thread = ThreadPoolExecutor(1, "diagrams")
        self.upload_thread = ThreadPoolExecutor(1, "uploads")
        self.simulator = Simulator()
        self._registrar = Registrar(self)
        self._always_sync = always_sync
        self._open = False

    async def setup_hook(self) -> None:
        assert self.application_id
        self.invite_link = invite_link(self.application_id)
        self.store = await Store.open(self.settings.database)
        self.table = Table(self.store)
        self.live_cards = LiveCards(self, self.store, self.settings.card_delay)
        self._open = True
        for cog in (*(make() for make in _COGS), Upkeep(self)):
            await self.add_cog(cog)
        await self._registrar.register(even_if_unchanged=self._always_sync)

    async def finish(self) -> None:
        """See what is in flight through, and close the database."""
        if not self._open:
            return
        self._open = False
        self._registrar.close()
        self.simulator.close()
        await self.remove_cog(Upkeep.__cog_name__)
        with suppress(TimeoutError):
            async with asyncio.timeout(STOP_WITHIN):
                await self.in_flight.close()
                await self.live_cards.close()
        await self.store.close()
        for thread in (self.slow_thread, self.diagram_thread, self.upload_thread):
            thread.shutdown(wait=False, cancel_futures=True)

    async def close(self) -> None:
        await self.finish()
        await super().close()
