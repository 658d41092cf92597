"""Whether a round's hints or answers may be shown. `play.secrets` guards the solving doors."""

from sqlalchemy import select

from bot.game import modes
from bot.game.rounds import rounds
from bot.game.rounds.dealing import Dealt
from bot.game.servers import calendars
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.store.models import Day, Round


async def secret_until(
    database: Database, server_id: int | None, round: Round, now: int
) -> int | None:
    """If they would give away another round that the server is playing, when that closes."""
    if not server_id:
        return None
    puzzle = puzzle_of(round.kind, round.puzzle)
    spoiled = (
        other.closes_at or now
        for other in await database.shared(rounds.open_in, server_id, now)
        if other.id != round.id
        and modes.of(other).is_protected
        and puzzle.gives_away(puzzle_of(other.kind, other.puzzle))
    )
    return max(spoiled, default=None)


async def hidden_until(database: Database, round: Round, now: int) -> int | None:
    """The same for a public post, which must not spoil a live day of Today either."""
    puzzle = puzzle_of(round.kind, round.puzzle)
    ends = [
        calendars.live_until(number)
        for number, dealt in await database.shared(days_puzzles, calendars.live(now))
        if puzzle.gives_away(puzzle_of(dealt.kind, dealt.puzzle))
    ]
    return max([*ends, await secret_until(database, round.server_id, round, now) or 0]) or None


async def days_puzzles(database: Database, numbers: range) -> list[tuple[int, Dealt]]:
    """Of those days that have been dealt, each with its day."""
    dealt = select(Day).where(Day.number.between(numbers.start, numbers.stop - 1))
    async with database.read() as session:
        days = await session.scalars(dealt)
        return [(day.number, Dealt(*each)) for day in days for each in day.puzzles]
