"""Just enough of Discord, on loopback, for the real bot to run against: HTTP and a gateway socket."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count

from aiohttp import web

from tests.wire import payloads

TOKEN = "a-made-up.token.for-loopback"
CHANNEL = 1
_DISCORD_EPOCH = 1_420_070_400_000
_IDS = count()  # shared, so that two stand-ins never give out the same id


def _json(body, status=200, **headers):
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)


def words(message):
    embeds = (embed.get(part) for embed in message.get("embeds", ()) for part in ("title", "description"))
    return "\n".join(filter(None, [message.get("content"), *embeds]))


class Exchange:
    """One interaction. Awaiting it waits until its user would see a result."""

    def __init__(self, payload):
        self.payload = payload
        self.sent = time.perf_counter()
        self.requests = 0  # until the result was seen
        self.acknowledged_in = self.seen_in = self.message = None
        self._seen = asyncio.get_running_loop().create_future()

    def __await__(self):
        return self._seen.__await__()

    def receive(self, message):
        if self.message is not None:
            return
        self.requests += 1
        self.acknowledged_in = self.acknowledged_in or time.perf_counter() - self.sent
        if message and not words(message).endswith("The result follows."):
            self.message, self.seen_in = message, time.perf_counter() - self.sent
            if not self._seen.done():
                self._seen.set_result(self)

    @property
    def text(self):
        return words(self.message)

    @property
    def private(self):
        return bool(self.message.get("flags", 0) & 64) or self.requests == 2  # a deferral is always private


class StandIn:
    def __init__(self, channels):
        self.channels = channels
        self.port = None
        self.connected = asyncio.Event()
        self.cards = {}  # the words of each channel's newest standing message
        self.counts = Counter()
        self._faults = []
        self._uploads = {}
        self._exchanges = {}
        self._socket = None
        self._events = count(1)

    # What users do

    async def slash(self, command, /, channel=CHANNEL, user=1, focused=None, **options):
        data = payloads.command(command, options, focused)
        return await self.deliver(payloads.interaction(self._new_id(), 4 if focused else 2, data, channel, user))

    def upload(self, data, name="upload.json"):
        """The value for a file option."""
        file = payloads.Upload(self._new_id())
        self._uploads[str(file)] = data
        url = f"http://127.0.0.1:{self.port}/uploads/{file}"
        file.attachment = {"id": str(file), "filename": name, "size": len(data), "url": url, "proxy_url": url}
        return file

    async def press(self, card, label, user=1):
        channel = card.payload["channel"]["id"]
        buttons = (button for row in card.message["components"] for button in row["components"])
        data = {"component_type": 2, "custom_id": next(each["custom_id"] for each in buttons if each["label"] == label)}
        pressed = payloads.interaction(self._new_id(), 3, data, channel, user)
        return await self.deliver(pressed | {"message": payloads.message(1, channel, card.message)})

    async def deliver(self, payload):
        exchange = self._exchanges[payload["token"]] = Exchange(payload)
        await self._dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def ask(self, command, /, **options):
        return await asyncio.wait_for(await self.slash(command, **options), 60)

    # What goes wrong

    def fail(self, request, status, times=1):
        """The next requests that match, as `METHOD path`, get this status."""
        self._faults += [(re.compile(request), status)] * times

    async def drop_gateway(self):
        self.connected.clear()
        await self._socket.close(code=4000)

    # The gateway

    @property
    def _gateway_url(self):
        return f"ws://127.0.0.1:{self.port}/"

    def _new_id(self):
        return (int(time.time() * 1000) - _DISCORD_EPOCH << 22) + next(_IDS) % 2**22

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._events), "d": data})

    async def gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op = json.loads(frame.data)["op"] if frame.type is web.WSMsgType.TEXT else None
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2:
                await self._dispatch("READY", payloads.ready(self._gateway_url))
                await self._dispatch("GUILD_CREATE", payloads.guild(self.channels))
                self.connected.set()
            elif op == 6:
                await self._dispatch("RESUMED", {})
                self.connected.set()
        return socket

    # HTTP

    async def download(self, request):
        return web.Response(body=self._uploads[request.match_info["file"]])

    async def http(self, request):
        path = request.match_info["path"]
        fault = next((fault for fault in self._faults if fault[0].search(f"{request.method} {path}")), None)
        if fault:
            self._faults.remove(fault)
            self.counts[fault[1]] += 1
            return _json({"message": "A fault", "code": 0, "retry_after": 0.05}, fault[1], Via="1.1 stand-in")
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"])
            body["files"] = {part.filename: part.file.read() for part in form.values() if hasattr(part, "filename")}
        else:
            body = json.loads(await request.read() or "{}")
        parts = path.split("/")
        if parts[0] in {"interactions", "webhooks"}:
            return _json(self._answered(parts[2], body, callback=parts[0] == "interactions"))
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        self.counts[f"{request.method} {parts[0]}"] += 1
        if parts[0] == "channels":
            self.cards[int(parts[1])] = words(body) or self.cards.get(int(parts[1]))
            return _json(payloads.message(self._new_id(), parts[1], body))
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": self._gateway_url, "shards": 1, "session_start_limit": limit}
        known = {"users": payloads.user(payloads.APPLICATION), "oauth2": payloads.application(), "gateway": gateway}
        return _json(known.get(parts[0], []))

    def _answered(self, token, body, *, callback):
        exchange, sent = self._exchanges[token], body.get("data", {}) if callback else body
        deferred = callback and body["type"] == 5
        self.counts["callbacks"] += callback
        exchange.receive(None if deferred else sent)
        message = payloads.message(self._new_id(), exchange.payload["channel"]["id"], sent)
        if not callback:
            return message
        interaction = {"id": token, "type": 2, "response_message_id": message["id"]}
        return {"interaction": interaction, "resource": {"type": body["type"], "message": message}}


@asynccontextmanager
async def open_stand_in(channels=range(1, 51)):
    discord, app = StandIn(channels), web.Application(client_max_size=2**24)
    app.add_routes([web.get("/", discord.gateway), web.route("*", "/api/{path:.*}", discord.http)])
    app.add_routes([web.get("/uploads/{file}", discord.download)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    discord.port = runner.addresses[0][1]
    try:
        yield discord
    finally:
        await runner.cleanup()
