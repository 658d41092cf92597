"""What a week came to: its winners, streaks, hardest puzzle and rarest answer."""

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update

from bot.clock import DAY
from bot.game.rounds import spoilers
from bot.game.scores import leaderboard, streaks, weeks
from bot.game.scores.leaderboard import Period, Standing
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.store.database import Database
from bot.store.models import Answer, Member, Play, Round, Server

_PLACES, _NAMES = 3, 10  # it names those in the top places, up to so many
_WINNERS = 200  # at most, however many tie
_STREAKS_NAMED, _STREAKS_COMPARED = 3, 100


class Rarity(NamedTuple):
    round: Round
    idea: str
    finders: int
    first: Player


class Recap(NamedTuple):
    """Its winners are the server's. The rest is of one channel, which may be private."""

    week: range  # by the calendar
    named: list[Standing]
    unnamed_winners: int
    players: int
    streaks: list[tuple[Player, int]]
    rounds: Sequence[Round]
    hardest: Round
    rarest: Rarity | None


async def of_week(database: Database, server: Server, last: Round, now: int) -> Recap:
    week = weeks.week_of(server, last.opens_at)
    here = *weeks.dailies_in(server.id, week), Round.channel_id == last.channel_id
    async with database.read() as session:
        in_order = select(Round).where(*here).order_by(Round.opens_at)
        rounds = list(await session.scalars(in_order)) or [last]
    top = await _top(database, server, last)
    placed = [standing for standing in top.standings if standing.place <= _PLACES]
    fair = [round for round in rounds if not round.excused] or rounds
    tellable = [r for r in rounds if not await spoilers.secret_until(database, server.id, r, now)]
    monday = weeks.midnight(server, weeks.monday_of(server, last.opens_at))
    return Recap(
        range(monday, monday + 7 * DAY),
        placed[:_NAMES],
        sum(standing.place == 1 for standing in placed[_NAMES:]),
        top.players,
        await _longest_streaks(database, rounds, now),
        rounds,
        min(fair, key=lambda round: (round.solvers, -round.score)),
        await _rarest(database, tellable),
    )


async def role_changes(
    database: Database, server: Server, last: Round
) -> tuple[dict[int, int], set[int]]:
    """Who is to lose which role, and who is to have the winners'."""
    top = (await _top(database, server, last)).standings
    winners = {line.player.id for line in top if line.place == 1}
    holders = select(Member).where(Member.server_id == server.id, Member.role_id > 0)
    async with database.read() as session:
        held = {m.user_id: m.role_id for m in await session.scalars(holders) if m.role_id}
    keepers = {id for id in winners if held.get(id) == server.winner_role_id}
    return {id: role for id, role in held.items() if id not in keepers}, winners


async def note_role(database: Database, server_id: int, user_id: int, role_id: int | None) -> bool:
    """False if the member has been forgotten."""
    this = Member.server_id == server_id, Member.user_id == user_id
    async with database.write() as session:
        noting = update(Member).where(*this).values(role_id=role_id)
        return bool((await (await session.connection()).execute(noting)).rowcount)


async def _top(database: Database, server: Server, last: Round) -> leaderboard.Page:
    rows = range(_WINNERS)
    return await leaderboard.page(database, server, Period.WEEK, None, rows, last.opens_at)


async def _longest_streaks(
    database: Database, rounds: Sequence[Round], now: int
) -> list[tuple[Player, int]]:
    """Only those who solved the most of the week can hold them."""
    solves = Play.round_id.in_([round.id for round in rounds]), Play.solved_at.is_not(None)
    keenest = (
        select(Play.user_id, Round.schedule_id)
        .join(Round)
        .join(Member, (Member.server_id == Round.server_id) & (Member.user_id == Play.user_id))
        .where(*solves)
        .group_by(Play.user_id, Round.schedule_id)
        .order_by(func.count().desc(), func.max(Member.solved).desc(), Play.user_id)
    )
    async with database.read() as session:
        pairs = (await session.execute(keenest.limit(_STREAKS_COMPARED))).all()
    found = await asyncio.gather(*(streaks.streak(database, s or 0, id, now) for id, s in pairs))
    lengths = [streak.length for streak in found]
    best: dict[int, int] = {}
    for length, (user_id, _) in sorted(zip(lengths, pairs, strict=True), key=lambda pair: -pair[0]):
        if length > 1 and len(best) < _STREAKS_NAMED:
            best.setdefault(user_id, length)
    players = await members.named(database, rounds[0].server_id, best)
    return [(players[user_id], length) for user_id, length in best.items()]


async def _rarest(database: Database, rounds: Sequence[Round]) -> Rarity | None:
    """The answer that the smallest share of its round's solvers found."""
    by_id = {round.id: round for round in rounds}
    found = (
        select(Play.round_id, Answer.idea, func.count(), func.min(Answer.id))
        .join(Answer)
        .where(Play.round_id.in_(by_id))
        .group_by(Play.round_id, Answer.idea)
    )
    async with database.read() as session:
        if not (rows := (await session.execute(found)).all()):
            return None
        round_id, idea, count, first = min(
            rows, key=lambda r: (r[2] / max(by_id[r[0]].solvers, 1), r[2], r[3])
        )
        if count == by_id[round_id].solvers > 1:  # everyone agreed, in every round
            return None
        finder = select(Play.user_id).join(Answer).where(Answer.id == first)
        user_id = await session.scalar(finder) or 0
    players = await members.named(database, rounds[0].server_id, [user_id])
    return Rarity(by_id[round_id], idea, count, players[user_id])
