"""`shields-up run`"""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.client import ShieldsUp, invite_link
from bot.settings import Settings

_GETTING_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose or create an application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put it in a file named .env in this folder, as DISCORD_TOKEN=the-token
To try the bot with no token, run: shields-up practice"""

log = logging.getLogger(__name__)


class BadToken(Exception):
    """Restarting will not help. The message says what will."""


class NoConnection(Exception):
    """Restarting later may help."""


def token_of(settings: Settings) -> str:
    token = settings.token.get_secret_value()
    if not token:
        raise BadToken(f"There is no Discord token.\n{_GETTING_A_TOKEN}")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise BadToken(f"DISCORD_TOKEN has spaces or other characters that no token has.\n{_GETTING_A_TOKEN}")
    return token


@contextmanager
def login_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure as error:
        raise BadToken(f"Discord rejected the token. It may have been reset.\n{_GETTING_A_TOKEN}") from error
    except (
        aiohttp.ClientError,
        OSError,
        discord.HTTPException,
        discord.GatewayNotFound,
        discord.ConnectionClosed,
    ) as error:
        raise NoConnection(f"Discord could not be reached: {error}\nCheck the network, and try again.") from error


async def serve(settings: Settings) -> None:
    token, stopping, loop = token_of(settings), asyncio.Event(), asyncio.get_running_loop()
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: loop.call_soon_threadsafe(stopping.set))
    # A command waits for the interpreter lock many times. At the usual 5 ms a wait, one chart would hold it up.
    sys.setswitchinterval(0.0005)
    with login_explained():
        async with ShieldsUp(settings) as bot:
            await bot.login(token)
            assert bot.application_id
            # What start-up made lasts for good, and a command's objects die without the collector's help.
            gc.freeze()
            gc.set_threshold(20_000)
            log.info("Database: %s", settings.database.resolve())
            log.info("Invite the bot to a server: %s", invite_link(bot.application_id))
            connected, stopped = asyncio.create_task(bot.connect()), asyncio.create_task(stopping.wait())
            await asyncio.wait([connected, stopped], return_when=asyncio.FIRST_COMPLETED)
            if connected.done():
                connected.result()
            log.info("Stopping")
            await bot.finish()
            connected.cancel()
