"""The web server of `shields-up practice`: what it serves, and to whom."""

import asyncio
import logging
import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import typer
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.client import on_a_stop_signal
from bot.practice.browser import address, markup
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
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_SECRET = web.AppKey("secret", str)

log = logging.getLogger(__name__)


@web.middleware
async def _only_with_the_secret(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse a request whose path does not begin with the secret. Every user of the machine can reach loopback."""
    given = request.rel_url.raw_path.removeprefix("/").partition("/")[0]
    if not (given.isascii() and secrets.compare_digest(given, request.app[_SECRET])):
        raise web.HTTPForbidden(text="Open the whole address that `shields-up practice` printed. It ends in a secret.")
    return await handler(request)


@web.middleware
async def _only_our_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse a request that comes from another site, unless it only follows a link to the page.

    Any site can make a browser ask loopback, or point a host name of its own at it.
    """
    is_by_our_name = request.host.partition(":")[0] in {"127.0.0.1", "localhost"}
    is_from_our_page = request.headers.get("Sec-Fetch-Site", "none") in {"same-origin", "none"}
    has_our_origin = request.headers.getall("Origin", []) in ([], [f"http://{request.host}"])
    is_for_the_page = request.path.strip("/") == request.app[_SECRET]
    if not (is_by_our_name and has_our_origin and (is_from_our_page or is_for_the_page)):
        raise web.HTTPForbidden(text="The practice table answers only its own page, at the address that it printed.")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _application(room: Room, secret: str, stopping: asyncio.Event) -> web.Application:
    async def page(request: web.Request) -> web.Response:
        return web.Response(text=markup.page(room), content_type="text/html")

    async def add_the_slash(request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{secret}/")  # the page's links are relative to it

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

    app = web.Application(middlewares=[_only_with_the_secret, _only_our_own_page])
    app[_SECRET] = secret
    app.on_response_prepare.append(_add_headers)
    app.router.add_get(f"/{secret}", add_the_slash)
    app.router.add_get(f"/{secret}/", page)
    app.router.add_get(f"/{secret}/socket", connect)
    app.router.add_get(f"/{secret}/files/{{person}}/{{id}}", file)
    app.router.add_static(f"/{secret}/static", Path(__file__).with_name("static"))
    return app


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
    database = settings.practice_database
    async with open_room(settings) as room:
        secret = address.secret_of(database)
        runner = web.AppRunner(_application(room, secret, stopping), access_log=None)
        await runner.setup()
        try:
            listening = address.listen(database)
            await web.SockSite(runner, listening).start()
            url = f"http://127.0.0.1:{listening.getsockname()[1]}/{secret}/"
            typer.echo(f"The practice table is at {url}\nPress Ctrl+C to stop. Your fight is kept for next time.")
            if open_it:
                address.open_in_a_browser(url, database)
            await _keep_time(room, stopping)
        finally:
            await runner.cleanup()
