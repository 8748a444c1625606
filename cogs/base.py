"""What the cogs need of the bot. `bot.client` completes it."""

from concurrent.futures import ThreadPoolExecutor

import discord
from discord.ext import commands

from bot.settings import Settings
from bot.store import Store
from bot.table import Table
from cogs.desk import Desk
from cogs.live_card import LiveCards


class Bot(commands.AutoShardedBot):
    settings: Settings
    store: Store
    table: Table
    desk: Desk
    live_cards: LiveCards
    # One thread each: matplotlib is not thread-safe, and a diagram must not wait behind someone's odds.
    study: ThreadPoolExecutor
    easel: ThreadPoolExecutor


Interaction = discord.Interaction[Bot]
