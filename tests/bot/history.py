"""Years of history, written straight into either kind of database."""

from datetime import UTC, datetime
from functools import cache
from itertools import islice

from sqlalchemy import text

from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS, puzzle_of
from solver import Level
from tests.bot.clock import DAY

THREE_YEARS = 1_095

_NUMBERS = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {}) "
# Day by day, as they were really written: a schedule's rounds lie far apart.
_ROUNDS = """INSERT INTO rounds (mode, server_id, channel_id, schedule_id, day, number, kind,
    puzzle, level, score, opens_at, closes_at, until_next, excused)
SELECT 'daily', s.server_id, s.channel_id, s.id, s.next_day - {ago}, {number}, s.kind, pool.puzzle,
    s.difficulty, 0.5, s.next_at - {ago} * {day}, s.next_at - ({ago} - 1) * {day}, true, false
FROM schedules s CROSS JOIN pool
WHERE pool.kind = s.kind AND pool.level = s.difficulty
    AND pool.place = (s.id * 37 + {number}) % (
        SELECT size FROM sizes WHERE kind = s.kind AND level = s.difficulty)
ORDER BY pool.puzzle"""
_POSTS = """INSERT INTO posts
    (round_id, purpose, server_id, channel_id, due_at, claims, message_id, held, stale)
SELECT r.id, p.purpose, r.server_id, r.channel_id,
    CASE WHEN p.purpose = 'reveal' AND r.number = {days} THEN r.closes_at END, 0,
    CASE WHEN p.purpose = 'puzzle' THEN r.id END, false, false
FROM rounds r CROSS JOIN
    (SELECT 'puzzle' AS purpose UNION ALL SELECT 'count' UNION ALL SELECT 'reveal') p"""
# A tenth of the players never miss a round, and the rest solve five in nine.
_PLAYS = """INSERT INTO plays (round_id, user_id, server_id, tries, hints, solved_at)
SELECT r.id, {first} + i - 1, r.server_id, 1, (i + r.number) % 3, r.opens_at + 60
FROM rounds r CROSS JOIN n
WHERE r.schedule_id <= {schedules} AND (i % 10 = 1 OR (i * 7 + r.number) % 9 < 5)"""
# Real answers, since a reveal reads and draws them.
_ANSWERS = """INSERT INTO answers (play_id, idea, text)
SELECT p.id, pool.idea, pool.idea FROM plays p JOIN rounds r ON r.id = p.round_id
JOIN pool ON pool.kind = r.kind AND pool.level = r.level AND pool.puzzle = r.puzzle ORDER BY p.id"""


@cache
def pool(kind, level, most):
    return [p.code for p in islice(PRESETS[kind].deal(Level(level), 0, Fields()), most)]


async def age(database, days, *, players=range(0), schedules_played=1, pool=pool):
    """Give each schedule a round on each of the days before its next. The last is still open.

    It writes only what format 1 has, so that a migration can be put to work on it.
    """
    async with database.write() as session:

        async def run(statement, rows=None, **values):
            return await session.execute(text(statement.format(**values)), rows)

        # For speed: room for every index's ends, or no checking of keys.
        sqlite, postgres = (
            "PRAGMA cache_size = -8000000",
            "SET LOCAL session_replication_role = 'replica'",
        )
        await run(sqlite if database.is_sqlite else postgres)
        await run(
            "CREATE TEMP TABLE pool (kind TEXT, level TEXT, place BIGINT, puzzle TEXT, idea TEXT)"
        )
        await run("CREATE INDEX ix_pool ON pool (kind, level, place)")
        for kind, level in (await run("SELECT DISTINCT kind, difficulty FROM schedules")).all():
            rows = [
                {
                    "kind": kind,
                    "level": level,
                    "place": place,
                    "puzzle": puzzle,
                    "idea": puzzle_of(kind, puzzle).ideas()[0] if players else None,
                }
                for place, puzzle in enumerate(pool(kind, level, days))
            ]
            await run("INSERT INTO pool VALUES (:kind, :level, :place, :puzzle, :idea)", rows)
        sizes = "SELECT kind, level, count(*) AS size FROM pool GROUP BY 1, 2"
        await run(f"CREATE TEMP TABLE sizes AS {sizes}")
        await run("ANALYZE pool")
        for number in range(1, days + 1):
            await run(_ROUNDS, number=number, ago=days + 1 - number, day=DAY)
        await run(_POSTS, days=days)
        await run(
            f"UPDATE schedules SET rounds = {days}, last_day = next_day - 1, "
            f"last_at = next_at - {DAY}"
        )
        if players:
            await run(
                _NUMBERS.format(len(players)) + _PLAYS,
                first=players.start,
                schedules=schedules_played,
            )
            await run(_ANSWERS)
        await run("DROP TABLE pool")
        await run("DROP TABLE sizes")


async def add_schedules(database, places, next_at):
    """Daily in UTC, for each (server, channel, kind, level)."""
    due = datetime.fromtimestamp(next_at, UTC)
    rows = [dict(zip(["server", "channel", "kind", "level"], p, strict=True)) for p in places]
    async with database.write() as session:
        await session.execute(
            text("INSERT INTO servers (id, seven) VALUES (:server, 4)"),
            [{"server": server} for server in {row["server"] for row in rows}],
        )
        await session.execute(
            text(
                "INSERT INTO schedules (server_id, channel_id, kind, difficulty, minute, zone, "
                "days, thread, state, next_at, next_day, rounds) VALUES (:server, :channel, :kind, "
                f":level, {due.hour * 60 + due.minute}, 'UTC', 127, false, 'active', {next_at}, "
                f"{due.toordinal()}, 0)"
            ),
            rows,
        )
