import os
from itertools import chain, repeat
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.server import open_server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def away_from_real_settings(tmp_path, monkeypatch):
    """No test may see a developer's token, .env or database."""
    for name in list(os.environ):
        if name == "DISCORD_TOKEN" or (name.startswith("SHIELDS_UP_") and name != "SHIELDS_UP_SAMPLES"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SHIELDS_UP_DATABASE", str(tmp_path / "test.db"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def server(tmp_path, caplog):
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
def samples():
    if not os.environ.get("SHIELDS_UP_SAMPLES"):
        pytest.skip("set SHIELDS_UP_SAMPLES to a folder of real files")
    return Path(os.environ["SHIELDS_UP_SAMPLES"])
