import sqlite3
from contextlib import closing

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.scores import leaderboard, streaks
from bot.game.scores.leaderboard import Period
from bot.game.scores.streaks import Event
from bot.game.servers import servers
from bot.i18n.words import Words
from bot.store.schema import opened
from tests.bot.clock import DAY, HOUR, MONDAY
from tests.bot.game.fakes import CHANNEL, SERVER, Game
from tests.bot.history import add_schedules, age

STRETCHES = st.lists(
    st.tuples(st.sampled_from([*Event, Event.SOLVED, Event.MISSED]), st.integers(1, 16))
)


def one_by_one(events):
    length = held = in_a_row = best = 0
    for event in events:
        if event is Event.SOLVED:
            length, in_a_row = length + 1, in_a_row + 1
            held = min(held + (in_a_row % 7 == 0), 2)
        elif event is Event.MISSED and held:
            held, in_a_row = held - 1, 0
        else:
            length = held = in_a_row = 0
        best = max(best, length)
    return length, held, best


@settings(derandomize=True, max_examples=300, deadline=None)
@given(STRETCHES)
def test_a_streak_is_what_counting_one_by_one_gives(stretches):
    events = [
        event for event, n in stretches for _ in range(n if event is Event.SOLVED else n % 3 + 1)
    ]
    whole, running = streaks.whole(events[::-1]), streaks.running(events[::-1])
    assert (whole.length, whole.freezes, whole.best) == one_by_one(events)
    assert running._replace(best=0) == whole._replace(best=0)


async def test_a_player_is_told_of_a_freeze_when_it_is_earned_and_when_it_is_spent(migrated_url):
    async with opened(migrated_url) as database:
        game, told = Game(database), []
        await game.add()
        await game.wait(HOUR)
        for plays in "111111101101":
            if int(plays):
                told.append((await game.solve(1)).reward.text(Words()))
            await game.wait(DAY)
    assert ["earns a freeze" in text for text in told] == [at == 6 for at in range(10)]
    assert ["kept your streak alive" in text for text in told] == [at == 7 for at in range(10)]
    assert "streak 8" in told[7] and "Freezes left: 0" in told[7] and "streak 1" in told[9]


async def test_an_upgrade_revives_no_streak_and_reorders_no_recapped_week(sqlite_url):
    """Of 15 rounds, both miss the 8th or the 15th, which is open. Player 11 is often wrong."""
    async with opened(sqlite_url, "1") as database:
        await add_schedules(
            database, [(SERVER, CHANNEL, "make10", "easy")], MONDAY + 15 * DAY + HOUR
        )
        await age(database, 15, players=range(1, 22))
    async with opened(sqlite_url, "5") as database:
        with closing(sqlite3.connect(database.file)) as old, old:
            old.executescript(f"""
                DELETE FROM plays WHERE user_id NOT IN (1, 11) OR round_id = 15;
                DELETE FROM plays WHERE user_id = 1 AND round_id = 8;
                UPDATE plays SET points = 20, tries = 1 + (user_id = 11);
                UPDATE servers SET recapped_until = {MONDAY + 7 * DAY};
                INSERT INTO plays (round_id, user_id, server_id, tries, hints, points)
                    VALUES (8, 1, {SERVER}, 0, 0, 20);""")
    async with opened(sqlite_url) as database:
        now, server = MONDAY + 16 * DAY, await servers.get(database, SERVER)
        ended, frozen = [await streaks.streak(database, 1, id, now) for id in (1, 11)]
        assert (ended.length, ended.best, frozen.length, frozen.freezes) == (0, 7, 14, 1)
        weeks = [
            await leaderboard.page(database, server, Period.LAST_WEEK, None, range(9), now, back)
            for back in (1, 0)
        ]
    assert [[line.place for line in week.standings] for week in weeks] == [[1, 1], [1, 2]]
