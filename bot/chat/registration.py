"""Getting the slash commands to Discord, and saying what is wrong if they are not there."""

import hashlib
import json
import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat.api.connecting import FAILURES
from bot.chat.api.permissions import INVITE
from bot.chat.calls.slash import Translator
from bot.chat.commands import COMMANDS
from bot.chat.ui import mentions
from bot.store.database import Database

log = logging.getLogger(__name__)

_Payload = list[dict[str, Any]]

_ENTRY_POINT = 4  # the command that launches an Activity
_GUILD_INSTALL = 0  # an installation context
_PRIVATE_CHANNEL = 2  # an interaction context, which only a user's own install reaches
_SCOPES = {"bot", "applications.commands"}
_INSTALLATION_PAGE = "on the Installation page at https://discord.com/developers/applications"
_SERVERS_ONLY = f"The commands work only in servers: tick User Install {_INSTALLATION_PAGE}."


async def register(tree: app_commands.CommandTree[Any], database: Database) -> bool:
    """Whether Discord now has this release's commands."""
    application, refusal, is_taken = await _set_up(tree.client.application, database), "", True
    for_users = bool(application.user_integration_config)
    try:
        try:
            await _sync(tree, database, for_users)
        except discord.HTTPException as error:
            if error.status != 400 or not for_users:
                raise
            await _sync(tree, database, for_users=False)
            refusal = f"Discord took the commands for servers only ({_cause(error)})."
    except FAILURES as error:
        refusal = f"Discord did not take the commands ({_cause(error)}): the bot keeps trying."
        is_taken = False
    await database.set_note(f"refusal {application.id}", refusal)
    for problem in filter(None, [refusal, *await problems(application, database)]):
        log.warning("%s", problem)
    return is_taken


async def learn_ids(client: discord.Client) -> None:
    """For a process that does not sync. Without them, a command's name is only text."""
    with suppress(*FAILURES):
        mentions.learn(await _listed(client))


async def problems(application: discord.AppInfo, database: Database | None) -> list[str]:
    """Each with its fix. If the host turned User Install off again, that is no problem."""
    found = install_problems(application) if database else []  # the first start mends them
    if database and _SERVERS_ONLY in found and await database.note(_set_up_note(application)):
        found.remove(_SERVERS_ONLY)
    if application.bot_require_code_grant:
        found.append(
            "The invite link cannot add the bot: turn off Requires OAuth2 Code Grant on the Bot "
            "page at https://discord.com/developers/applications."
        )
    return found


def install_problems(application: discord.AppInfo) -> list[str]:
    """Those that the bot can mend by itself."""
    found = [] if application.user_integration_config else [_SERVERS_ONLY]
    if application.bot_public and not _adds_the_bot(application):
        found.append(
            "Add App does not add the bot with its permissions: use the invite link, or give "
            f"Guild Install the bot scope and the permissions in that link {_INSTALLATION_PAGE}."
        )
    return found


async def command_problem(client: discord.Client, database: Database) -> str | None:
    if refusal := await database.note(f"refusal {client.application_id}"):
        return refusal
    if missing := _missing(await _listed(client)):
        return f"Discord lacks /{', /'.join(missing)}: start the bot, which registers them."
    return None


async def _set_up(application: discord.AppInfo | None, database: Database) -> discord.AppInfo:
    """A new application installs to servers only, and its Add App button adds no bot.

    That is mended once. Whatever the host changes afterwards is their choice.
    """
    assert application
    if await database.note(note := _set_up_note(application)):
        return application
    if install_problems(application):
        given, had_users = _guild_install(application), application.user_integration_config
        try:
            application = await application.edit(
                guild_install_scopes=sorted(_SCOPES.union(given.scopes if given else ())),
                guild_install_permissions=INVITE | given.permissions if given else INVITE,
                user_install_scopes=["applications.commands"],
            )
        except FAILURES as error:
            log.warning("Discord did not let the bot set how it is installed: %s", error)
            return application
        log.warning(
            "%s Add App now adds the bot. This is done only once, and you can change it %s.",
            "User Install is on." if had_users else "Turned on User Install.",
            _INSTALLATION_PAGE,
        )
    await database.set_note(note, "set")
    return application


def _set_up_note(application: discord.AppInfo) -> str:
    return f"installs {application.id}"


def _guild_install(application: discord.AppInfo) -> discord.AppInstallParams | None:
    config = application.guild_integration_config
    return config.oauth2_install_params if config else None


def _adds_the_bot(application: discord.AppInfo) -> bool:
    given = _guild_install(application)
    return bool(given and _SCOPES.issubset(given.scopes) and given.permissions >= INVITE)


async def _sync(tree: app_commands.CommandTree[Any], database: Database, for_users: bool) -> None:
    """Discord allows 200 new commands a day, so an unchanged set is not sent again."""
    client, note = tree.client, f"commands {tree.client.application_id}"
    ours = [await command.get_translated_payload(tree, Translator()) for command in COMMANDS]
    ours = ours if for_users else _for_servers(ours)
    digest = hashlib.sha256(json.dumps(ours, sort_keys=True).encode()).hexdigest()
    mentions.learn(listed := await _listed(client))
    # Discord refuses a sync that would drop an Activity's command.
    kept = [command for command in listed if command.get("type") == _ENTRY_POINT]
    is_whole = not _missing(listed) and len(listed) == len(ours) + len(kept)
    if is_whole and await database.note(note) == digest:
        return
    mentions.learn(
        await client.http.bulk_upsert_global_commands(client.application_id, ours + kept)
    )
    await database.set_note(note, digest)
    log.info("Synced %d commands", len(ours))


def _cause(error: Exception) -> str:
    return " ".join(str(error).split())[:300] or type(error).__name__


async def _listed(client: discord.Client) -> _Payload:
    return [dict(c) for c in await client.http.get_global_commands(client.application_id or 0)]


def _missing(listed: _Payload) -> list[str]:
    names = {command["name"] for command in listed}
    return [command.name for command in COMMANDS if command.name not in names]


def _for_servers(commands: _Payload) -> _Payload:
    return [
        command
        | {
            "integration_types": [_GUILD_INSTALL],
            "contexts": [context for context in command["contexts"] if context != _PRIVATE_CHANNEL],
        }
        for command in commands
    ]
