"""What replies need to know of a server and of Today, kept to spare the database."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.clock import DAY
from bot.game.rounds import rounds
from bot.game.runs import day_crowd, today
from bot.game.runs.day_crowd import Crowd
from bot.game.runs.run import Run
from bot.game.servers import calendars, servers
from bot.play.view import puzzle_in
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import puzzle_of
from bot.recent import Recent
from bot.store.database import Database
from bot.store.models import Round, Server
from bot.workers.pool import Workers

log = logging.getLogger(__name__)

_KEPT_SECONDS = 5
_CROWD_SECONDS, _LARGE_CROWD = 60, 200


class CachedServer(NamedTuple):
    server: Server
    running: list[tuple[Puzzle, Round]]
    todays_posts: Sequence[Round] = ()


class ServerCache:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent = Recent[CachedServer](_KEPT_SECONDS)
        self._days = Recent[list[Puzzle]](3 * DAY)  # longer than one is live
        self._crowds = Recent[list[Crowd]](_CROWD_SECONDS)

    async def todays(self, workers: Workers, now: int) -> list[Puzzle]:
        """The puzzles of Today that anybody may still be playing."""
        found = []
        for number in calendars.live(now):
            found += await self._days.get(number, partial(self._load_day, workers, number))
        return found

    async def crowds(self, run: Run) -> list[Crowd]:
        """For each leg, if it is a day. A small crowd is counted afresh, as each player shows."""
        if not (number := run.number):
            return []
        crowds = await self._crowds.get(
            number, partial(day_crowd.of, self._database, number, len(run.legs))
        )
        if crowds[0].tried < _LARGE_CROWD:
            self._crowds.forget(number)
        return crowds

    async def at(self, server_id: int | None, now: int) -> CachedServer:
        return await self._recent.get(server_id, lambda: self._load(server_id, now))

    def forget(self, server_id: int) -> None:
        self._recent.forget(server_id)

    async def _load_day(self, workers: Workers, number: int) -> list[Puzzle]:
        stored = []
        try:
            stored = await today.as_stored(self._database, number)
        except Exception as error:
            log.warning("Could not read day %s: %r", number, error)
        dealt = stored or await today.puzzles(None, workers, number)
        return [puzzle_of(each.kind, each.puzzle) for each in dealt]

    async def _load(self, server_id: int | None, now: int) -> CachedServer:
        try:
            if server_id:
                running = await rounds.open_in(self._database, server_id, now)
                puzzles = [(puzzle_in(round), round) for round in running]
                posted = await rounds.todays_posts(self._database, server_id, now)
                return CachedServer(await servers.get(self._database, server_id), puzzles, posted)
        except Exception as error:  # solving does not need the database, so it goes on without
            log.warning("Could not read server %s: %r", server_id, error)
        return CachedServer(await servers.get(self._database, None), [])
