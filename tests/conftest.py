"""Settings and fixtures for every test.

The bot is imported inside the fixtures, since the process that starts the workers reads this file too, and they all
wait for it.
"""

import gc
import os
import sys
from functools import partial
from itertools import chain, repeat
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Run the slow tests too, with all of their seeds and sizes.")


def pytest_configure(config):
    """Where Python is told to write no bytecode, the tests keep theirs in pytest's cache.

    Otherwise every process that they start would spend seconds compiling the same libraries.
    """
    if sys.dont_write_bytecode and hasattr(config, "cache"):
        os.environ["PYTHONPYCACHEPREFIX"] = str(config.cache.mkdir("bytecode"))
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more worker than there are cores keeps them busy while a test waits for a browser or a timer."""
    workers = yield
    return workers if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else workers + 1


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_collection_finish():
    """What has been imported lasts for the whole run, so the garbage collector need not go through it again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def away_from_real_settings(tmp_path, monkeypatch):
    """No test may see a developer's token, .env or database."""
    for name in list(os.environ):
        if name == "DISCORD_TOKEN" or (name.startswith("SHIELDS_UP_") and name != "SHIELDS_UP_SAMPLES"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SHIELDS_UP_DATABASE", str(tmp_path / "test.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def server(tmp_path, caplog, monkeypatch):
    """The bot in a simulated server. It does not wait for the disk, which only the tests of a real process need."""
    from bot.store import files
    from tests.server import open_server

    monkeypatch.setattr(files, "_PRAGMAS", (*files._PRAGMAS, "synchronous=OFF"))
    async with open_server(tmp_path / "test.db") as opened:
        yield opened
    errors = [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert opened.expects_errors or not errors


@pytest.fixture
def loaded_dice(monkeypatch):
    """Every step from then on begins with the faces that it is given, and has 3s after them."""

    def load(*faces):
        monkeypatch.setattr("bot.table.rehearsal.secret_faces", lambda *_: chain(faces, repeat(3)))

    return load


@pytest.fixture
def seeded_dice(monkeypatch):
    """The dice are fair, but fall the same way on every run."""
    from bot.rules.values.dice import secret_faces

    monkeypatch.setattr("bot.table.rehearsal.secret_faces", lambda _, *count: secret_faces(b"seed", *count))


@pytest.fixture
def samples():
    if not os.environ.get("SHIELDS_UP_SAMPLES"):
        pytest.skip("set SHIELDS_UP_SAMPLES to a folder of real files")
    return Path(os.environ["SHIELDS_UP_SAMPLES"])


@pytest.fixture(autouse=True)
def forked_bots(request, monkeypatch):
    """Each bot is forked, unless the test is marked `fresh_process`."""
    from tests.forking import CAN_FORK, Forked
    from tests.wire import child, process

    if CAN_FORK and not request.node.get_closest_marker("fresh_process"):
        monkeypatch.setattr(process, "launch", partial(Forked, child.main))
