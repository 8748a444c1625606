"""The page's process, and whom it answers."""

import os
import signal
import socket
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import requires
from urllib.parse import urlsplit

import aiohttp
import pytest
from playwright.sync_api import expect

from tests.command_line import SHIELDS_UP
from tests.practice.page import Page, Table, address_in, open_chromium

TRY_THE_TABLE = """async ({ address, picture }) => {
  const loads = (tag, src) => new Promise((resolve) => document.body.append(
    Object.assign(document.createElement(tag), { onload: () => resolve(true), onerror: () => resolve(false), src })));
  const socket = new WebSocket(address.replace("http", "ws") + "socket");
  const opens = new Promise((resolve) =>
    Object.assign(socket, { onopen: () => resolve(true), onerror: () => resolve(false) }));
  await loads("iframe", address);
  return {
    socket: await opens,
    page: await fetch(address).then(() => true, () => false),
    picture: await loads("img", address + picture),
  };
}"""


@pytest.fixture
def chromium():
    """Each test here launches its own, since the async test below cannot run while one is open."""
    with open_chromium() as launched:
        yield launched


def test_the_extra_needs_nothing_of_the_simulators_own_page():
    assert [each for each in requires("shields-up") if each.startswith("simcord")] == [
        "simcord==3.2.1; extra == 'practice'"
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")
@pytest.mark.parametrize("stop", [pytest.param(signal.SIGTERM, marks=pytest.mark.long), signal.SIGINT])
def test_started_in_the_background_of_a_script_it_stops_on_a_signal(browser, stop):
    script = '"$0" practice --no-browser & echo $!; wait $!'
    with subprocess.Popen(["sh", "-c", script, SHIELDS_UP], stdout=subprocess.PIPE, text=True) as shell:
        process = int(shell.stdout.readline())
        try:
            page = Page(browser, address_in(shell.stdout.readline()))
            os.kill(process, stop)
            assert shell.wait(30) == 0
        finally:
            if shell.poll() is None:
                os.kill(process, signal.SIGKILL)
    expect(page.tab.get_by_text("The table is not running")).to_be_visible()


def test_a_port_that_is_taken_is_explained(table):
    with Table(stderr=subprocess.PIPE) as second:
        assert second.address != table.address
        assert f"usual port, {urlsplit(table.address).port}, is in use" in second.process.stderr.readline()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, 127.0.0.2 may not be there")
def test_it_listens_on_one_loopback_address_only(table):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", urlsplit(table.address).port))


async def test_it_answers_only_to_its_own_name_and_page(table):
    async with aiohttp.ClientSession(table.address) as client:

        async def status(path, **headers):
            async with client.get(
                path, headers={name.replace("_", "-"): each for name, each in headers.items()}
            ) as got:
                return got.status

        assert await status("", Host="localhost:1") == 200
        assert await status("", Sec_Fetch_Site="cross-site") == 200, "a link to it"
        assert await status("", Host="rebound.invalid") == 403
        assert await status("static/page.js", Sec_Fetch_Site="same-site") == 403
        for origin in ("http://other.invalid", "http://127.0.0.1:1", "null"):
            assert await status("socket", Origin=origin) == 403

        async with client.ws_connect("socket") as connection:
            for request in ("{", '{"do": "fly", "person": "gm"}', '{"do": "view", "person": "nobody"}'):
                await connection.send_str(request)
                assert (await connection.receive_json())["answer"]["problem"]


def test_another_site_in_the_same_browser_can_neither_read_nor_drive_it(page, browser, table, tmp_path):
    page.send("/add video-game name:Tom dr:60", "/status unit:Tom")
    aims = {"address": table.address, "picture": page.messages.last.locator("img").get_attribute("src")}
    assert page.tab.evaluate(TRY_THE_TABLE, aims) == {"socket": True, "page": True, "picture": True}

    (tmp_path / "other").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "other")) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        other = browser.new_page()
        other.goto(f"http://127.0.0.1:{site.server_port}/")
        site.shutdown()
    assert other.evaluate(TRY_THE_TABLE, aims) == {"socket": False, "page": False, "picture": False}
    assert other.frames[1].locator("#box").count() == 0
