"""What a running bot lends to the page, so that rounds can be played there."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from bot.game.links import Seat
from bot.game.rounds import rounds
from bot.game.runs import runs, sprints
from bot.game.servers.members import Player
from bot.play.access import Access
from bot.play.ledgers import DatabaseLedger
from bot.play.runner import Runner
from bot.play.secrets import Secret, kept_from
from bot.play.server_cache import ServerCache
from bot.play.service import PlayService
from bot.store.database import Database
from bot.store.models import Round
from bot.workers.pool import Workers
from solver import BadInput


@dataclass(frozen=True)
class BotBridge:
    database: Database
    workers: Workers
    server_cache: ServerCache
    sees: Callable[[int | None, int, int], Awaitable[bool]]  # a server, a user and a channel
    answering: Callable[[int | None], AbstractContextManager[None]]  # a reveal waits for it

    async def seat(self, seat: Seat, now_ms: int) -> tuple[Round, PlayService]:
        """The round, if this player may play it now."""
        now = now_ms // 1000
        if not (found := await rounds.get(self.database, seat.board_id)):
            raise BadInput("round-gone")
        server_id, owner = found.server_id, found.server_id or seat.user_id
        database, sees = self.database.share(owner), partial(self.sees, server_id, seat.user_id)
        access = Access(database, self.server_cache, seat.user_id, server_id, (), sees, now)
        home = await _home_of(database, found)
        ledger = DatabaseLedger(database, Player(seat.user_id), home, now, now_ms)
        play = PlayService(self.workers.share(owner, member=seat.user_id), ledger)
        return await access.round_to_play(found.ref), play

    async def runner(self, seat: Seat, now_ms: int) -> Runner:
        """A link to a sprint follows its player on to their next in that server."""
        run = await runs.get(self.database, seat.board_id)
        if not run or run.user_id != seat.user_id:
            raise BadInput("run-gone")
        owner, now = run.server_id or seat.user_id, now_ms // 1000
        database = self.database.share(owner)
        if run.rules.is_endless and (latest := await sprints.latest(database, seat.user_id)):
            run = latest if latest.server_id == run.server_id else run
        ledger = DatabaseLedger(database, Player(seat.user_id), run.server_id, now, now_ms)
        return Runner(self.workers.share(owner, member=seat.user_id), ledger, run)

    async def server_of(self, seat: Seat) -> int | None:
        if seat.is_in_a_run:
            run = await runs.get(self.database, seat.board_id)
            return run.server_id if run else None
        round = await rounds.get(self.database, seat.board_id)
        return await _home_of(self.database, round) if round else None

    async def secrets(self, seat: Seat, now: int) -> list[Secret]:
        server_id = await self.server_of(seat)
        return await kept_from(self.database, self.server_cache, seat.user_id, server_id, now)


async def _home_of(database: Database, round: Round) -> int | None:
    """A replay has no server of its own, but must not spoil the one that it came from."""
    source = await rounds.get(database, round.source_id) if round.source_id else None
    return (source or round).server_id
