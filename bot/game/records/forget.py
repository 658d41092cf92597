"""Erasing a player, for `/forget-me`."""

from typing import NamedTuple

from sqlalchemy import delete, select, update

from bot.game import modes
from bot.game.challenges import duels
from bot.game.rounds import carryover, posts
from bot.game.runs import today
from bot.store.database import Database
from bot.store.models import (
    IS_PENDING,
    DayScore,
    Decliner,
    Duel,
    LinkKey,
    Member,
    Play,
    Post,
    Queued,
    Round,
    Schedule,
    StoredCalendar,
    StoredRun,
)


class Forgotten(NamedTuple):
    roles: dict[int, int]  # the winners' roles that they hold, by server
    had_declined: bool  # to be challenged by name


async def forget(database: Database, user_id: int, now: int) -> Forgotten:
    async with database.write() as session:
        its_plays = select(Play.round_id).where(Play.user_id == user_id)
        playable = (Round.id.in_(its_plays) & (Round.closes_at > now)) | (Round.owner_id == user_id)
        # Rounds first, as a turn does: none can then slip in before the erasing, or deadlock.
        await session.execute(select(Round.id).where(playable).order_by(Round.id).with_for_update())
        in_duels = select(Duel.id).where(
            (Duel.author_id == user_id) | (Duel.opponent_id == user_id)
        )
        runs = select(StoredRun.id).where(
            (StoredRun.user_id == user_id) | StoredRun.duel_id.in_(in_duels)
        )
        await session.execute(runs.order_by(StoredRun.id).with_for_update())
        for leave in carryover.leave, today.leave, duels.leave:
            await leave(session, user_id, now)
        theirs = select(Member).where(Member.user_id == user_id)
        roles = {m.server_id: m.role_id for m in await session.scalars(theirs) if m.role_id}
        challenges = select(Round).where(Round.opponent_id == user_id, Round.closes_at > now)
        for round in list(await session.scalars(challenges)):  # nobody is left to play them
            await posts.close_at(session, round, now)
        solved = Round.id.in_(its_plays.where(Play.solved_at.is_not(None)))
        counted = select(Round).where(solved, modes.IS_SCHEDULED | modes.STANDS_ALONE)
        for round in await session.scalars(counted.order_by(Round.id).with_for_update()):
            round.solvers -= 1
        had_declined = bool(await session.get(Decliner, user_id))
        for owner in (
            Play.user_id,
            Member.user_id,
            Round.owner_id,
            LinkKey.user_id,
            Decliner.user_id,
            StoredRun.user_id,
            StoredCalendar.user_id,
            DayScore.user_id,
        ):
            await session.execute(delete(owner.class_).where(owner == user_id))
        await session.execute(delete(Post).where(IS_PENDING, Post.user_id == user_id))
        for column in Schedule.admin_id, Round.author_id, Round.opponent_id, Queued.author_id:
            await session.execute(
                update(column.class_).where(column == user_id).values({column: None})
            )
    return Forgotten(roles, had_declined)
