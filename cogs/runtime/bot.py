"""What the cogs need of the bot. `bot.client` completes it."""

from concurrent.futures import ThreadPoolExecutor

import discord
from discord.ext import commands

from bot.settings import Settings
from bot.store import Store
from bot.table import Table
from cogs.background.live_card import LiveCards
from cogs.runtime.in_flight import InFlight


class Bot(commands.AutoShardedBot):
    settings: Settings
    invite_link: str
    store: Store
    table: Table
    in_flight: InFlight
    live_cards: LiveCards
    # One thread each: matplotlib is not thread-safe, and none of these should wait behind another.
    slow_thread: ThreadPoolExecutor
    diagram_thread: ThreadPoolExecutor
    upload_thread: ThreadPoolExecutor


Interaction = discord.Interaction[Bot]
