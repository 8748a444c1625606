"""The JSON that Discord sends, with only the fields that discord.py needs."""

from bot.client import PERMISSIONS


class Upload(int):
    """A file's id. Its `attachment` is what Discord tells of it."""


APPLICATION, GUILD = 900, 901
_MOMENT = "2026-01-01T00:00:00+00:00"
_OPTION_TYPES = {str: 3, int: 4, bool: 5, float: 10, Upload: 11}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def application():
    about = {"name": "Bot", "description": "", "icon": None, "verify_key": "", "owner": user(1)}
    return {"id": str(APPLICATION), "bot_public": True, "bot_require_code_grant": False, **about}


def channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "bridge", "position": 0}


def guild(channels):
    return {"id": str(GUILD), "name": "Loopback", "member_count": 1, "channels": [*map(channel, channels)]}


def ready(gateway):
    return {
        "user": user(APPLICATION),
        "guilds": [{"id": str(GUILD), "unavailable": True}],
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


def interaction(interaction_id, kind, data, channel_id, user_id):
    return {
        "id": str(interaction_id),
        "token": str(interaction_id),
        "application_id": str(APPLICATION),
        "version": 1,
        "type": kind,
        "data": data,
        "guild_id": str(GUILD),
        "channel": channel(channel_id),
        "member": {"user": user(user_id), "roles": [], "joined_at": _MOMENT, "flags": 0, "permissions": "0"},
        "app_permissions": str(PERMISSIONS.value),
        "attachment_size_limit": 10 * 2**20,
    }
