"""Bouts: two players, one dealt puzzle, and the quicker right answer wins."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import dealing, duels, modes, practice
from bot.game.dealing import Seen
from bot.game.members import Player
from bot.game.runs import store
from bot.game.runs.run import Leg, Run
from bot.game.schedules.dealer import seen_in
from bot.puzzles.registry import preset_for
from bot.store.database import Database
from bot.store.models import Bout, Play, Round, Server, StoredRun
from bot.workers.pool import Lane, Workers
from solver import BadInput, Level

_RUNS_REMEMBERED = 200


class Standing(NamedTuple):
    bout: Bout
    runs: dict[int, Run]  # by player, once the puzzle is dealt
    is_decided: bool
    winner_id: int | None
    wins: Counter[int | None]  # over the pair's bouts; None is a draw

    @property
    def players(self) -> list[Player]:
        bout = self.bout
        opponent = [Player(bout.opponent_id, bout.opponent_name)] if bout.opponent_id else []
        return [Player(bout.author_id, bout.author_name), *opponent]

    def has_lapsed(self, now: int) -> bool:
        """It closed before both had started, and so counts for neither."""
        return now >= self.bout.closes_at and sum(r.has_begun for r in self.runs.values()) < 2


def new_run(bout: Bout, now: int) -> Run:
    """One that starts just before the bout closes still gets its full time."""
    run = Run(modes.BOUT, bout.kind, now, bout.closes_at, bout_id=bout.id)
    return run._replace(closes_at=bout.closes_at + (run.pace.limit or 0))


async def propose(database: Database, bout: Bout) -> None:
    async with database.write() as session:
        if bout.opponent_id:
            await duels.ping(database, session, bout.author_id, bout.opponent_id, bout.opens_at)
        session.add(bout)


async def rematch(
    database: Database, last: Bout, asker: Player, now: int
) -> tuple[Bout, bool | None]:
    """And whether the other may be pinged, or None if it had been asked for already."""
    names = {last.author_id: last.author_name, last.opponent_id: last.opponent_name}
    if asker.id not in names:
        raise BadInput("not-your-duel")
    (other_id,) = names.keys() - {asker.id}
    if is_forgotten(other_id or 0):
        raise BadInput("rival-forgotten")
    async with database.write() as session:
        await session.get(Bout, last.id, with_for_update=True)
        if found := await session.scalar(select(Bout).where(Bout.rematch_of == last.id)):
            return found, None
        bout = Bout(
            **{name: getattr(last, name) for name in ("kind", "level", "locale")},
            author_id=asker.id,
            author_name=asker.name,
            opponent_id=other_id,
            opponent_name=names[other_id],
            opens_at=now,
            closes_at=now + last.closes_at - last.opens_at,
            rematch_of=last.id,
        )
        session.add(bout)
        return bout, await duels.try_ping(database, session, asker.id, other_id or 0, now)


async def allow_another_rematch(database: Database, unseen: Bout) -> None:
    async with database.write() as session:
        await session.execute(update(Bout).where(Bout.id == unseen.id).values(rematch_of=None))


async def get(database: Database, bout_id: int) -> Bout | None:
    async with database.read() as session:
        return await session.get(Bout, bout_id)


async def start(
    database: Database, workers: Workers, bout: Bout, player: Player, where: Server, now: int
) -> Run:
    """The player's run. The first to press deals for both, once both are known."""
    theirs = StoredRun.bout_id == bout.id, StoredRun.user_id == player.id
    found = await store.find(database, *theirs)
    if now >= bout.closes_at and not (found and found[0].has_begun):
        raise BadInput("duel-over")
    if not found:
        bout = await _seat(database, bout, player)
        pair = bout.author_id, bout.opponent_id or 0
        preset = preset_for(bout.kind, len(await _of_pair(database, bout)))
        seed, seen = random.getrandbits(64), await _seen_by(database, pair, where.id, now)
        dealt = await workers.run(
            Lane.DEALING, dealing.deal, preset, Level(bout.level), seed, where.seven, seen
        )
        run = new_run(bout, now)._replace(legs=(Leg(dealt),), server_id=where.id)
        async with database.write() as session:
            if not await session.get(Bout, bout.id, with_for_update=True):
                raise BadInput("run-gone")
            for user_id in pair:
                await store.add(database, session, run._replace(user_id=user_id))
        found = await store.find(database, *theirs)
    return found[0]


