"""A few rounds in a row. All are stored at the start, so a restart cannot lose the race's end."""

import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Select, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import modes
from bot.game.rounds import dealing, posts, scoring
from bot.game.rounds.scoring import places
from bot.game.rounds.seen import seen_in
from bot.game.servers import members, servers
from bot.game.servers.members import Gain, Player, Tally
from bot.puzzles.registry import preset_for
from bot.store.database import Database
from bot.store.models import Play, Post, Purpose, Round, Server
from bot.workers.pool import Lane, Workers
from solver import BadInput, Level

DEFAULT_PUZZLES, MAX_PUZZLES = 5, 10
LOBBY_SECONDS, GAP_SECONDS = 45, 5
ROUND_SECONDS = {Level.EASY: 60, Level.MEDIUM: 90, Level.HARD: 150, Level.EXPERT: 240}


class Racer(NamedTuple):
    place: int
    player: Player
    taken: int  # rounds
    took_ms: int  # over those


async def start(
    database: Database,
    workers: Workers,
    server: Server,
    channel_id: int,
    kind: str,
    level: Level,
    puzzles: int,
    clock: Callable[[], int],
    locale: str | None = None,
    starter_id: int | None = None,
) -> Round:
    """Return the first round, which opens when the lobby's time is up."""
    async with database.read() as session:
        await _refuse_second(session, server.id, channel_id, clock())
    seen = await seen_in(database, server.id, channel_id, clock())
    race = []
    for number in range(puzzles):
        seed = random.getrandbits(64)
        dealt = await workers.run(
            Lane.DEALING, dealing.deal, preset_for(kind, number), level, seed, server.seven, seen
        )
        seen = seen.plus(dealt.kind, dealt.puzzle)
        race.append(
            Round(
                mode=modes.SOLO_RACE.stored_as,
                server_id=server.id,
                channel_id=channel_id,
                locale=locale,
                author_id=starter_id,
                number=number + 1,
                **dealt._asdict(),
            )
        )
    async with database.write() as session:
        await servers.lock(database, session, server.id)
        await _refuse_second(session, server.id, channel_id, clock())
        end = _line_up(race, clock() + LOBBY_SECONDS - GAP_SECONDS)
        session.add_all(race)
        await session.flush()
        for round in race:
            round.race_id = race[0].id
        rows = [row for round in race for row in posts.planned(round)]
        await session.execute(insert(Post), [*rows, posts.row(race[-1], Purpose.PODIUM, end)])
    return race[0]


async def hurry(database: Database, first: Round, now: int) -> None:
    """End the lobby's wait."""
    async with database.write() as session:
        race = await _locked(session, first)
        if race[0].opens_at > now + GAP_SECONDS:
            await _move_up(session, race, race[-1], now)


async def stop(database: Database, round: Round, now: int) -> None:
    """What has begun is revealed, and gets a podium. The rest is never shown."""
    async with database.write() as session:
        race = await _locked(session, round)
        if (race[-1].closes_at or 0) <= now:
            raise BadInput("race-over")
        begun = [each for each in race if each.opens_at <= now]
        await session.execute(delete(Round).where(Round.id.in_(r.id for r in race[len(begun) :])))
        if not begun:
            return
        if (begun[-1].closes_at or 0) > now:
            await posts.close_at(session, begun[-1], now)
        podium_row = posts.row(begun[-1], Purpose.PODIUM, now)
        await session.execute(database.insert(Post).values(podium_row).on_conflict_do_nothing())
        await posts.move(session, begun[-1], Purpose.PODIUM, now)


async def joined(database: Database, first: Round) -> list[Player]:
    async with database.read() as session:
        ids = list(
            await session.scalars(
                select(Play.user_id).where(Play.round_id == first.id).order_by(Play.id)
            )
        )
    return list((await members.named(database, first.server_id, ids)).values())


