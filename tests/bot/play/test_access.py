import pytest

from bot.game.rounds import races, rounds
from bot.game.rounds.dealing import Seen, deal
from bot.game.servers import servers
from bot.play.access import Access
from bot.play.secrets import guard
from bot.play.server_cache import ServerCache
from bot.puzzles.registry import puzzle_of
from solver import BadInput, Level
from tests.bot.clock import HOUR
from tests.bot.game.fakes import CHANNEL, SERVER


def access(game, user_id=1, server_id=SERVER, here=CHANNEL, sees=False):
    async def sees_elsewhere(_):
        return sees

    cache = ServerCache(game.database)
    return Access(game.database, cache, user_id, server_id, [here], sees_elsewhere, game.clock())


async def refusal(asking):
    with pytest.raises(BadInput) as refused:
        await asking
    return refused.value.reason


async def test_a_round_is_only_for_those_who_can_see_its_channel(game):
    await game.add()
    await game.wait(HOUR)
    round = await game.open_round()
    assert (await access(game, here=5, sees=True).round(round.ref)).id == round.id
    assert await refusal(access(game, here=5).round(round.ref)) == "round-hidden"
    assert await access(game, here=5).meant(late=True) == []
    assert await refusal(access(game, server_id=SERVER + 1).round(round.ref)) == "round-gone"


async def test_practice_is_only_for_its_owner(game):
    round = await game.play(1).practise("variety", None, 4)
    assert await refusal(access(game, user_id=2).round(round.ref)) == "not-yours"


async def test_a_races_next_puzzle_cannot_be_had_early(game):
    server = await servers.get(game.database, SERVER)
    await races.start(
        game.database, game.workers, server, CHANNEL, "variety", Level.EASY, 2, game.clock
    )
    await game.wait(races.LOBBY_SECONDS)
    (first,) = await rounds.open_in(game.database, SERVER, game.clock())
    assert (await access(game).round(first.ref)).number == 1
    second = await rounds.get(game.database, first.id + 1)
    assert await refusal(access(game).round(second.ref)) == "round-not-open"


async def test_an_open_ticket_is_not_solved_in_any_order(game):
    await game.add(kind="ticket")
    await game.wait(HOUR)
    digits = (await game.open_round()).puzzle.split("=")[0]
    reordered = puzzle_of("make10", f"{digits[::-1]}=10;")
    with pytest.raises(BadInput, match="open-round"):
        guard(await access(game).secrets(), reordered)
    assert await access(game, server_id=SERVER + 1).secrets() == []


def test_no_deal_gives_away_a_round_of_another_preset():
    hand = deal("make10", Level.EXPERT, 1, 4, Seen()).puzzle
    ticket = f"{hand.split('=')[0][::-1]}=10;o"
    assert deal("make10", Level.EXPERT, 1, 4, Seen().plus("ticket", ticket)).puzzle != hand
