"""The JSON that Discord sends, with only the fields that discord.py needs."""

from bot.client import PERMISSIONS


class Upload(int):
    """A file's id. Its `attachment` is what Discord tells of it."""


APPLICATION, GUILD = 900, 901
PRIVATE_THREAD, GROUP_DM = 90_001, 90_002  # neither is among the server's channels
SERVER_INSTALL, USER_INSTALL = 0, 1
_MOMENT = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, Upload: 11}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application(installs):
    about = {"name": "Bot", "description": "", "icon": None, "verify_key": "", "owner": user(1)}
    about["integration_types_config"] = {str(install): {} for install in installs}
    return {"id": str(APPLICATION), "bot_public": True, "bot_require_code_grant": False, **about}


def channel(channel_id):
    if channel_id == GROUP_DM:
        return {"id": str(channel_id), "type": 3, "name": "friends", "recipients": []}
    if channel_id == PRIVATE_THREAD:
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _MOMENT}
        about = {"guild_id": str(GUILD), "parent_id": "1", "owner_id": "1", "message_count": 0, "member_count": 1}
        return {"id": str(channel_id), "type": 12, "name": "aside", "thread_metadata": metadata, **about}
    return {"id": str(channel_id), "type": 0, "name": "bridge", "position": 0}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": _MOMENT, "flags": 0}


def guild(channels):
    everyone = {"id": str(GUILD), "name": "@everyone", "permissions": str(PERMISSIONS.value)}
    people = {"member_count": 1, "members": [member(APPLICATION)], "roles": [everyone]}
    return {"id": str(GUILD), "name": "Loopback", "channels": [*map(channel, channels)], **people}


def ready(gateway, invited):
    return {
        "user": user(APPLICATION),
        "guilds": [{"id": str(GUILD), "unavailable": True}] if invited else [],
        "session_id": "1",
        "resume_gateway_url": gateway,
        "shard": [0, 1],
        "application": {"id": str(APPLICATION), "flags": 0},
    }


def message(message_id, channel_id, sent):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(APPLICATION),
        "type": 0,
        "timestamp": _MOMENT,
        "content": sent.get("content") or "",
        "embeds": sent.get("embeds", []),
        "components": sent.get("components", []),
        "flags": sent.get("flags", 0),
    }


def command(name, options, focused=None):
    top, *sub = name.split()
    filled = [
        {"name": option.replace("_", "-"), "type": _OPTION_TYPES[type(value)], "value": value}
        | ({"focused": True} if option == focused else {})
        for option, value in options.items()
    ]
    files = {str(value): value.attachment for value in options.values() if isinstance(value, Upload)}
    filled = [option | {"value": str(option["value"])} if option["type"] == 11 else option for option in filled]
    return {
        **({"resolved": {"attachments": files}} if files else {}),
        "id": "1",
        "name": top,
        "type": 1,
        "options": [{"name": sub[0], "type": 1, "options": filled}] if sub else filled,
    }


def interaction(interaction_id, kind, data, channel_id, user_id, install=SERVER_INSTALL):
    in_the_server = {"guild_id": str(GUILD), "member": member(user_id) | {"permissions": "0"}}
    return {
        "id": str(interaction_id),
        "token": str(interaction_id),
        "application_id": str(APPLICATION),
        "version": 1,
        "type": kind,
        "data": data,
        "channel": channel(channel_id),
        **({"user": user(user_id)} if channel_id == GROUP_DM else in_the_server),
        "authorizing_integration_owners": {str(install): str(user_id if install == USER_INSTALL else GUILD)},
        "app_permissions": str(PERMISSIONS.value),
        "attachment_size_limit": 10 * 2**20,
    }
