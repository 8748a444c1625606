"""One open page. Its requests are answered in order, each after the changes that it made have been sent."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, assert_never

import simcord
from aiohttp import WSMsgType, web
from pydantic import ValidationError
from simcord.backend.models import Message

from bot.practice.browser import lines, markup, requests
from bot.practice.room import Room
from bot.practice.script import Mistyped
from bot.practice.suggestions import suggest

Answer = dict[str, Any]

_GLANCE = 0.2  # seconds between looks for what other pages, or the bot alone, have done
_PATIENCE = 1  # second

log = logging.getLogger(__name__)


class Tab:
    def __init__(self, room: Room, socket: web.WebSocketResponse) -> None:
        self._room = room
        self._socket = socket
        self._viewer: simcord.MemberActor | None = None
        self._drawn_from: dict[int, Message] | None = None  # None until this viewer has had the whole channel
        self._form: simcord.InteractionResult | None = None

    async def serve(self, until: asyncio.Event) -> None:
        with suppress(ConnectionError):
            while not until.is_set():
                try:
                    frame = await self._socket.receive(_GLANCE)
                except TimeoutError:
                    await self._send_changes()
                    continue
                if frame.type is not WSMsgType.TEXT:
                    break
                answer = await self._answer_showing_progress(frame.data)
                await self._send_changes()
                await self._socket.send_json({"answer": answer})
        await self._socket.close()

    async def _answer_showing_progress(self, text: str) -> Answer:
        """Answer a request. If that takes seconds, as a balance does, send whatever the bot shows meanwhile."""
        answering = asyncio.create_task(self._answer(text))
        while not (await asyncio.wait([answering], timeout=_PATIENCE))[0]:
            self._room.scrollback.keep()
            await self._send_changes()
        return answering.result()

    async def _answer(self, text: str) -> Answer:
        try:
            request = requests.read_request(text)
            async with self._room.acting():
                return await self._do(request, self._room.person(request.person))
        except ValidationError:
            return {"problem": "The table could not read that. Reload the page, and try again."}
        except TimeoutError:
            return {"notice": "The bot is still working on that."}
        except Mistyped as error:
            return {"problem": str(error), "wantsFile": isinstance(error, lines.FileWanted)}
        except Exception:
            log.exception("The practice table could not answer its page")
            return {"problem": "Something went wrong at the table. Its terminal has the error."}

    async def _do(self, request: requests.Request, person: simcord.MemberActor) -> Answer:
        room = self._room
        match request:
            case requests.View():
                self._viewer = person
                self._drawn_from = None
                result = None
            case requests.Suggest():
                return {"suggestions": [each._asdict() for each in await suggest(room, person.name, request.line)]}
            case requests.Send():
                result = await lines.send(room, person, request.line, request.file)
            case requests.Press():
                result = await person.click(room.message(person, request.message), custom_id=request.control)
            case requests.Choose():
                result = await room.choose(person, request.message, request.control, request.values)
            case requests.Submit():
                if self._form is None:
                    raise Mistyped("This form is from before the table restarted. Cancel it, and open it again.")
                result = await person.submit_modal(self._form, request.entered)
            case requests.Dismiss():
                room.dismiss(room.message(person, request.message))
                result = None
            case _:
                assert_never(request)
        return self._outcome(result) if result else {}

    def _outcome(self, result: simcord.InteractionResult) -> Answer:
        if not result.acknowledged:
            return {"problem": "The bot did not answer."}
        if result.modal:
            self._form = result
            return {"form": markup.form(result.modal)}
        if self._viewer and result.response and not self._room.can_see(self._viewer, result.response):
            return {"notice": "The reply is private. Switch to whoever sent that line to read it."}
        return {}

    async def _send_changes(self) -> None:
        room = self._room
        viewer = self._viewer
        before = self._drawn_from
        now = self._room.scrollback.messages
        if viewer is None or now is before:
            return
        self._drawn_from = now
        seen = room.seen_by(viewer)
        changed = [message for key, message in seen.items() if before is None or message is not before.get(key)]
        live_card = await room.live_card()
        changes = {
            "person": viewer.name,
            "whole": before is None,
            "messages": "".join(markup.message(room, viewer, message) for message in changed),
            "gone": [str(key) for key, old in (before or {}).items() if key not in now and old.visible_to(viewer.id)],
            "pinned": str(live_card) if live_card in seen and seen[live_card].pinned else None,
            "liveCard": str(live_card),
            "hasHadAFight": live_card is not None,
            "pings": {name: room.last_ping(person) for name, person in room.people.items()},
        }
        await self._socket.send_json({"changes": changes})
