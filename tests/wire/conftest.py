import pytest

from tests.wire.stand_in import open_stand_in


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setenv("SHIELDS_UP_CARD_DELAY", "0.1")
    async with open_stand_in() as stand_in:
        yield stand_in
