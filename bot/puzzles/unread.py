"""Owning up to the words of a question that were not understood."""

import re
from collections.abc import Sequence

from bot.i18n.words import Words
from bot.puzzles.protocol import Reply


def admission(say: Words, unread: Sequence[str]) -> list[str]:
    """It may be posted in public, so nothing is kept that could be markup, a mention or a link."""
    harmless = (re.sub(r"[^\w '’+×÷/,()-]|_", "", words.replace("*", "×")) for words in unread)
    return [say("list.unread", words=say.quoted(harmless))] if unread else []


def footnote(say: Words, reply: Reply, unread: Sequence[str]) -> list[str]:
    """Unless `no_answer` has said it."""
    return [] if reply.impossible else admission(say, unread)


def no_answer(say: Words, verdict: str, proof: str, unread: Sequence[str]) -> list[str]:
    """A search proves nothing about a task that was only partly understood."""
    if unread:
        return [say("list.none-as-read"), *admission(say, unread)]
    return [say(verdict), say(proof)]
