"""The bot in a process of its own."""

import asyncio
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.wire import child
from tests.wire.stand_in import TOKEN


class Process:
    """A running command, whose output and errors go to one file."""

    def __init__(self, arguments, env, log_file):
        with log_file.open("wb") as log:
            self._launched = launch(arguments, env=env, stdout=log.fileno(), stderr=log.fileno())
        self._log_file = log_file
        self.pid = self._launched.pid

    @property
    def returncode(self):
        return self._launched.poll()

    def log(self):
        """Gives all that it has written so far."""
        return self._log_file.read_text(encoding="utf-8", errors="replace")

    def send_signal(self, number):
        if sys.platform == "win32":
            pytest.skip("on Windows, a signal from another process ends the bot at once")
        self._launched.send_signal(number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self._launched.kill()

    async def wait(self):
        await until(lambda: self.returncode is not None)
        return self.returncode


def launch(arguments, **options):
    """Starts the bot in a new interpreter. On Linux, the `forked_bots` fixture replaces this with a quicker fork."""
    return subprocess.Popen([sys.executable, "-P", child.__file__, *arguments], **options)


@asynccontextmanager
async def started(discord, *arguments, **environment):
    """Gives a `Process`, and kills it afterwards if it is still running."""
    given = os.environ | {"DISCORD_TOKEN": TOKEN, "PYTHONIOENCODING": "utf-8"} | environment
    env = {name: str(value) for name, value in given.items() if value is not None}
    command_line = [str(discord.port), *map(str, arguments)]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        process = Process(command_line, env, log_file=Path(folder, "log"))
        try:
            yield process
        finally:
            process.kill()
            await process.wait()


async def finished(discord, *arguments, **environment):
    """The exit status and the output of a command that ends by itself."""
    async with started(discord, *arguments, **environment) as process:
        return await process.wait(), process.log()


@asynccontextmanager
async def running(discord, command="run", *flags, **environment):
    """A connected bot."""
    discord.connected.clear()
    async with started(discord, command, *flags, **environment) as process:
        await until(lambda: discord.connected.is_set() or process.returncode is not None)
        assert process.returncode is None, process.log()
        yield process


def catching_up(discord):
    """A connected bot, for a test that waits for the work that it does as it starts.

    That work begins once discord.py has heard of no further server for two seconds. Here the wait is shorter.
    """
    return running(discord, GUILD_READY_TIMEOUT=0.3)


async def stop(process):
    """Once it has stopped, all that it was going to send has been sent."""
    process.terminate()
    assert await process.wait() == 0
    assert "Traceback" not in process.log()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110  (what it waits for is in another process)
            await asyncio.sleep(0.005)
