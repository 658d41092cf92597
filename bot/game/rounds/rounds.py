"""Finding rounds, and what came of them."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Select, exists, select
from sqlalchemy.orm import aliased

from bot.clock import DAY
from bot.game.modes import IS_POSTED, IS_SCHEDULED, IS_TODAYS
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.store.database import Database
from bot.store.models import Answer, Play, Post, Purpose, Queued, Round

PAGE = 25  # past rounds, which is what a menu holds

# An answer, a hint or Start. An author's credit is a play too, but has none of them.
HAS_TRIED = (Play.tries + Play.hints > 0) | Play.seen_ms.is_not(None)

_FIRST_SOLVERS, _FASTEST = 10, 3


class Results(NamedTuple):
    solvers: int
    first: list[Player]  # in the order in which they solved it
    found: dict[str, int]  # each idea that was found, with how many found it
    fastest: list[tuple[Player, int]]  # with their milliseconds, if it had a clock


class Bookmark(NamedTuple):
    """A place in the archive. Several rounds may close at one instant."""

    closes_at: int
    round_id: int = 0

    @classmethod
    def of(cls, round: Round) -> "Bookmark":
        return cls(round.closes_at or 0, round.id)


def is_over(round: Round, now: int) -> bool:
    return round.closes_at is not None and round.closes_at <= now


async def get(database: Database, round_id: int) -> Round | None:
    """A crowd in one round asks once, and a crowd in many rounds shares a query."""
    return await database.shared(_get, round_id)


async def _get(database: Database, round_id: int) -> Round | None:
    return await database.pooled(_get_all, round_id)


async def _get_all(database: Database, ids: list[int]) -> list[Round | None]:
    async with database.read() as session:
        found = {r.id: r for r in await session.scalars(select(Round).where(Round.id.in_(ids)))}
    return [found.get(id) for id in ids]


async def open_in(database: Database, server_id: int, now: int) -> Sequence[Round]:
    query = select(Round).where(
        Round.server_id == server_id, Round.closes_at > now, Round.opens_at <= now, ~IS_TODAYS
    )
    async with database.read() as session:
        return (await session.scalars(query.order_by(Round.id))).all()


def of_today(server_ids: Collection[int], now: int) -> Select[Round]:
    """The posts of Today whose day may still be live, the oldest first."""
    recent = Round.server_id.in_(server_ids), Round.closes_at > now - 2 * DAY
    return select(Round).where(*recent, IS_TODAYS, IS_POSTED).order_by(Round.id)


async def todays_posts(database: Database, server_id: int, now: int) -> Sequence[Round]:
    async with database.read() as session:
        return (await session.scalars(of_today([server_id], now))).all()


async def last_closed(
    database: Database, server_id: int, channel_id: int | None, now: int
) -> Round | None:
    """The daily round that a late answer was meant for."""
    closed = select(Round).where(Round.server_id == server_id, Round.closes_at <= now, IS_SCHEDULED)
    newest = closed.order_by(Round.closes_at.desc()).limit(1)
    async with database.read() as session:
        return await session.scalar(
            newest.where(Round.channel_id == channel_id)
        ) or await session.scalar(newest)


def latest_dailies(server_id: int, channel_id: int, now: int, count: int) -> Select[Round]:
    """Those of a channel that have closed after a fair run, the newest first."""
    return (
        select(Round)
        .where(Round.server_id == server_id, Round.closes_at <= now, IS_SCHEDULED, ~Round.excused)
        .where(Round.channel_id + 0 == channel_id)  # so that the index by closing time is used
        .order_by(Round.closes_at.desc())
        .limit(count)
    )


async def channels(database: Database, server_id: int, *, of_dailies: bool) -> list[int]:
    used = select(Round.channel_id).where(Round.server_id == server_id)
    if of_dailies:
        used = used.where(IS_POSTED)
    async with database.read() as session:
        return list(filter(None, await session.scalars(used.distinct())))


async def was_open_to(database: Database, channel_id: int, user_id: int) -> bool:
    """Whether a channel was public at its last puzzle, or the player has played there."""
    there = Round.channel_id == channel_id
    sent = Post.purpose == Purpose.PUZZLE, Post.message_id.is_not(None)
    last = select(Post.is_public).join(Round).where(there, *sent).order_by(Round.opens_at.desc())
    played = select(Play.id).join(Round).where(there, Play.user_id == user_id)
    async with database.read() as session:
        return bool(await session.scalar(last.limit(1)) or await session.scalar(played.limit(1)))


async def past(
    database: Database,
    server_id: int,
    channel_ids: Collection[int],
    user_id: int,
    after: Bookmark,
    *,
    number: int | None = None,
    only_unsolved: bool = False,
) -> list[tuple[Round, bool]]:
    """Closed dailies, the newest first, each with whether the player has solved it or a replay."""
    solved, replay = (Play.user_id == user_id, Play.solved_at.is_not(None)), aliased(Round)
    replayed = select(replay.source_id).join(Play, Play.round_id == replay.id)
    replayed = replayed.where(replay.owner_id == user_id, replay.source_id.is_not(None), *solved)
    is_solved = exists().where(Play.round_id == Round.id, *solved) | Round.id.in_(replayed)
    to_come = Queued.schedule_id == Round.schedule_id, Queued.puzzle == Round.puzzle
    closed = select(Round, is_solved).where(
        Round.server_id == server_id,
        Round.closes_at <= after.closes_at,
        (Round.closes_at < after.closes_at) | (Round.id > after.round_id),
        IS_SCHEDULED,
        (Round.channel_id + 0).in_(channel_ids),  # so that the index by closing time is used
        ~exists().where(*to_come),
    )
    if number:
        closed = closed.where(Round.number == number)
    if only_unsolved:
        closed = closed.where(~is_solved)
    async with database.read() as session:
        rows = await session.execute(closed.order_by(Round.closes_at.desc(), Round.id).limit(PAGE))
    return [(round, bool(is_solved)) for round, is_solved in rows]


async def results(database: Database, round: Round) -> Results:
    query = select(Play.user_id, Play.took_ms, Answer.idea).join(Answer)
    async with database.read() as session:
        in_order = query.where(Play.round_id == round.id).order_by(Answer.id)
        rows = (await session.execute(in_order)).all()
    times = {user_id: took_ms or 0 for user_id, took_ms, _ in rows}
    first = list(times)[:_FIRST_SOLVERS]
    fastest = sorted(filter(times.get, times), key=times.__getitem__)[:_FASTEST]
    players = await members.named(database, round.server_id, first + fastest)
    return Results(
        len(times),
        [players[id] for id in first],
        Counter(idea for *_, idea in rows),
        [(players[id], times[id]) for id in fastest],
    )