async def rank(
    session: AsyncSession, race: Sequence[Round], arrivals: Sequence[tuple[Player, int]]
) -> list[Gain]:
    """If these bring a running race its second player, it counts, with what was solved so far."""
    if not race or not race[0].race_id or modes.of(race[0]).leaderboard:
        return []
    rounds, end = {round.id: round for round in race}, race[-1].closes_at or 0
    plays = list(await session.scalars(select(Play).where(Play.round_id.in_(rounds))))
    if len({play.user_id for play in plays} | {who.id for who, at in arrivals if at < end}) < 2:
        return []
    for round in race:
        round.mode = modes.RACE.stored_as
    solves = [play for play in plays if play.solved_at]
    for play in solves:
        play.points = scoring.points(rounds[play.round_id])
    return [
        Gain(Player(p.user_id), modes.RACE.leaderboard, Tally(p.points, solved=1)) for p in solves
    ]


async def move_on(session: AsyncSession, round: Round, now: int) -> None:
    """The round has been taken, so the rest of the race moves up."""
    later = select(Round).where(Round.race_id == round.race_id, Round.number > round.number)
    rest = list(await session.scalars(later.order_by(Round.number)))
    await _move_up(session, rest, [round, *rest][-1], now)


async def _locked(session: AsyncSession, round: Round) -> list[Round]:
    # With no race, `race_id` would match every round that has none.
    its_own = Round.race_id == round.race_id, Round.server_id == round.server_id, modes.IS_RACED
    race = select(Round).where(*its_own).order_by(Round.id)
    if not (rounds := list(await session.scalars(race.with_for_update()))):
        raise BadInput("race-over")
    return rounds


async def _move_up(session: AsyncSession, rest: list[Round], last: Round, now: int) -> None:
    end = _line_up(rest, now)
    for following in rest:
        await posts.move(session, following, Purpose.PUZZLE, following.opens_at)
        await posts.close_at(session, following, following.closes_at or end)
    await posts.move(session, last, Purpose.PODIUM, end)


async def current(
    database: Database, server_id: int, channel_id: int | None, now: int
) -> Round | None:
    """The channel's race round. One that was just taken still is, for the runner-up's sake."""
    begun = _running(server_id, channel_id, now).where(Round.opens_at <= now)
    async with database.read() as session:
        return await session.scalar(begun.order_by(Round.id.desc()).limit(1))


async def length(database: Database, round: Round) -> int:
    async with database.read() as session:
        return await session.scalar(select(func.count()).where(Round.race_id == round.race_id)) or 0


async def note_shown(database: Database, round: Round, shown_ms: int) -> None:
    async with database.write() as session:
        await session.execute(update(Round).where(Round.id == round.id).values(shown_ms=shown_ms))


async def podium(database: Database, round: Round) -> list[Racer]:
    """Each player who took a round: the most first, and of those the quickest."""
    won = (
        select(Play.user_id, func.count(), func.coalesce(func.sum(Play.took_ms), 0))
        .join(Round)
        .where(Round.race_id == round.race_id, Play.solved_at.is_not(None))
        .group_by(Play.user_id)
    )
    async with database.read() as session:
        rank_keys = {id: (-taken, int(took)) for id, taken, took in await session.execute(won)}
    players = await members.named(database, round.server_id, rank_keys)
    in_order = sorted((rank_key, id) for id, rank_key in rank_keys.items())
    ranked = zip(places(rank_key for rank_key, _ in in_order), in_order, strict=True)
    return [Racer(place, players[id], -taken, took) for place, ((taken, took), id) in ranked]


def _line_up(race: list[Round], after: int) -> int:
    """Give the rounds their times, and return the podium's."""
    for round in race:
        round.opens_at = after + GAP_SECONDS
        after = round.closes_at = round.opens_at + ROUND_SECONDS[Level(round.level)]
    return after + GAP_SECONDS


async def _refuse_second(session: AsyncSession, server_id: int, channel_id: int, now: int) -> None:
    if await session.scalar(_running(server_id, channel_id, now).limit(1)):
        raise BadInput("race-running")


def _running(server_id: int, channel_id: int | None, now: int) -> Select[Round]:
    here = Round.server_id == server_id, Round.channel_id == channel_id, modes.IS_RACED
    return select(Round).where(*here, Round.closes_at > now - GAP_SECONDS)
