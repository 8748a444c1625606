"""What is served, and to whom."""

import asyncio
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.practice.browser import markup
from bot.practice.browser.requests import LARGEST_UPLOAD
from bot.practice.browser.tab import Tab
from bot.practice.room import Room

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


@web.middleware
async def _only_our_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site can make a browser ask loopback, or point a name of its own at it. A link to the page is harmless."""
    is_by_our_name = request.host.partition(":")[0] in {"127.0.0.1", "localhost"}
    is_from_our_page = request.headers.get("Sec-Fetch-Site", "none") in {"same-origin", "none"}
    has_our_origin = request.headers.getall("Origin", []) in ([], [f"http://{request.host}"])
    if not (is_by_our_name and has_our_origin and (is_from_our_page or request.path == "/")):
        raise web.HTTPForbidden(text="The practice table answers only its own page, at the address that it printed.")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def site(room: Room, stopping: asyncio.Event) -> web.Application:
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
