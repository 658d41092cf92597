"""A player's streak in Today, which is the same in every server."""

from sqlalchemy import select

from bot.game.scores import streaks
from bot.game.scores.streaks import Event, Streak
from bot.game.servers import calendars
from bot.game.servers.calendars import Calendar
from bot.store.database import Database
from bot.store.models import StoredRun


async def streak(database: Database, user_id: int, calendar: Calendar, number: int) -> Streak:
    """As it stands on that day. A day counts if any of its puzzles was solved in time."""
    won = StoredRun.user_id == user_id, StoredRun.number <= number, StoredRun.score > 0
    async with database.read() as session:
        solved = {day or 0 for day in await session.scalars(select(StoredRun.number).where(*won))}
    first = min(solved, default=number)
    excused = calendar.all_excused(await calendars.outages_since(database, first)) | {number}
    return streaks.whole(
        Event.SOLVED if day in solved else Event.MISSED
        for day in range(number, first - 1, -1)
        if day in solved or day not in excused
    )
