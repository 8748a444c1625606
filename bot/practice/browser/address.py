"""The page's address: its port, its secret, and how a browser is sent there."""

import re
import secrets
import socket
import threading
import webbrowser
import zlib
from pathlib import Path

import typer

from bot.practice import private_files
from bot.practice.browser import markup
from bot.store.files import explained

_PORTS = range(20_000, 30_000)  # below those that systems hand out for themselves
_SECRET_BYTES = 24
_SECRET = re.compile(rb"[0-9a-f]{%d}" % (2 * _SECRET_BYTES))


def listen(database: Path) -> socket.socket:
    """Open the table's port. It follows from the database's path, so that each table keeps an address of its own."""
    port = _PORTS[zlib.crc32(bytes(database.resolve())) % len(_PORTS)]
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        typer.echo(f"The table's usual port, {port}, is in use. Is it open already? This run takes another.", err=True)
        return socket.create_server(("127.0.0.1", 0))


def secret_of(database: Path) -> str:
    """The secret with which every path on the site begins. It is made once, and kept in a file beside the database.

    It is in the path and not in a cookie, since a browser sends a cookie to every port of the machine.
    """
    file = database.with_suffix(".secret")
    with explained(file):
        private_files.close_to_others(file)
        if not (file.exists() and _SECRET.fullmatch(file.read_bytes().strip())):
            private_files.write(file, secrets.token_hex(_SECRET_BYTES).encode())
        return file.read_bytes().strip().decode()


def open_in_a_browser(address: str, database: Path) -> None:
    """Open a private file that leads on to the address, since any user can read a browser's command line."""
    file = database.with_suffix(".html").resolve()
    with explained(file):
        private_files.write(file, markup.redirect(address).encode())
    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()
