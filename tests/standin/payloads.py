"""The least that discord.py accepts as each of Discord's objects."""

import discord

from bot.chat.permissions import INVITE

BOT_ID = 4242
ADMIN_PERMISSIONS = discord.Permissions(manage_guild=True, view_channel=True).value
OPTION_TYPES = {bool: 5, int: 4, str: 3}


def user(user_id):
    return {"id": str(user_id), "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def member(user_id):
    return {"user": user(user_id), "roles": [], "joined_at": None, "flags": 0}


def application():
    flags = {"bot_public": True, "bot_require_code_grant": False, "flags": 0}
    return {
        "id": str(BOT_ID),
        "name": "Tenstick",
        "description": "",
        "icon": None,
        "owner": user(1),
        "verify_key": "",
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


def guild(guild_id, channel_ids, permissions=INVITE):
    return {
        "id": str(guild_id),
        "name": "Puzzlers",
        "owner_id": "1",
        "preferred_locale": "en-US",
        "member_count": 2,
        "roles": [
            {"id": str(guild_id), "name": "@everyone", "permissions": str(permissions.value)}
        ],
        "channels": [channel(channel_id, guild_id) for channel_id in channel_ids],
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


def command(name, options):
    given = [
        {"name": key, "type": OPTION_TYPES[type(value)], "value": value}
        for key, value in options.items()
    ]
    name, _, subcommand = name.partition(" ")
    if subcommand:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": "1", "name": name, "type": 1, "options": given}
