"""A forum's post is a thread, made with its first message by a route that takes no nonce."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime

import discord

from bot.chat.api.permissions import usable_tags
from bot.chat.ui.message import Message


async def post(
    forum: discord.ForumChannel, name: str, message: Message, mentions: discord.AllowedMentions
) -> int:
    """Return the thread's id, which is also its first message's."""
    usable = usable_tags(forum, forum.permissions_for(forum.guild.me))
    tags = usable[:1] if forum.flags.require_tag else []
    made = await forum.create_thread(
        name=name[:100], applied_tags=tags, allowed_mentions=mentions, **message.to_send()
    )
    return made.thread.id


async def first_messages(
    forum: discord.ForumChannel, since: datetime
) -> AsyncIterator[discord.Message]:
    """Of the bot's own posts. One may have been archived while the bot was off."""
    threads = [
        thread for thread in await forum.guild.active_threads() if thread.parent_id == forum.id
    ]
    async for thread in forum.archived_threads(limit=100):
        threads.append(thread)
    for thread in threads:
        is_recent = discord.utils.snowflake_time(thread.id) >= since
        if is_recent and thread.owner_id == forum.guild.me.id:
            with suppress(discord.NotFound):
                yield await thread.fetch_message(thread.id)
