"""What the solving commands need to know of a server, kept for a moment to spare the database."""

import logging
from typing import NamedTuple

from bot.game import rounds, servers
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import puzzle_of
from bot.recent import Recent
from bot.store.database import Database
from bot.store.models import Server

log = logging.getLogger(__name__)

_KEPT_SECONDS = 5


class CachedServer(NamedTuple):
    server: Server
    open_until: dict[Puzzle, int]


class ServerCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent = Recent[CachedServer](_KEPT_SECONDS)

    async def at(self, server_id: int | None, now: int) -> CachedServer:
        return await self._recent.get(server_id, lambda: self._load(server_id, now))

    def forget(self, server_id: int) -> None:
        self._recent.forget(server_id)

    async def _load(self, server_id: int | None, now: int) -> CachedServer:
        try:
            if server_id:
                running = await rounds.open_in(self._database, server_id, now)
                by_closing = sorted(running, key=lambda round: round.closes_at or 0)
                until = {puzzle_of(r.kind, r.puzzle): r.closes_at or 0 for r in by_closing}
                return CachedServer(await servers.get(self._database, server_id), until)
        except Exception as error:  # solving does not need the database, so it goes on without
            log.warning("Could not read server %s: %r", server_id, error)
        return CachedServer(await servers.get(self._database, None), {})
