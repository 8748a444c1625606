"""What the stand-in keeps of the bot's messages, and of each interaction."""

import asyncio
import time
from dataclasses import dataclass

EPHEMERAL = 64
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, FORM = 4, 5, 6, 7, 9  # the types of callback


def words(message):
    embeds = (embed.get(part) for embed in message.get("embeds", ()) for part in ("title", "description"))
    return "\n".join(filter(None, [message.get("content"), *embeds]))


@dataclass
class Sent:
    """A message as it reads now."""

    id: int
    channel: int
    route: str  # "response", "follow-up" or "channel"
    body: dict
    pinned: bool = False

    @property
    def text(self):
        return words(self.body)

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)


class Exchange:
    """One interaction. Awaiting it waits until its user would see a result."""

    def __init__(self, payload):
        self.payload = payload
        self.sent = time.perf_counter()
        self.callback = None  # the type of its first response
        self.requests = 0  # until the result was seen
        self.acknowledged_in = self.seen_in = self.message = self.private = None
        self.messages = []  # each `Sent` that has come of it so far
        self._seen = asyncio.get_running_loop().create_future()

    def __await__(self):
        return self._seen.__await__()

    def receive(self, sent):
        if sent and sent not in self.messages:
            self.messages.append(sent)
        if self.message is not None:
            return
        self.requests += 1
        self.acknowledged_in = self.acknowledged_in or time.perf_counter() - self.sent
        if sent and sent.body.keys() != {"flags"} and not sent.text.startswith("Done. The result follows."):
            self.message, self.private, self.seen_in = sent.body, sent.private, time.perf_counter() - self.sent
            if not self._seen.done():
                self._seen.set_result(self)

    @property
    def text(self):
        return words(self.message)

    @property
    def public(self):
        return [message for message in self.messages if not message.private]
