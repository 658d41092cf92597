"""What the solving commands need to know of a server, kept for a moment to spare the database."""

import logging
from typing import NamedTuple

from bot.game import rounds, servers
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import puzzle_of
from bot.recent import Recent
from bot.store.database import Database
from bot.store.models import Round, Server

log = logging.getLogger(__name__)

_KEPT_SECONDS = 5


class CachedServer(NamedTuple):
    server: Server
    running: list[tuple[Puzzle, Round]]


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
                puzzles = [(puzzle_of(round.kind, round.puzzle), round) for round in running]
                return CachedServer(await servers.get(self._database, server_id), puzzles)
        except Exception as error:  # solving does not need the database, so it goes on without
            log.warning("Could not read server %s: %r", server_id, error)
        return CachedServer(await servers.get(self._database, None), [])
