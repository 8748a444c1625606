"""All that one person is shown, for pairs of fights that differ only in a secret and must look the same."""

import re

from bot.practice import display
from tests.server import open_server, text_of

LOOKING = ["/map", "/map private:true", "/status", "/status private:true", "/play"]
LOOKING += ["/log", "/log private:true", "/log file:true private:true"]


class Witness:
    """It notes the words of each message, the bytes of each file, and unless told not to, the ids of the buttons."""

    def __init__(self, server, who, *, with_ids=True):
        self.server, self.who, self.with_ids, self.seen = server, who, with_ids, []

    def _note(self, message):
        files = [self.server.room.file(file) for file in message.attachments]
        parts = [part.custom_id for part in (*display.buttons(message), *display.menus(message)) if self.with_ids]
        self.seen.append((re.sub(r"\d{15,}|<t:\d+", "someone", text_of(message)), parts, files))

    def note_answer(self, answer):
        self.seen.append([message.flags.ephemeral for message in answer.messages])
        for message in answer.messages:
            self._note(message)

    async def say(self, *lines):
        for line in lines:
            answer = await self.server.say(line)
            if (line.split()[0] if line.startswith("@") else "@gm") == f"@{self.who}":
                self.note_answer(answer)
            else:
                assert not answer.refused, f"{line}: {answer}"
        return answer

    async def look_around(self, *more):
        await self.say(*(f"@{self.who} {line}" for line in (*LOOKING, *more)))
        self.seen.append(await self.server.suggest(self.who, "hit", "target"))
        for message in self.server.channel.history(viewer=self.server.people[self.who]):
            if not message.flags.ephemeral:
                self._note(message)


async def seen_with_each(folder, witness_at, play, secrets):
    """Plays once with each secret, on a server of its own, and gives what was seen each time."""
    seen = []
    for number, secret in enumerate(secrets):
        async with open_server(folder / f"{number}.db") as server:
            witness = witness_at(server)
            await play(witness, *secret)
            seen.append(witness.seen)
    return seen
