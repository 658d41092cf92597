"""What setting a daily earns. It costs its author nothing, and is no way to win."""

from collections.abc import Sequence
from statistics import fmean

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import modes
from bot.game.rounds import scoring
from bot.game.servers import members
from bot.game.servers.members import Gain, Player, Tally
from bot.store.database import Database
from bot.store.models import Play, Post, Purpose, Round

_EARLIER_ROUNDS = 7
_PUZZLE_WAS_SENT = Post.purpose == Purpose.PUZZLE, Post.message_id.is_not(None)


async def credit(database: Database, session: AsyncSession, week: Sequence[Round]) -> None:
    """Each author gets the share of the points that they earned, on average, in the others."""
    gains, week = [], [round for round in week if modes.of(round).series is modes.Series.SCHEDULE]
    for own in week:
        could_be_played = own.solvers or not own.excused
        if not own.author_id or not could_be_played or not await _is_owed(session, own):
            continue
        shares = await _shares(session, own, week) or await _shares(
            session, own, await _earlier(session, own)
        )
        if due := round(scoring.points(own) * fmean(shares or [0])):
            ways, took_ms = await _usual(session, own, week)
            place = {"round_id": own.id, "server_id": own.server_id, "user_id": own.author_id}
            session.add(Play(**place, points=due, ways=ways, took_ms=took_ms))
            tally = Tally(due, ways=ways, took_ms=took_ms or 0, untimed=not took_ms)
            gains.append(Gain(Player(own.author_id), modes.of(own).leaderboard, tally))
    if gains:
        await session.flush()
        await members.credit(database, session, week[0].server_id or 0, gains)


async def _usual(
    session: AsyncSession, own: Round, week: Sequence[Round]
) -> tuple[int, int | None]:
    """The author's average ways and time, which stand in for this round's when points are equal."""
    theirs = Play.round_id.in_(round.id for round in week), Play.user_id == own.author_id
    averages = select(func.avg(Play.ways), func.avg(Play.took_ms))
    solves = averages.where(*theirs, Play.solved_at.is_not(None))
    ways, took_ms = (await session.execute(solves)).one()
    is_timed = took_ms and modes.of(own).clock is modes.Clock.STOPWATCH
    return round(ways or 1), round(took_ms) if is_timed else None


async def _is_owed(session: AsyncSession, own: Round) -> bool:
    """It was posted, and its week has not been wound up before."""
    posted = exists().where(Post.round_id == own.id, *_PUZZLE_WAS_SENT)
    credited = exists().where(Play.round_id == own.id, Play.user_id == own.author_id)
    return bool(await session.scalar(select(posted & ~credited)))


async def _shares(session: AsyncSession, own: Round, rounds: Sequence[Round]) -> list[float]:
    """In those that the author had a fair chance at. A private channel may be hidden from them."""
    others = {round.id: round for round in rounds if round.author_id != own.author_id}
    theirs = Play.round_id.in_(others), Play.user_id == own.author_id
    earned = dict((await session.execute(select(Play.round_id, Play.points).where(*theirs))).all())
    public = select(Post.channel_id).where(Post.round_id.in_(others), Post.is_public)
    seen = {own.channel_id, *await session.scalars(public)}
    seen |= {others[round_id].channel_id for round_id in earned}
    return [
        earned.get(other.id, 0) / scoring.points(other)
        for other in others.values()
        if earned.get(other.id) or (other.channel_id in seen and not other.excused)
    ]


async def _earlier(session: AsyncSession, own: Round) -> Sequence[Round]:
    """What stands in for the week, if it had no other round."""
    before = Round.schedule_id == own.schedule_id, Round.closes_at <= own.opens_at
    by_others = select(Round).where(
        *before, modes.IS_SCHEDULED, Round.author_id.is_distinct_from(own.author_id)
    )
    latest = by_others.order_by(Round.closes_at.desc()).limit(_EARLIER_ROUNDS)
    return (await session.scalars(latest)).all()
