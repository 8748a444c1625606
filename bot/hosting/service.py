"""`shields-up run`: logging, logging in, and running until told to stop."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.client import ShieldsUp, on_a_stop_signal
from bot.settings import Settings
from cogs.runtime.messages import UNDELIVERED
from cogs.slash.registrar import CommandsRejected

_GETTING_A_TOKEN = """\
  1. Open https://discord.com/developers/applications and choose or create an application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put it in a file named .env in this folder, as DISCORD_TOKEN=the-token
To try the bot with no token, run: shields-up practice"""
_CHECKING_THE_INSTALL = """\
On the application's Installation page, check that Guild Install is ticked.
If it is, upgrade Shields Up, or report the reason above as a bug."""
_CLOSED_FOR_GOOD = range(4010, 4015)  # the gateway's codes for shards, a version or intents that it will not accept

log = logging.getLogger(__name__)


class BadToken(Exception):
    """The token is missing or rejected, so restarting will not help. The message says what will."""


class TurnedAway(Exception):
    """The token is good, but Discord refuses the bot for a reason that restarting will not mend."""


class NoConnection(Exception):
    """Discord cannot be reached now, so restarting later may help."""


class _Redacting(logging.Formatter):
    """A log formatter that takes the bot's token out of every line."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record)  # with its traceback, which could hold the token too
        return line.replace(self._token, "[token]") if self._token else line


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(settings.token.get_secret_value()))
    # Libraries stay at INFO or quieter: their debug output has whole payloads, with users' ids and text.
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler], force=True)
    for ours in ("bot", "cogs"):
        logging.getLogger(ours).setLevel(level)


def token_of(settings: Settings) -> str:
    token = settings.token.get_secret_value()
    if not token:
        raise BadToken(f"There is no Discord token.\n{_GETTING_A_TOKEN}")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise BadToken(f"DISCORD_TOKEN has spaces or other characters that no token has.\n{_GETTING_A_TOKEN}")
    return token


@contextmanager
def login_explained() -> Iterator[None]:
    """Turn discord.py's errors in logging in into the three above."""
    try:
        yield
    except CommandsRejected as error:
        raise TurnedAway(f"Discord rejected the slash commands: {error}\n{_CHECKING_THE_INSTALL}") from error
    except (discord.LoginFailure, discord.ConnectionClosed, discord.GatewayNotFound, *UNDELIVERED) as error:
        raise _explanation(error) from error


def _explanation(error: Exception) -> Exception:
    match error:
        case discord.LoginFailure() | discord.HTTPException(status=401) | discord.ConnectionClosed(code=4004):
            return BadToken(f"Discord rejected the token. It may have been reset.\n{_GETTING_A_TOKEN}")
        case discord.ConnectionClosed(code=code) if code in _CLOSED_FOR_GOOD:
            return TurnedAway(f"Discord closed the connection for good, with code {code}. Upgrade Shields Up.")
        case discord.RateLimited() | discord.HTTPException(status=429):
            return NoConnection(f"Discord is rate-limiting this bot or its address: {error}\nWait, and try again.")
        case _:
            return NoConnection(f"Discord could not be reached: {error}\nCheck the network, and try again.")


async def serve(settings: Settings, *, always_sync: bool = False) -> None:
    token = token_of(settings)
    stopping = on_a_stop_signal()
    # A command waits for the interpreter lock many times. At the usual 5 ms a wait, heavy work would hold it up.
    sys.setswitchinterval(0.0005)
    with login_explained():
        async with ShieldsUp(settings, always_sync=always_sync) as bot:
            logging_in = asyncio.create_task(_log_in(bot, token))
            if not await _ends_first(logging_in, stopping):
                log.info("Stopping")
                logging_in.cancel()
                await asyncio.wait([logging_in])
                return
            connected = asyncio.create_task(bot.connect())
            await _ends_first(connected, stopping)
            log.info("Stopping")
            await bot.finish()
            connected.cancel()


async def _log_in(bot: ShieldsUp, token: str) -> None:
    await bot.login(token)
    # A command's objects are freed without the cycle collector. Running it less saves a tenth of a hit under load.
    gc.set_threshold(20_000)
    log.info("Database: %s", bot.settings.database.resolve())
    log.info("Invite the bot to a server: %s", bot.invite_link)


async def _ends_first(task: asyncio.Task[None], stopping: asyncio.Event) -> bool:
    """Wait for the task or a stop signal, and say whether the task ended. Whatever it raises is raised here."""
    stopped = asyncio.create_task(stopping.wait())
    await asyncio.wait([task, stopped], return_when=asyncio.FIRST_COMPLETED)
    stopped.cancel()
    if task.done():
        task.result()
    return task.done()
