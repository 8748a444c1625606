"""The channel's recent messages, kept between runs. The simulator holds them only in memory.

Each has a file of its own, so that a change is one small write, and a page and a terminal can share them.
"""

import logging
import os
import re
from dataclasses import replace
from pathlib import Path

import simcord
from pydantic import BaseModel, ValidationError
from simcord.backend.models import Message

from bot.practice import private_files

MOST_MESSAGES = 1_000
_NAME = re.compile(r"[0-9]+\.json")

log = logging.getLogger(__name__)


class _Kept(BaseModel, ser_json_bytes="base64", val_json_bytes="base64"):
    """What one message's file holds."""

    message: Message
    files: dict[str, bytes] = {}  # by URL


class Scrollback:
    def __init__(self, env: simcord.Env, channel: simcord.ChannelHandle, folder: Path) -> None:
        self._in_channel = env.backend.messages[channel.id]
        self._files = env.backend.cdn._blobs
        self._folder = folder
        self._known: dict[str, int] = {}  # when each file was written, as this table last saw it
        # As the last action left them, oldest first. A change makes a new dict, and a new copy of its message.
        self.messages: dict[int, Message] = {}

    def clear(self) -> None:
        for path in self._folder.glob("*.json"):
            path.unlink()

    def catch_up(self) -> None:
        """Read what was written by an earlier run, or by another table that is open on the same database."""
        try:
            with os.scandir(self._folder) as files:
                written = {file.name: file.stat().st_mtime_ns for file in files if _NAME.fullmatch(file.name)}
        except OSError:  # there is no folder yet, or a file went while it was listed
            return
        gone = {int(Path(name).stem) for name in self._known.keys() - written.keys()}
        for key in gone:
            self._in_channel.pop(key, None)
        read = (self._read(self._folder / name) for name, _ in written.items() - self._known.items())
        self._note([message for message in read if message], gone)
        self._known = written

    def keep(self) -> None:
        """Write the messages that have changed. It compares them all, since private messages raise no event."""
        for old in sorted(self._in_channel)[:-MOST_MESSAGES]:
            if not self._in_channel[old].pinned:
                del self._in_channel[old]
        changed = [now for key, now in self._in_channel.items() if now != self.messages.get(key)]
        gone = self.messages.keys() - self._in_channel.keys()
        self._note(changed, gone)
        try:
            for message in changed:
                self._write(message)
            for key in gone:
                self._path(key).unlink(missing_ok=True)
        except OSError as error:
            log.warning("Messages will not outlast a restart, though the fight will: %s", error)

    def _path(self, message: int) -> Path:
        return self._folder / f"{message}.json"

    def _note(self, changed: list[Message], gone: set[int]) -> None:
        if changed or gone:
            latest = self.messages | {message.id: replace(message) for message in changed}
            self.messages = {key: latest[key] for key in sorted(latest.keys() - gone)}

    def _read(self, path: Path) -> Message | None:
        try:
            kept = _Kept.model_validate_json(path.read_bytes())
        except (OSError, ValidationError):
            log.warning("%s cannot be read, so that message is left out. The fight is not affected.", path)
            return None
        self._in_channel[kept.message.id] = kept.message
        self._files.update(kept.files)
        return kept.message

    def _write(self, message: Message) -> None:
        kept = _Kept(message=message, files={file["url"]: self._files[file["url"]] for file in message.attachments})
        path = self._path(message.id)
        unfinished = path.with_suffix(".tmp")
        private_files.write(unfinished, kept.model_dump_json(exclude_defaults=True).encode())
        self._known[path.name] = unfinished.replace(path).stat().st_mtime_ns
