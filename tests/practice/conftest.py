import pytest

from tests.forking import CAN_FORK, Forked, shields_up
from tests.practice.page import PHONE, Page, Table, open_chromium


class ForkedTable(Table):
    """A table that starts sooner, because its process is forked."""

    def launch(self, arguments, stdout):
        return Forked(shields_up, arguments, stdout=stdout)


@pytest.fixture
def table():
    with ForkedTable() if CAN_FORK else Table() as running:
        yield running


@pytest.fixture(scope="module")
def chromium():
    """The tests in one file share a Chromium."""
    with open_chromium() as launched:
        yield launched


@pytest.fixture
def browser(chromium):
    """Each test has a profile of its own, at a phone's width, whose tabs share what they store."""
    with chromium.new_context(viewport=PHONE) as profile:
        yield profile


@pytest.fixture
def page(browser, table):
    opened = Page(browser, table.address)
    yield opened
    assert opened.errors == []
