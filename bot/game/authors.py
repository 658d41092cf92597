"""What setting a daily earns. It costs its author nothing, and is no way to win."""

from collections.abc import Sequence
from statistics import fmean

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import members, modes, scoring
from bot.game.members import Gain, Player
from bot.store.database import Database
from bot.store.models import Play, Post, Purpose, Round


async def credit(database: Database, session: AsyncSession, week: Sequence[Round]) -> None:
    """Each author gets the share of the points that they earned, on average, in the others."""
    if not (author_ids := {round.author_id for round in week if round.author_id}):
        return
    ids = [round.id for round in week]
    theirs = select(Play).where(Play.round_id.in_(ids), Play.user_id.in_(author_ids))
    earned = {(p.round_id, p.user_id): p.points for p in await session.scalars(theirs)}
    sent = Post.round_id.in_(ids), Post.purpose == Purpose.PUZZLE, Post.message_id.is_not(None)
    posted = set(await session.scalars(select(Post.round_id).where(*sent)))
    gains = []
    for own in week:
        author_id = own.author_id
        if not author_id or own.id not in posted or (own.id, author_id) in earned:
            continue
        shares = [
            points / scoring.points(other)
            for other in week
            if other.author_id != author_id
            and ((points := earned.get((other.id, author_id), 0)) or not other.excused)
        ]
        if due := round(scoring.points(own) * fmean(shares or [0])):
            session.add(
                Play(round_id=own.id, server_id=own.server_id, user_id=author_id, points=due)
            )
            gains.append(Gain.of(Player(author_id), modes.of(own).table, due, solved=0))
    await session.flush()
    await members.credit(database, session, week[0].server_id or 0, gains)
