"""What the solving commands need to know of a server, kept for a moment to spare the database."""

import asyncio
import logging
import time
from typing import NamedTuple

from bot.game import rounds, servers
from bot.store.database import Database
from bot.store.models import Server
from solver.kinds import KINDS

log = logging.getLogger(__name__)

_KEPT_SECONDS, _KEPT_SERVERS = 5, 1_000


class Glance(NamedTuple):
    server: Server
    open_until: dict[tuple[str, str], int]  # by kind and gist

    def spoils(self, kind: str, code: str, now: int) -> bool:
        return bool(self.open_until) and now < self.open_until.get(
            (kind, KINDS[kind].gist(code)), 0
        )


class Glances:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._kept: dict[int | None, tuple[float, asyncio.Task[Glance]]] = {}

    async def at(self, server_id: int | None, now: int) -> Glance:
        expires, task = self._kept.get(server_id, (0, None))
        if task is None or expires < time.monotonic():
            if len(self._kept) >= _KEPT_SERVERS:
                self._kept.clear()
            task = asyncio.create_task(self._load(server_id, now))
            self._kept[server_id] = time.monotonic() + _KEPT_SECONDS, task
        return await asyncio.shield(task)

    def forget(self, server_id: int) -> None:
        self._kept.pop(server_id, None)

    async def _load(self, server_id: int | None, now: int) -> Glance:
        try:
            if server_id:
                running = await rounds.open_in(self._database, server_id, now)
                gists = {(r.kind, KINDS[r.kind].gist(r.puzzle)): r.closes_at or 0 for r in running}
                return Glance(await servers.get(self._database, server_id), gists)
        except Exception as error:  # solving does not need the database, so it goes on without
            log.warning("Could not read server %s: %r", server_id, error)
        return Glance(await servers.get(self._database, None), {})
