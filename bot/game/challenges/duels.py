"""Duels: two players and the same puzzles. More solved wins, and then less time.

The time limit and the penalty are in `modes.DUEL`.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.clock import DAY
from bot.game import modes
from bot.game.challenges import pings
from bot.game.rounds import dealing, practice
from bot.game.rounds.dealing import Seen
from bot.game.rounds.seen import seen_in
from bot.game.runs import runs
from bot.game.runs.run import Leg, Run
from bot.game.servers.members import Player
from bot.puzzles.registry import CLIMBING, preset_for
from bot.store.database import Database
from bot.store.models import Duel, Play, Round, Server, StoredRun
from bot.workers.pool import Lane, Workers
from solver import BadInput, Level

_RUNS_REMEMBERED, _LATELY = 200, 3


class DuelState(NamedTuple):
    duel: Duel
    sides: dict[int, Run]  # by player, once the puzzles are dealt
    is_decided: bool
    winner_id: int | None
    wins: Counter[int | None]  # over the pair's duels; None is a draw

    @property
    def players(self) -> list[Player]:
        duel = self.duel
        opponent = [Player(duel.opponent_id, duel.opponent_name)] if duel.opponent_id else []
        return [Player(duel.author_id, duel.author_name), *opponent]

    def has_lapsed(self, now: int) -> bool:
        """It closed before both had started, and so counts for neither."""
        return now >= self.duel.closes_at and sum(r.has_begun for r in self.sides.values()) < 2

    def is_over(self, now_ms: int) -> bool:
        """Whether there is nothing left to start, or to go back to."""
        is_in_play = any(run.has_begun and not run.is_over(now_ms) for run in self.sides.values())
        return self.is_decided or (self.has_lapsed(now_ms // 1000) and not is_in_play)


def new_run(duel: Duel, now: int) -> Run:
    """One that starts just before the duel closes still gets its full time."""
    run = Run(modes.MODES[duel.mode], duel.kind, now, duel.closes_at, duel_id=duel.id)
    pauses = ((run.rules.legs or 1) - 1) * (run.rules.pause_seconds or 0)
    return run._replace(closes_at=duel.closes_at + (run.rules.limit_seconds or 0) + pauses)


async def propose(database: Database, duel: Duel) -> None:
    duel.mode = modes.DUEL.stored_as
    async with database.write() as session:
        if duel.opponent_id:
            await pings.ping(database, session, duel.author_id, duel.opponent_id, duel.opens_at)
        session.add(duel)


async def rematch(
    database: Database, last: Duel, asker: Player, now: int
) -> tuple[Duel, bool | None]:
    """And whether the other may be pinged, or None if it had been asked for already."""
    names = {last.author_id: last.author_name, last.opponent_id: last.opponent_name}
    if asker.id not in names:
        raise BadInput("not-your-duel")
    (other_id,) = names.keys() - {asker.id}
    if is_forgotten(other_id or 0):
        raise BadInput("rival-forgotten")
    async with database.write() as session:
        await session.get(Duel, last.id, with_for_update=True)
        if found := await session.scalar(select(Duel).where(Duel.rematch_of == last.id)):
            return found, None
        duel = Duel(
            **{name: getattr(last, name) for name in ("kind", "level", "locale")},
            mode=modes.DUEL.stored_as,
            author_id=asker.id,
            author_name=asker.name,
            opponent_id=other_id,
            opponent_name=names[other_id],
            opens_at=now,
            closes_at=now + last.closes_at - last.opens_at,
            rematch_of=last.id,
        )
        session.add(duel)
        return duel, await pings.try_ping(database, session, asker.id, other_id or 0, now)


async def allow_another_rematch(database: Database, unseen: Duel) -> None:
    async with database.write() as session:
        await session.execute(update(Duel).where(Duel.id == unseen.id).values(rematch_of=None))


async def get(database: Database, duel_id: int) -> Duel | None:
    async with database.read() as session:
        return await session.get(Duel, duel_id)


async def lately(database: Database, user_id: int, now_ms: int) -> list[DuelState]:
    """A player's latest few of the past week."""
    theirs = (Duel.author_id == user_id) | (Duel.opponent_id == user_id)
    latest = select(Duel).where(theirs, Duel.closes_at > now_ms // 1000 - 7 * DAY)
    async with database.read() as session:
        found = list(await session.scalars(latest.order_by(Duel.id.desc()).limit(_LATELY)))
    return [await state_of(database, duel, now_ms) for duel in found]


def time_ms(run: Run) -> int:
    return sum(map(run.solving_ms, range(len(run.legs))))


async def start(
    database: Database, workers: Workers, duel: Duel, player: Player, where: Server, now: int
) -> Run:
    """The player's run. The first to press deals for both, once both are known."""
    theirs = StoredRun.duel_id == duel.id, StoredRun.user_id == player.id
    found = await runs.find(database, *theirs)
    if now >= duel.closes_at and not (found and found[0].has_begun):
        raise BadInput("duel-over")
    if not found:
        duel = await _seat(database, duel, player)
        pair = duel.author_id, duel.opponent_id or 0
        run, had = new_run(duel, now), (await _of_pair(database, duel)).values()
        earlier, count = sum(len(side.legs) for side, *_ in had), run.rules.legs or 0
        levels = list(Level)[:count] if duel.level == CLIMBING else [Level(duel.level)] * count
        wanted = tuple((preset_for(duel.kind, earlier + at), its) for at, its in enumerate(levels))
        seed, seen = random.getrandbits(64), await _seen_by(database, pair, where.id, now)
        dealt = await workers.run(Lane.DEALING, dealing.deal_each, wanted, seed, where.seven, seen)
        run = run._replace(legs=tuple(map(Leg, dealt)), server_id=where.id)
        async with database.write() as session:
            if not await session.get(Duel, duel.id, with_for_update=True):
                raise BadInput("run-gone")
            for user_id in pair:
                await runs.add(database, session, run._replace(user_id=user_id))
        found = await runs.find(database, *theirs)
    return found[0]


async def state_of(database: Database, duel: Duel, now_ms: int) -> DuelState:
    every = await _of_pair(database, duel)
    winners = {
        id: _winner(both)
        for id, both in every.items()
        if all(run.has_begun and run.is_over(now_ms) for run in both)
    }
    sides = {run.user_id: run for run in every.get(duel.id, ())}
    return DuelState(
        duel, sides, duel.id in winners, winners.get(duel.id), Counter(winners.values())
    )


async def set_told(database: Database, duel: Duel, is_told: bool) -> bool:
    """False if it already was so."""
    change = update(Duel).where(Duel.id == duel.id, Duel.is_told != is_told).values(is_told=is_told)
    async with database.write() as session:
        return bool((await (await session.connection()).execute(change)).rowcount)


async def leave(session: AsyncSession, user_id: int, now: int) -> None:
    """A forgotten player's side loses their name and id. It stays for the sake of the other."""
    theirs = select(Duel).where((Duel.author_id == user_id) | (Duel.opponent_id == user_id))
    for duel in list(await session.scalars(theirs.order_by(Duel.id).with_for_update())):
        rows = await session.scalars(select(StoredRun).where(StoredRun.duel_id == duel.id))
        sides = {row.user_id: row for row in rows if not is_forgotten(row.user_id)}
        if len(sides) < 2:
            await session.delete(duel)
            continue
        if duel.author_id == user_id:
            duel.author_id, duel.author_name = -duel.id, ""
        else:
            duel.opponent_id, duel.opponent_name = -duel.id, ""
        (own := sides[user_id]).user_id = -duel.id
        if not runs.read(own).has_begun:  # and now never will
            duel.closes_at, own.closes_at = min(duel.closes_at, now), min(own.closes_at, now)
    await session.flush()


def is_forgotten(user_id: int) -> bool:
    return user_id < 0


async def _seat(database: Database, duel: Duel, player: Player) -> Duel:
    """The first to take up an open one is its opponent."""
    async with database.write() as session:
        if not (held := await session.get(Duel, duel.id, with_for_update=True)):
            raise BadInput("run-gone")
        if not held.opponent_id and player.id == held.author_id:
            raise BadInput("duel-not-taken")
        if not held.opponent_id:
            held.opponent_id, held.opponent_name = player
        if player.id not in {held.author_id, held.opponent_id}:
            raise BadInput("not-your-duel")
    return held


async def _of_pair(database: Database, duel: Duel) -> dict[int, list[Run]]:
    """The runs of each duel that these two have had, up to this one."""
    pair = duel.author_id, duel.opponent_id or 0
    theirs = select(Duel.id).where(
        Duel.author_id.in_(pair), Duel.opponent_id.in_(pair), Duel.id <= duel.id
    )
    found = defaultdict(list)
    for run in await runs.find(database, StoredRun.duel_id.in_(theirs), most=None):
        found[run.duel_id or 0].append(run)
    return found


def _winner(both: Sequence[Run]) -> int | None:
    def rank(run: Run) -> tuple[int, int]:
        return -run.score, time_ms(run)

    first, second = sorted(both, key=rank)
    return first.user_id if rank(first) < rank(second) else None


async def _seen_by(
    database: Database, user_ids: Sequence[int], server_id: int | None, now: int
) -> Seen:
    """What either has played lately, what their server has posted or is about to, and Today."""
    codes: list[str] = []
    for user_id in user_ids:
        codes += (await practice.past(database, user_id))[1]
        played = select(Round.puzzle).join(Play).where(Play.user_id == user_id)
        async with database.read() as session:
            codes += await session.scalars(
                played.order_by(Play.id.desc()).limit(practice.REMEMBERED)
            )
        latest_runs = await runs.find(database, StoredRun.user_id == user_id, most=_RUNS_REMEMBERED)
        codes += [leg.dealt.puzzle for run in reversed(latest_runs) for leg in run.legs]
    posted = select(Round.puzzle).where(Round.server_id == (server_id or 0))
    async with database.read() as session:
        latest = posted.order_by(Round.closes_at.desc()).limit(practice.REMEMBERED)
        codes += await session.scalars(latest)
    in_play = await seen_in(database, server_id or 0, 0, now)
    return in_play._replace(codes=(*codes, *in_play.codes))
