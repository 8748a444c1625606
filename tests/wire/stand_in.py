"""Just enough of Discord, on loopback, for the real bot to run against: HTTP and a gateway socket."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple

from aiohttp import web

from tests.wire import payloads
from tests.wire.messages import DEFERRED_UPDATE, EPHEMERAL, FORM, UPDATE, Exchange, Sent

TOKEN = "a-made-up.token.for-loopback"
CHANNEL = 1
_DISCORD_EPOCH = 1_420_070_400_000
_IDS = count()  # shared, so that two stand-ins never give out the same id


def _json(body, status=200, **headers):
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)


def _payload(sent):
    return payloads.message(sent.id, sent.channel, sent.body)


def _take(rules, line):
    """What is to happen to this request, from the first rule that matches it."""
    index = next((index for index, (pattern, _) in enumerate(rules) if re.search(pattern, line)), None)
    return None if index is None else rules.pop(index)[1]


class Hold(NamedTuple):
    reached: asyncio.Event
    released: asyncio.Event


class StandIn:
    def __init__(self, channels):
        self.channels = channels
        self.port = None
        self.connected = asyncio.Event()
        self.cards = {}  # the words of each channel's newest standing message
        self.counts = Counter()
        self.messages = {}  # each `Sent`, by its id
        self.nonces = {}
        self.commands = {}  # as they were registered
        # How things are set up on Discord's side. A test may change any of these.
        self.installs_allowed = {payloads.SERVER_INSTALL}
        self.install = payloads.SERVER_INSTALL  # that commands are used through
        self.invited = True  # whether the bot is a member of the server
        self.closed = set()  # channels that answer the bot with a 403
        self.app_permissions = {}  # by channel, where they are not those of the invite
        self.forces_private = False
        self.close_code = None  # that the gateway meets a login with
        self._faults = []
        self._holds = []
        self._uploads = {}
        self._exchanges = {}
        self._socket = None
        self._events = count(1)

    # What users do

    async def slash(self, command, /, channel=CHANNEL, user=1, focused=None, **options):
        data = payloads.command(command, options, focused)
        return await self.deliver(self._interaction(4 if focused else 2, data, channel, user))

    def _interaction(self, kind, data, channel, user):
        payload = payloads.interaction(self._new_id(), kind, data, int(channel), user, self.install)
        if int(channel) in self.app_permissions:
            payload["app_permissions"] = str(self.app_permissions[int(channel)])
        return payload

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
        data = {
            "component_type": 2,
            "custom_id": next(
                each["custom_id"] for each in buttons if re.fullmatch(f"{label}([ :].*)?", each.get("label", ""))
            ),
        }
        pressed = self._interaction(3, data, channel, user)
        held = next((sent.id for sent in self.messages.values() if sent.body is card.message), 1)
        return await self.deliver(pressed | {"message": payloads.message(held, channel, card.message)})

    async def deliver(self, payload):
        exchange = self._exchanges[payload["token"]] = Exchange(payload)
        await self._dispatch("INTERACTION_CREATE", payload)
        return exchange

    async def ask(self, command, /, **options):
        return await asyncio.wait_for(await self.slash(command, **options), 60)

    # What users see

    def said(self, phrase):
        return [message for message in self.messages.values() if phrase in message.text]

    def pinned(self):
        return [message for message in self.messages.values() if message.pinned]

    # What goes wrong

    def fail(self, request, status, times=1, **facts):
        """The next requests that match, as `METHOD path`, get this status, and any `code` or `retry_after`."""
        self._faults += [(request, (status, facts))] * times

    def hold(self, request):
        """The next request that matches is carried out, but not answered until it is released."""
        hold = Hold(asyncio.Event(), asyncio.Event())
        self._holds.append((request, hold))
        return hold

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
            elif op == 2 and self.close_code:
                await socket.close(code=self.close_code)
            elif op == 2:
                await self._dispatch("READY", payloads.ready(self._gateway_url, self.invited))
                if self.invited:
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
        line = f"{request.method} {path}"
        if fault := _take(self._faults, line):
            status, facts = fault
            self.counts[status] += 1
            return _json({"message": "A fault", "code": 0, "retry_after": 0.05} | facts, status, Via="1.1 stand-in")
        if request.content_type == "multipart/form-data":
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = {part.filename: part.file.read() for part in form.values() if hasattr(part, "filename")}
            body.get("data", body)["files"] = files  # a callback wraps its message
        else:
            body = json.loads(await request.read() or "{}")
        response = self._respond(request, path.split("/"), body)
        if hold := _take(self._holds, line):
            hold.reached.set()
            await hold.released.wait()
        return response

    def _respond(self, request, parts, body):
        if parts[0] == "interactions":
            return _json(self._called_back(self._exchanges[parts[2]], body))
        if parts[0] == "webhooks":
            return _json(self._followed_up(self._exchanges[parts[2]], request.method, body))
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _json({"message": "401: Unauthorized", "code": 0}, 401)
        self.counts[f"{request.method} {parts[0]}"] += 1
        if parts[0] == "channels":
            return self._in_a_channel(request.method, int(parts[1]), parts[2:], body)
        if parts[0] == "applications":
            return self._register(body)
        if parts[0] == "guilds" and not self.invited:
            return _json({"message": "Unknown Guild", "code": 10004}, 404)
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        known = {
            "users": payloads.user(payloads.APPLICATION),
            "oauth2": payloads.application(self.installs_allowed),
            "gateway": {"url": self._gateway_url, "shards": 1, "session_start_limit": limit},
        }
        return _json(known.get(parts[0], []))

    def _register(self, commands):
        if any(set(command["integration_types"]) - self.installs_allowed for command in commands):
            return _json({"message": "Invalid Form Body", "code": 50035}, 400)
        self.commands = {command["name"]: command for command in commands}
        return _json([])

    def _keep(self, channel, route, body):
        if self.forces_private and route != "channel":
            body = body | {"flags": EPHEMERAL}
        sent = Sent(self._new_id(), int(channel), route, body)
        self.messages[sent.id] = sent
        return sent

    def _called_back(self, exchange, body):
        self.counts["callbacks"] += 1
        interaction = {"id": exchange.payload["id"], "type": 2}
        exchange.callback = body["type"]
        if body["type"] in {DEFERRED_UPDATE, FORM}:
            exchange.receive(None)
            return {"interaction": interaction}
        sent = self._keep(exchange.payload["channel"]["id"], "response", body.get("data", {}))
        if body["type"] == UPDATE:  # the pressed message is replaced
            sent.body |= {"flags": exchange.payload["message"]["flags"]}
        exchange.receive(sent)
        interaction |= {"response_message_id": str(sent.id), "response_message_ephemeral": sent.private}
        return {"interaction": interaction, "resource": {"type": body["type"], "message": _payload(sent)}}

    def _pressed_in(self, exchange):
        pressed = exchange.payload["message"]
        unknown = Sent(int(pressed["id"]), int(pressed["channel_id"]), "response", {"flags": pressed["flags"]})
        return self.messages.get(unknown.id, unknown)

    def _followed_up(self, exchange, method, body):
        if method == "PATCH":
            is_an_update = exchange.callback == DEFERRED_UPDATE
            sent = self._pressed_in(exchange) if is_an_update else exchange.messages[0]
            sent.body = body | {"flags": sent.body.get("flags", 0)}
        else:
            sent = self._keep(exchange.payload["channel"]["id"], "follow-up", body)
        exchange.receive(sent)
        return _payload(sent)

    def _in_a_channel(self, method, channel, rest, body):
        if not self.invited or channel in self.closed:
            self.counts[403] += 1
            return _json({"message": "Missing Access", "code": 50001}, 403)
        if not rest:
            return _json(payloads.channel(channel))
        if method == "GET":  # the messages after one. Nobody chats here
            return _json([])
        if method == "POST":
            sent = self._post(channel, body)
        else:
            # One that is not known was posted before the database was copied here.
            sent = self.messages.setdefault(int(rest[-1]), Sent(int(rest[-1]), channel, "channel", {}))
            if "pins" in rest:
                sent.pinned = method == "PUT"
            elif method == "DELETE":
                del self.messages[sent.id]
            else:
                sent.body = sent.body | body
        if body and sent.route == "channel" and not self._exchange_of(sent.body):
            self.cards[channel] = sent.text
        return _json(_payload(sent))

    def _post(self, channel, body):
        """A nonce that is used again gets the first message back."""
        if body["nonce"] not in self.nonces:
            assert len(body["nonce"]) <= 25
            sent = self.nonces[body["nonce"]] = self._keep(channel, "channel", body)
            if exchange := self._exchange_of(body):
                exchange.receive(sent)
        return self.nonces[body["nonce"]]

    def _exchange_of(self, body):
        """A result that is posted through the channel has its interaction's id in its nonce."""
        return self._exchanges.get(body.get("nonce", "").partition(":")[0])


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
