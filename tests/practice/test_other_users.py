"""What another user of the same machine can reach."""

import os
import stat
import sys
import time
from urllib.parse import urlsplit

import aiohttp
import pytest

from tests.command_line import shields_up
from tests.practice.page import Page, Table, open_browser

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX modes and scripts")


def secret_of(table):
    return urlsplit(table.address).path.strip("/")


def open_to_others(folder):
    ours = [path for top in folder.glob("test-practice*") for path in (top, *top.rglob("*"))]
    return [path.name for path in ours if stat.S_IMODE(path.stat().st_mode) & 0o077]


async def test_nothing_is_served_without_the_secret(table):
    root = f"http://{urlsplit(table.address).netloc}/"
    async with aiohttp.ClientSession() as client:
        for start in (root, f"{root}é/", f"{table.address[:-2]}/", f"{table.address[:-1]}0/"):
            for route in ("", "socket", "static/page.js", "files/gm/1"):
                async with client.get(start + route) as got:
                    assert got.status == 403
                    assert secret_of(table) not in await got.text() + str(got.headers)
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await client.ws_connect(f"{root}socket")

        async with client.get(table.address.rstrip("/")) as got:
            assert (got.status, str(got.url)) == (200, table.address)
            assert (got.headers["Referrer-Policy"], got.headers.get("Set-Cookie")) == ("no-referrer", None)


def test_the_secret_outlasts_a_fresh_start_and_does_not_follow_from_the_path(table, tmp_path):
    first = table.address
    table.stop()
    assert table.start("--fresh").address == first
    table.stop()
    (tmp_path / "test-practice.secret").write_text("")
    assert table.start().address != first
    assert len(secret_of(table)) >= 32


@posix_only
def test_the_browser_is_opened_with_no_secret_on_its_command_line(tmp_path):
    class Opening(Table):
        def launch(self, arguments, stdout):
            return super().launch(["practice"], stdout)

    given, fake = tmp_path / "given", tmp_path / "browser"
    fake.write_text(f'#!/bin/sh\necho "$@" > "{given}.partial" && mv "{given}.partial" "{given}"\n')
    fake.chmod(0o700)
    with Opening(env=os.environ | {"BROWSER": str(fake)}, umask=0) as table:
        for _ in range(3000):
            if given.exists():
                break
            time.sleep(0.01)
        assert secret_of(table) not in given.read_text()
        assert open_to_others(tmp_path) == []
        with open_browser() as browser:
            assert Page(browser, given.read_text().strip()).tab.url == table.address


@posix_only
@pytest.mark.long
def test_messages_and_saved_files_are_private_even_those_of_an_earlier_release(tmp_path):
    script = "/add video-game name:Spy dr:60 visibility:unseen\n/export\n"
    assert "Saved" in shields_up("practice", "--terminal", script=script).stdout
    assert open_to_others(tmp_path) == []

    for name in ("test-practice.messages", "test-practice.files"):
        (tmp_path / name).chmod(0o755)
    shields_up("practice", "--terminal")
    assert open_to_others(tmp_path) == []
