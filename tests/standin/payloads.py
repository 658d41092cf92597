"""The least that discord.py accepts as each of Discord's objects."""

import discord

from bot.chat.api.permissions import INVITE

BOT_ID = 4242
MEMBER_PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True
).value
ADMIN_PERMISSIONS = MEMBER_PERMISSIONS | discord.Permissions(manage_guild=True).value
EXTERNAL_APPS = discord.Permissions(use_external_apps=True).value
OPTION_TYPES = {bool: 5, int: 4, str: 3}
VOICE, NEWS, PUBLIC_THREAD, PRIVATE_THREAD, FORUM = 2, 5, 11, 12, 15
REQUIRE_TAG = 1 << 4
ARCHIVED = {"archived": True}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id, nick=None):
    return {"user": user(user_id), "nick": nick, "roles": [], "joined_at": None, "flags": 0}


def application(installs, **switches):
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0} | switches
    return {
        "id": str(BOT_ID),
        "name": "Tenstick",
        "description": "",
        "icon": None,
        "owner": user(1),
        "verify_key": "",
        "integration_types_config": installs,
        **flags,
    }


def channel(channel_id, guild_id):
    return {
        "id": str(channel_id),
        "guild_id": str(guild_id),
        "type": 0,
        "name": "puzzles",
        "position": 0,
        "permission_overwrites": [],
    }


def thread(thread_id, parent_id, guild_id, *, private=False, archived=False, locked=False):
    times = {"auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    return {
        "id": str(thread_id),
        "guild_id": str(guild_id),
        "parent_id": str(parent_id),
        "owner_id": "1",
        "type": PRIVATE_THREAD if private else PUBLIC_THREAD,
        "name": "talk",
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {"archived": archived, "locked": locked, **times},
    }


def voice(channel_id, guild_id):
    return channel(channel_id, guild_id) | {"type": VOICE, "bitrate": 64_000, "user_limit": 0}


def guild(guild_id, channels, permissions=INVITE):
    return {
        "id": str(guild_id),
        "name": "Puzzlers",
        "owner_id": "1",
        "preferred_locale": "en-US",
        "member_count": 2,
        "roles": [
            {"id": str(guild_id), "name": "@everyone", "permissions": str(permissions.value)}
        ],
        "channels": [c for c in channels if "thread_metadata" not in c],
        "threads": [c for c in channels if not c.get("thread_metadata", ARCHIVED)["archived"]],
        "members": [member(BOT_ID)],
    }


def message(message_id, channel_id):
    return {
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT_ID),
        "type": 0,
        "flags": 0,
        "content": "",
        "embeds": [],
        "components": [],
    }


def kept(body):
    return {part: body[part] for part in ("content", "embeds", "components") if body.get(part)}


def command(name, options):
    """A channel or a user is given as its payload, and a role as its id with `role`."""
    things = [v for v in options.values() if type(v) is dict]
    channels = {v["id"]: v | {"permissions": "0"} for v in things if "type" in v}
    users = {v["id"]: v for v in things if "username" in v}
    roles = {v["id"]: v | {"name": "role", "position": 1} for v in things if "role" in v}

    def option(value):
        if type(value) is not dict:
            return {"type": OPTION_TYPES[type(value)], "value": value}
        return {
            "type": 8 if "role" in value else 6 if "username" in value else 7,
            "value": value["id"],
        }

    given = [{"name": key, **option(value)} for key, value in options.items()]
    name, _, subcommand = name.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {
        "id": "1",
        "name": name,
        "type": 1,
        "options": given,
        "resolved": {"channels": channels, "roles": roles, "users": users},
    }
