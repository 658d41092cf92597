"""Declaring slash commands, with every description taken from the catalogues."""

import functools
import inspect
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.chat.calls.call import Call, Interaction
from bot.i18n.words import DEFAULT_LANGUAGE, Words, catalogue

Command = app_commands.Command[Any, ..., None]
Callback = Callable[..., Coroutine[Any, Any, None]]

_IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(guild=True),
    "allowed_installs": app_commands.AppInstallationType(guild=True),
}
_ANYWHERE: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=True
    ),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=True),
}
_ADMINS = discord.Permissions(manage_guild=True)


class Translator(app_commands.Translator):
    """Slash commands' names stay as they are, so that a command is the same for everyone."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        say = Words(locale.value)
        wanted = say.language != DEFAULT_LANGUAGE and "key" in string.extras
        return say(string.extras["key"]) if wanted else None


def slash(
    name: str,
    *,
    anywhere: bool = False,
    admin: bool = False,
    group: app_commands.Group | None = None,
) -> Callable[[Callback], Command]:
    """Make a command of a function that takes a `Call` and its options. Groups are for admins.

    An option is described by `option.COMMAND-NAME` if there is one, else by `option.NAME`.
    """
    key = f"{group.name}-{name}" if group else name

    def declare(callback: Callback) -> Command:
        _, *options = inspect.signature(callback).parameters
        keys = {
            o: own if (own := f"option.{key}-{o}") in catalogue(DEFAULT_LANGUAGE) else f"option.{o}"
            for o in options
        }
        app_commands.describe(**{option: _text(key) for option, key in keys.items()})(callback)

        @functools.wraps(callback)
        async def handled(interaction: Interaction, **given: object) -> None:
            call = Call(interaction)

            async def run() -> None:
                if admin or group:
                    call.require_admin()
                await callback(call, **given)

            await call.handle(run)

        command: Command = app_commands.Command(
            name=name,
            description=_text(f"command.{key}"),
            callback=handled,
            **({} if group else _ANYWHERE if anywhere else _IN_SERVERS),
        )
        if admin:
            command.default_permissions = _ADMINS
        if group:
            group.add_command(command)
        return command

    return declare


def message_command(key: str) -> Callable[[Callback], app_commands.ContextMenu]:
    """Make an item in a message's menu, of a function that takes a `Call` and the message."""

    def declare(callback: Callback) -> app_commands.ContextMenu:
        async def handled(interaction: Interaction, message: discord.Message) -> None:
            call = Call(interaction)
            await call.handle(lambda: callback(call, message))

        return app_commands.ContextMenu(name=_text(f"command.{key}"), callback=handled, **_ANYWHERE)

    return declare


def admin_group(name: str) -> app_commands.Group:
    description = _text(f"command.{name}")
    return app_commands.Group(
        name=name, description=description, default_permissions=_ADMINS, **_IN_SERVERS
    )


def choices(group: str, values: Iterable[Any]) -> list[app_commands.Choice[Any]]:
    plain = (str(value) if isinstance(value, str) else value for value in values)
    return [app_commands.Choice(name=_text(f"{group}.{value}"), value=value) for value in plain]


def _text(key: str) -> app_commands.locale_str:
    return app_commands.locale_str(Words()(key), key=key)
