"""The web server of `shields-up practice`: what it serves, and to whom."""

import asyncio
import logging
import socket
import threading
import webbrowser
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import typer
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.client import on_a_stop_signal
from bot.practice.browser import markup
from bot.practice.browser.requests import LARGEST_UPLOAD
from bot.practice.browser.tab import Tab
from bot.practice.room import Room, open_room
from bot.settings import Settings

_HEADERS = {
    # A card's colour is the only inline style.
    "Content-Security-Policy": "default-src 'self'; style-src-attr 'unsafe-inline'; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_PORTS = range(20_000, 30_000)  # below those that systems hand out for themselves

log = logging.getLogger(__name__)


@web.middleware
async def _only_our_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse a request that comes from another site, unless it only follows a link to the page.

    Any site can make a browser ask loopback, or point a host name of its own at it.
    """
    is_by_our_name = request.host.partition(":")[0] in {"127.0.0.1", "localhost"}
    is_from_our_page = request.headers.get("Sec-Fetch-Site", "none") in {"same-origin", "none"}
    has_our_origin = request.headers.getall("Origin", []) in ([], [f"http://{request.host}"])
    if not (is_by_our_name and has_our_origin and (is_from_our_page or request.path == "/")):
        raise web.HTTPForbidden(text="The practice table answers only its own page, at the address that it printed.")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _application(room: Room, stopping: asyncio.Event) -> web.Application:
    async def page(request: web.Request) -> web.Response:
        return web.Response(text=markup.page(room), content_type="text/html")

    async def connect(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=2 * LARGEST_UPLOAD, compress=False, timeout=1)
        await socket.prepare(request)
        await Tab(room, socket).serve(until=stopping)
        return socket

    async def file(request: web.Request) -> web.Response:
        person = room.people.get(request.match_info["person"])
        messages = room.seen_by(person).values() if person else ()
        attached = (file for message in messages for file in message.attachments)
        if not (found := next((file for file in attached if file["id"] == request.match_info["id"]), None)):
            raise web.HTTPNotFound(text="That file has gone with its message.")
        shown = "inline" if found["content_type"] in markup.PICTURES else "attachment"
        return web.Response(
            body=room.file_at(found["url"]),
            content_type=found["content_type"],
            headers={"Content-Disposition": f"{shown}; filename*=UTF-8''{quote(found['filename'])}"},
        )

    app = web.Application(middlewares=[_only_our_own_page])
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/", page)
    app.router.add_get("/socket", connect)
    app.router.add_get("/files/{person}/{id}", file)
    app.router.add_static("/static", Path(__file__).with_name("static"))
    return app


def _listen(database: Path) -> socket.socket:
    """Open the table's port. It follows from the database's path, so that each table keeps an address of its own."""
    port = _PORTS[zlib.crc32(bytes(database.resolve())) % len(_PORTS)]
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError:
        typer.echo(f"The table's usual port, {port}, is in use. Is it open already? This run takes another.", err=True)
        return socket.create_server(("127.0.0.1", 0))


async def _keep_time(room: Room, stopping: asyncio.Event) -> None:
    """Move the simulator's clock on each second, so that reminders and deadlines come on time."""
    while not stopping.is_set():
        try:
            async with room.acting():
                await room.env.settle()
        except TimeoutError:
            log.warning("The bot is still busy")
        with suppress(TimeoutError):
            await asyncio.wait_for(stopping.wait(), 1)


async def play(settings: Settings, *, open_it: bool) -> None:
    """Serve the practice table until it is told to stop."""
    stopping = on_a_stop_signal()
    async with open_room(settings) as room:
        runner = web.AppRunner(_application(room, stopping), access_log=None)
        await runner.setup()
        try:
            listening = _listen(settings.practice_database)
            await web.SockSite(runner, listening).start()
            address = f"http://127.0.0.1:{listening.getsockname()[1]}/"
            typer.echo(f"The practice table is at {address}\nPress Ctrl+C to stop. Your fight is kept for next time.")
            if open_it:  # some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            await _keep_time(room, stopping)
        finally:
            await runner.cleanup()