async def standing(database: Database, bout: Bout, now_ms: int) -> Standing:
    every = await _of_pair(database, bout)
    winners = {
        id: _winner(runs)
        for id, runs in every.items()
        if all(run.has_begun and run.is_over(now_ms) for run in runs)
    }
    runs = {run.user_id: run for run in every.get(bout.id, ())}
    return Standing(bout, runs, bout.id in winners, winners.get(bout.id), Counter(winners.values()))


async def set_told(database: Database, bout: Bout, is_told: bool) -> bool:
    """False if it already was so."""
    change = update(Bout).where(Bout.id == bout.id, Bout.is_told != is_told).values(is_told=is_told)
    async with database.write() as session:
        return bool((await (await session.connection()).execute(change)).rowcount)


async def leave(session: AsyncSession, user_id: int, now: int) -> None:
    """A forgotten player's side loses their name and id. It stays for the sake of the other."""
    theirs = select(Bout).where((Bout.author_id == user_id) | (Bout.opponent_id == user_id))
    for bout in list(await session.scalars(theirs.order_by(Bout.id).with_for_update())):
        sides = await session.scalars(select(StoredRun).where(StoredRun.bout_id == bout.id))
        runs = {row.user_id: row for row in sides if not is_forgotten(row.user_id)}
        if len(runs) < 2:
            await session.delete(bout)
            continue
        if bout.author_id == user_id:
            bout.author_id, bout.author_name = -bout.id, ""
        else:
            bout.opponent_id, bout.opponent_name = -bout.id, ""
        (own := runs[user_id]).user_id = -bout.id
        if not store.read(own).has_begun:  # and now never will
            bout.closes_at, own.closes_at = min(bout.closes_at, now), min(own.closes_at, now)
    await session.flush()


def is_forgotten(user_id: int) -> bool:
    return user_id < 0


async def _seat(database: Database, bout: Bout, player: Player) -> Bout:
    """The first to take up an open one is its opponent."""
    async with database.write() as session:
        if not (held := await session.get(Bout, bout.id, with_for_update=True)):
            raise BadInput("run-gone")
        if not held.opponent_id and player.id == held.author_id:
            raise BadInput("duel-not-taken")
        if not held.opponent_id:
            held.opponent_id, held.opponent_name = player
        if player.id not in {held.author_id, held.opponent_id}:
            raise BadInput("not-your-duel")
    return held


async def _of_pair(database: Database, bout: Bout) -> dict[int, list[Run]]:
    """The runs of each bout that these two have had, up to this one."""
    pair = bout.author_id, bout.opponent_id or 0
    theirs = select(Bout.id).where(
        Bout.author_id.in_(pair), Bout.opponent_id.in_(pair), Bout.id <= bout.id
    )
    found = defaultdict(list)
    for run in await store.find(database, StoredRun.bout_id.in_(theirs), most=None):
        found[run.bout_id or 0].append(run)
    return found


def _winner(runs: Sequence[Run]) -> int | None:
    def time(run: Run) -> float:
        return run.took_ms if run.score else inf

    first, second = sorted(runs, key=time)
    return first.user_id if time(first) < time(second) else None


async def _seen_by(
    database: Database, user_ids: Sequence[int], server_id: int | None, now: int
) -> Seen:
    """What either has played lately, and what their server has posted or is about to."""
    codes: list[str] = []
    for user_id in user_ids:
        codes += (await practice.past(database, user_id))[1]
        played = select(Round.puzzle).join(Play).where(Play.user_id == user_id)
        async with database.read() as session:
            codes += await session.scalars(
                played.order_by(Play.id.desc()).limit(practice.REMEMBERED)
            )
        runs = await store.find(database, StoredRun.user_id == user_id, most=_RUNS_REMEMBERED)
        codes += [leg.dealt.puzzle for run in reversed(runs) for leg in run.legs]
    if not server_id:
        return Seen(tuple(codes))
    posted = select(Round.puzzle).where(Round.server_id == server_id)
    async with database.read() as session:
        latest = posted.order_by(Round.closes_at.desc()).limit(practice.REMEMBERED)
        codes += await session.scalars(latest)
    in_play = await seen_in(database, server_id, 0, now)
    return in_play._replace(codes=(*codes, *in_play.codes))
