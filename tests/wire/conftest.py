from functools import partial

import pytest

from tests.forking import CAN_FORK, Forked
from tests.wire import child, process
from tests.wire.stand_in import open_stand_in


@pytest.fixture(autouse=True)
def forked_bots(request, monkeypatch):
    """Each bot is forked, unless the test is marked `fresh_process`."""
    if CAN_FORK and not request.node.get_closest_marker("fresh_process"):
        monkeypatch.setattr(process, "launch", partial(Forked, child.main))


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.setenv("SHIELDS_UP_CARD_DELAY", "0.1")
    async with open_stand_in() as stand_in:
        yield stand_in
