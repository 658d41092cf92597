"""Telling the host how far a long migration has come, so that they do not stop it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import event

from bot.store.database import Database

log = logging.getLogger(__name__)

_FIRST_SECONDS, _LATER_SECONDS = 2, 5
_FORMAT_DONE = {"UPDATE alembic_version SET", "INSERT INTO alembic_version"}


@asynccontextmanager
async def showing_progress(database: Database, old: int, new: int) -> AsyncIterator[None]:
    """From format `old`. One statement may take minutes, so it goes by the clock."""
    start, steps, was_shown = time.monotonic(), ["waiting for its turn"], False

    def begin(_: object, __: object, statement: str, *___: Any) -> None:
        steps.append(" ".join(statement.split()[:3]))

    async def show() -> None:
        nonlocal was_shown
        await asyncio.sleep(_FIRST_SECONDS)
        while True:
            was_shown, done = True, sum(step in _FORMAT_DONE for step in steps)
            log.warning(
                "Upgrading the database to format %d of %d: step %d (%s), %d s so far",
                *(min(old + done + 1, new), new, len(steps), steps[-1], time.monotonic() - start),
            )
            await asyncio.sleep(_LATER_SECONDS)

    event.listen(database.engine.sync_engine, "before_cursor_execute", begin)
    showing = asyncio.create_task(show())
    try:
        yield
    finally:
        showing.cancel()
        event.remove(database.engine.sync_engine, "before_cursor_execute", begin)
    if was_shown:
        log.warning("Upgraded the database in %d s", time.monotonic() - start)
