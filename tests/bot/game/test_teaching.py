"""A teacher's queries give the same on both databases."""

from bot.game.records import attendance, export
from bot.game.rounds import seen
from bot.game.rounds.dealing import Dealt
from bot.game.schedules import adapting, queues
from bot.play.values import Typed
from tests.bot.clock import DAY, HOUR
from tests.bot.game.fakes import ADMIN, CHANNEL, SERVER


async def test_a_year_is_queued_played_and_reported(game):
    schedule = await game.add(difficulty="adaptive")
    year = [Dealt("make10", f"1,{n}={n + 1};", "easy", 0.1) for n in range(2, 367)]
    assert await queues.add(game.database, schedule, year, ADMIN) == list(range(1, 366))
    await game.wait(HOUR)
    for _ in range(3):
        await game.solve(1)
        await game.play(2).answer(await game.open_round(), Typed("1"))
        await game.wait(DAY)
    database, now = game.database, game.clock()
    assert [round.puzzle for round in game.courier.rounds()] == [each.puzzle for each in year[:4]]
    assert await attendance.missing(database, SERVER, [CHANNEL], now) == {2: (3, 3, 0)}
    found = await attendance.results(database, SERVER, [CHANNEL], 1)
    assert [bool(result.play) for result in found] == [False, True, True, True]
    assert await adapting.results(database, SERVER, CHANNEL, now) == [("make10", 0.1, 2, 1)] * 3
    rows = await export.rows(database, SERVER, [CHANNEL], None, now)
    assert sorted(filter(None, (row[-1] for row in rows))) == ["1+2", "1+3", "1+4"]
    avoided = (await seen.seen_in(database, SERVER, CHANNEL + 1, now)).codes
    assert year[28].puzzle in avoided and year[29].puzzle not in avoided
