"""The bot in a process of its own."""

import asyncio
import os
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from tests.wire.stand_in import TOKEN

CHILD = Path(__file__).with_name("child.py")


async def _spawn(discord, arguments, environment, output):
    given = os.environ | {"DISCORD_TOKEN": TOKEN} | environment
    env = {name: str(value) for name, value in given.items() if value is not None}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", CHILD, str(discord.port), *map(str, arguments), env=env, stdout=output, stderr=output
    )


def _read(output):
    return os.pread(output.fileno(), 2**24, 0).decode()


async def finished(discord, *arguments, **environment):
    """The exit status and the output of a command that ends by itself."""
    with tempfile.TemporaryFile() as output:
        process = await _spawn(discord, arguments, environment, output)
        try:
            return await asyncio.wait_for(process.wait(), 60), _read(output)
        finally:
            await _reap(process)


@asynccontextmanager
async def started(discord, *arguments, **environment):
    """A process. Its `log()` is what it has written so far."""
    with tempfile.TemporaryFile() as output:
        process = await _spawn(discord, arguments, environment, output)
        process.log = lambda: _read(output)
        try:
            yield process
        finally:
            await _reap(process)


@asynccontextmanager
async def running(discord, command="run", *flags, **environment):
    """A connected bot."""
    discord.connected.clear()
    async with started(discord, command, *flags, **environment) as process:
        await until(lambda: discord.connected.is_set() or process.returncode is not None)
        assert process.returncode is None, process.log()
        yield process


async def stop(process):
    """Once it has stopped, all that it was going to send has been sent."""
    process.terminate()
    assert await asyncio.wait_for(process.wait(), 60) == 0
    assert "Traceback" not in process.log()


async def _reap(process):
    if process.returncode is None:
        process.kill()
    await process.wait()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110  (what it waits for is in another process)
            await asyncio.sleep(0.005)
