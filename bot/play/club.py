"""What a running bot lends to another front end, so that rounds can be played there."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial

from bot.game import rounds
from bot.game.links import Seat
from bot.game.members import Player
from bot.game.runs import sprints
from bot.game.runs import store as runs
from bot.play.access import Access
from bot.play.ledgers import Stored
from bot.play.runner import Runner
from bot.play.server_cache import ServerCache
from bot.play.service import PlayService
from bot.store.database import Database
from bot.store.models import Round
from bot.workers.pool import Workers
from solver import BadInput


@dataclass(frozen=True)
class Club:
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
        # A replay has no server of its own, but must not spoil the one that it came from.
        source = await rounds.get(database, found.source_id) if found.source_id else None
        ledger = Stored(database, Player(seat.user_id), (source or found).server_id, now, now_ms)
        play = PlayService(self.workers.share(owner), ledger)
        return await access.round_to_play(found.ref), play

    async def runner(self, seat: Seat, now_ms: int) -> Runner:
        """A link to a sprint follows its player on to their next in that server."""
        run = await runs.get(self.database, seat.board_id)
        if not run or run.user_id != seat.user_id:
            raise BadInput("run-gone")
        owner, now = run.server_id or seat.user_id, now_ms // 1000
        database = self.database.share(owner)
        if run.pace.is_endless and (latest := await sprints.latest(database, seat.user_id)):
            run = latest if latest.server_id == run.server_id else run
        ledger = Stored(database, Player(seat.user_id), run.server_id, now, now_ms)
        return Runner(self.workers.share(owner), ledger, run)
