"""Dealing each schedule's next puzzle ahead of time, so that no post waits for one."""

import logging
import random
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from bot.clock import HOUR
from bot.game.rounds import dealing
from bot.game.rounds.dealing import Dealt, Seen
from bot.game.rounds.seen import in_play_at, seen_in
from bot.game.runs import today
from bot.game.schedules import adapting
from bot.game.schedules.levels import level_on
from bot.game.servers.servers import Shards
from bot.puzzles import days
from bot.puzzles.registry import preset_for, puzzle_of
from bot.store.database import Database
from bot.store.models import TODAY, Round, Schedule, Server
from bot.workers.pool import Lane, Workers
from solver import Level

log = logging.getLogger(__name__)

_BATCH = 20  # few, since a schedule that is added meanwhile may be due sooner
_RETRY_SECONDS = 60


class _Order(NamedTuple):
    """All that a schedule's next deal depends on."""

    schedule_id: int
    server_id: int
    channel_id: int
    kind: str
    level: Level | None  # None if it adapts
    at: int
    seven: int
    clock: bool
    number: int = 0  # of its day, if it posts Today


class Dealer:
    def __init__(self, database: Database, workers: Workers, shards: Shards) -> None:
        self._database, self._workers, self._shards = database, workers, shards
        self._failed_at: dict[int, int] = {}  # by schedule, so that it holds up no other
        self._salt = random.getrandbits(64)  # so that nobody can work out a coming puzzle

    async def deal_ahead(self, now: int, *, only_soon: bool = False) -> bool:
        """Deal for a few of the schedules that are due soonest, and say whether any needed it."""
        failed = {id: at for id, at in self._failed_at.items() if 0 <= now - at < _RETRY_SECONDS}
        lacking = (
            select(Schedule, Server.seven)
            .join(Server)
            .where(Schedule.next_at > 0, Schedule.next_puzzle.is_(None))
            .where(self._shards.hold(Schedule.server_id), Schedule.id.not_in(failed))
        )
        if only_soon:
            lacking = lacking.where(Schedule.next_at < now + HOUR)
        async with self._database.read() as session:
            rows = (await session.execute(lacking.order_by(Schedule.next_at).limit(_BATCH))).all()
        # A server's schedules take turns, so that each sees what the one before it was dealt.
        turns = {schedule.server_id: _order(schedule, seven) for schedule, seven in reversed(rows)}
        if orders := sorted(turns.values()):
            dealt = await _fill(self._database, self._workers, orders, self._salt, now)
            failed |= {order.schedule_id: now for order in orders if order not in dealt}
        self._failed_at = failed
        return bool(orders)


async def deal_alone(
    database: Database, workers: Workers, schedule: Schedule, seven: int, now: int
) -> None:
    """Put another puzzle in place of the one dealt ahead: one that can be shown early."""
    order = _order(schedule, seven)
    seen = await seen_in(database, order.server_id, order.channel_id, now)
    dealt = await _deal(database, workers, order, random.getrandbits(64), seen, now)
    await _store(database, {order: dealt}, is_shared=False)


def _order(schedule: Schedule, seven: int) -> _Order:
    assert schedule.next_day and schedule.next_at
    place = schedule.id, schedule.server_id, schedule.channel_id
    if schedule.is_today:
        number = days.number_of(date.fromordinal(schedule.next_day))
        return _Order(*place, TODAY, None, schedule.next_at, seven, False, number)
    kind, level = preset_for(schedule.kind, schedule.rounds), level_on(schedule, schedule.next_day)
    return _Order(*place, kind, level, schedule.next_at, seven, schedule.clock)


async def _deal(
    database: Database, workers: Workers, order: _Order, seed: int, seen: Seen, now: int
) -> Dealt:
    kind, seven = order.kind, order.seven
    if kind == TODAY:
        return (await today.puzzles(database, workers, order.number))[0]
    if order.level:
        return await workers.run(Lane.DEALING, dealing.deal, kind, order.level, seed, seven, seen)
    past = await adapting.results(database, order.server_id, order.channel_id, now)
    score = adapting.Aims(past)[kind]
    return await workers.run(Lane.DEALING, dealing.deal_near, kind, score, seed, seven, seen)


async def _fill(
    database: Database, workers: Workers, orders: Sequence[_Order], salt: int, now: int
) -> dict[_Order, Dealt]:
    """Store for each a puzzle that is new to its channel, and not in use in its server."""

    async def deal(order: _Order, seen: Seen) -> Dealt | None:
        seed = salt ^ order.at  # servers that post together share one deal and its pictures
        if order.clock:  # or its puzzle could be seen early in one of those
            seed = random.getrandbits(64)
        try:
            return await _deal(database, workers, order, seed, seen, now)
        except Exception:
            log.exception("Could not deal for schedule %s; will try again", order.schedule_id)
            return None

    own = [order for order in orders if order.kind != TODAY]
    dealt = {order: first for order in own if (first := await deal(order, Seen()))}
    for order in await _clashing(database, dealt, now):
        del dealt[order]
        seen = await seen_in(database, order.server_id, order.channel_id, now)
        if fresh := await deal(order, seen):
            dealt[order] = fresh
    todays = [order for order in orders if order.kind == TODAY]
    for number, order in {order.number: order for order in todays}.items():
        if first := await deal(order, Seen()):
            dealt |= {order: first for order in todays if order.number == number}
    await _store(database, dealt, is_shared=True)
    return dealt


async def _clashing(database: Database, dealt: dict[_Order, Dealt], now: int) -> list[_Order]:
    """Only these need their history read."""
    if not dealt:
        return []
    had = select(Round.channel_id, Round.puzzle).where(
        Round.channel_id.in_([order.channel_id for order in dealt]),
        Round.puzzle.in_({first.puzzle for first in dealt.values()}),
    )
    async with database.read() as session:
        repeats = set(map(tuple, await session.execute(had)))
        in_play = await in_play_at(session, [order.server_id for order in dealt], now)
    gists = {(server_id, puzzle_of(preset, code).gist) for server_id, preset, code in in_play}
    return [
        order
        for order, first in dealt.items()
        if (order.channel_id, first.puzzle) in repeats
        or (order.server_id, puzzle_of(first.kind, first.puzzle).gist) in gists
    ]


async def _store(database: Database, dealt: dict[_Order, Dealt], *, is_shared: bool) -> None:
    waiting = (
        select(Schedule, Server.seven)
        .join(Server)
        .where(Schedule.id.in_([order.schedule_id for order in dealt]))
        .order_by(Schedule.id)
    )
    async with database.write() as session:
        for schedule, seven in await session.execute(waiting.with_for_update(of=Schedule)):
            # An admin, or another process, may have changed it meanwhile.
            if not schedule.next_at or (schedule.next_puzzle and is_shared):
                continue
            if deal := dealt.get(_order(schedule, seven)):
                schedule.next_kind, schedule.next_puzzle = deal.kind, deal.puzzle
                schedule.next_level, schedule.next_score = deal.level, deal.score
                schedule.next_is_shared = is_shared
