"""Which language a message is in. Nothing else in Discord chooses one."""

import discord

from bot.i18n.words import Words
from bot.store.models import Server


def for_reader(locale: discord.Locale) -> Words:
    """Of what one person reads."""
    return Words(locale.value)


def for_channel(server: Server, locale: str | None, guild: discord.Guild | None = None) -> Words:
    """Of what a whole channel reads. `locale` is that of whoever set it going."""
    # Only a Community server has a locale of its own: all others say en-US.
    return Words(server.language, locale, guild.preferred_locale.value if guild else None)


def of_race(start: discord.Interaction[discord.Client]) -> str | None:
    """Anyone may start one, so a Community server's own language goes before theirs."""
    return None if start.guild and "COMMUNITY" in start.guild.features else start.locale.value
