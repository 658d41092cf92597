"""Sprints: three minutes of puzzles that climb, and the best score of each kind."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from sqlalchemy import delete, func, select

from bot.clock import DAY
from bot.game import modes
from bot.game.rounds import dealing
from bot.game.rounds.dealing import Dealt, Seen
from bot.game.rounds.scoring import places
from bot.game.runs import runs
from bot.game.runs.run import Run
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.puzzles.registry import preset_for
from bot.store.database import Database
from bot.store.models import StoredRun
from solver import Level

REMEMBERED = 200  # of a player's latest puzzles in sprints, which do not come again

_LEGS_A_LEVEL, _SPRINTS_READ = 4, 20
_IS_SPRINT = StoredRun.mode == modes.SPRINT.stored_as


class Best(NamedTuple):
    place: int
    player: Player
    score: int


def deal(
    kind: str, seven: int, earlier: tuple[str, ...], before: Sequence[Dealt], count: int, seed: int
) -> list[Dealt]:
    """So many more of a sprint's puzzles, with none of `earlier` sprints. It is a worker's job."""
    seen = reduce(lambda seen, had: seen.plus(had.kind, had.puzzle), before, Seen(earlier))
    wanted = [
        (preset_for(kind, at), list(Level)[min(at // _LEGS_A_LEVEL, Level.EXPERT.rank)])
        for at in range(len(before), len(before) + count)
    ]
    return dealing.deal_each(wanted, seed, seven, seen)


def new(kind: str, seven: int, now: int) -> Run:
    return Run(modes.SPRINT, kind, now, now + DAY, seven=seven)


async def begin(database: Database, run: Run) -> Run:
    """A sprint that is under way goes on instead, so that a lost message loses no run."""
    last = await latest(database, run.user_id)
    if last and not last.is_over(1000 * run.opens_at):
        is_same = (last.kind, last.server_id, last.seven) == (run.kind, run.server_id, run.seven)
        if last.has_begun or is_same:
            return last
    to_beat = (await bests(database, run.user_id)).get(run.kind, 0)
    async with database.write() as session:
        stamp = await runs.add(database, session, run._replace(to_beat=to_beat))
        if last and not last.has_begun:
            await session.execute(delete(StoredRun).where(StoredRun.id == last.id))
    (begun,) = await runs.find(database, StoredRun.user_id == run.user_id, StoredRun.stamp == stamp)
    return begun


async def latest(database: Database, user_id: int) -> Run | None:
    return next(iter(await runs.find(database, StoredRun.user_id == user_id, _IS_SPRINT)), None)


async def sprinted(database: Database, user_id: int) -> tuple[str, ...]:
    """The codes of their latest puzzles, oldest first."""
    lately = await runs.find(database, StoredRun.user_id == user_id, _IS_SPRINT, most=_SPRINTS_READ)
    return tuple(dealt.puzzle for run in reversed(lately) for dealt in run.seen)[-REMEMBERED:]


async def bests(database: Database, user_id: int) -> dict[str, int]:
    """By kind, wherever they were made."""
    theirs = StoredRun.user_id == user_id, _IS_SPRINT, StoredRun.score > 0
    best = select(StoredRun.kind, func.max(StoredRun.score)).where(*theirs).group_by(StoredRun.kind)
    async with database.read() as session:
        return dict((await session.execute(best)).all())


async def leaderboard(database: Database, server_id: int, kind: str) -> list[Best]:
    """Of the sprints that were begun in the server."""
    here = StoredRun.server_id == server_id, _IS_SPRINT, StoredRun.kind == kind, StoredRun.score > 0
    best = select(StoredRun.user_id, score := func.max(StoredRun.score)).where(*here)
    async with database.read() as session:
        in_order = best.group_by(StoredRun.user_id).order_by(score.desc(), StoredRun.user_id)
        scores = dict((await session.execute(in_order)).all())
    players = await members.named(database, server_id, scores)
    ranked = zip(places(scores.values()), scores.items(), strict=True)
    return [Best(place, players[user_id], score) for place, (user_id, score) in ranked]
