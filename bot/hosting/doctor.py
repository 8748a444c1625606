"""`shields-up doctor`: checks of the settings, the database and the token."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import discord
from dotenv import dotenv_values

from bot.client import invite_link
from bot.hosting.service import BadToken, NoConnection, login_explained, token_of
from bot.settings import Settings
from bot.store import UnusableDatabase, files

_LEAST_ROOM = 50 * 2**20


class Finding(NamedTuple):
    subject: str
    is_ok: bool
    words: str


def check_settings() -> Iterator[Finding]:
    known = {f"SHIELDS_UP_{name.upper()}" for name in Settings.model_fields if name != "token"}
    names = {name.upper() for name in (*os.environ, *dotenv_values(".env", encoding="utf-8-sig"))}
    for name in sorted(names - known - {"SHIELDS_UP_SAMPLES"}):
        if name.startswith("SHIELDS_UP_"):
            yield Finding("Settings", False, f"{name} is not a setting. These are: {', '.join(sorted(known))}.")
    source = (
        f"{Path('.env').resolve()} and the environment"
        if Path(".env").exists()
        else "the environment; there is no .env here"
    )
    yield Finding("Settings", True, f"read from {source}.")


def check_database(path: Path) -> Finding:
    try:
        version = files.vet(path)
    except UnusableDatabase as error:
        return Finding("Database", False, str(error))
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not (folder.is_dir() and all(os.access(place, os.W_OK) for place in (folder, path) if place.exists())):
        return Finding(
            "Database", False, f"{path} cannot be written. Mend its permissions, or set SHIELDS_UP_DATABASE."
        )
    if shutil.disk_usage(folder).free < _LEAST_ROOM:
        return Finding("Database", False, f"the disk that holds {path} is nearly full. Free some space.")
    if not version:
        return Finding("Database", True, f"{path} will be created at the first run.")
    upgrade = " It will be backed up and upgraded at the next run." if version < len(files.migrations()) else ""
    return Finding("Database", True, f"{path} is sound.{upgrade}")


async def check_token(settings: Settings) -> Finding:
    try:
        token = token_of(settings)
        with login_explained():
            async with discord.Client(intents=discord.Intents.none()) as client:
                await client.login(token)
                assert client.application_id
                return Finding(
                    "Token", True, f"it is {client.user}'s. Invite link: {invite_link(client.application_id)}"
                )
    except (BadToken, NoConnection) as error:
        return Finding("Token", False, str(error))
