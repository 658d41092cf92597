"""Storing what players do. Turns are committed in batches, in order of arrival."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import modes
from bot.game.modes import Players, Series
from bot.game.rounds import carryover, posts, races
from bot.game.rounds.progress import STORED, Change, Progress, Step
from bot.game.rounds.rounds import is_over
from bot.game.rounds.scoring import points
from bot.game.servers import members
from bot.game.servers.members import Gain, Player, Tally
from bot.store.database import Database
from bot.store.models import Answer, Play, Round
from solver import BadInput


class Turn(NamedTuple):
    player: Player
    at: int
    step: Step
    answer: str = ""  # stored if the step finds a new idea


_Key = tuple[int, int]  # the ids of a round and a player
_Outcome = Change | BadInput | None


class _Taken(NamedTuple):
    round: Round
    turn: Turn
    change: Change


async def take(database: Database, round: Round, turn: Turn) -> Change | None:
    """What the turn changed, once committed. None if the round was over, or is the player's."""
    if modes.of(round).players is Players.OWNER:
        taken = await database.pooled(_take_private, (round.id, turn))
    else:
        taken = await database.batched(_take_public, round.race_id or round.id, (round.id, turn))
    if isinstance(taken, BadInput):
        raise taken
    return taken


async def progress_of(database: Database, round: Round, user_id: int) -> Progress:
    async with database.read() as session:
        return (await _load(session, [(round, user_id)]))[round.id, user_id]


async def last_answer(database: Database, round: Round, user_id: int) -> str | None:
    """The latest of their right answers that was a new idea."""
    theirs = (
        select(Answer.text).join(Play).where(Play.round_id == round.id, Play.user_id == user_id)
    )
    async with database.read() as session:
        return await session.scalar(theirs.order_by(Answer.id.desc()).limit(1))


async def set_shared(database: Database, round: Round, user_id: int, is_shared: bool) -> bool:
    """False if it already was so."""
    this = Play.round_id == round.id, Play.user_id == user_id, Play.shared != is_shared
    async with database.write() as session:
        if play := await session.scalar(select(Play).where(*this).with_for_update()):
            play.shared = is_shared
    return bool(play)


async def _take_private(database: Database, turns: list[tuple[int, Turn]]) -> list[_Outcome]:
    return await _take_all(database, Round.id.in_({round_id for round_id, _ in turns}), turns)


async def _take_public(
    database: Database, id: int, turns: list[tuple[int, Turn]]
) -> list[_Outcome]:
    """In one round, or in one race, where a turn may move every round."""
    return await _take_all(database, (Round.id == id) | (Round.race_id == id), turns)


async def _take_all(
    database: Database, locked: ColumnElement[bool], turns: list[tuple[int, Turn]]
) -> list[_Outcome]:
    async with database.write() as session:
        held = await session.scalars(
            select(Round).where(locked).order_by(Round.id).with_for_update()
        )
        rounds = {round.id: round for round in held}
        live = [(rounds[round_id], turn) for round_id, turn in turns if round_id in rounds]
        gains = await races.rank(
            session, list(rounds.values()), [(t.player, t.at) for _, t in live]
        )
        progress = await _load(session, [(round, turn.player.id) for round, turn in live])
        changes = [_apply(round, turn, progress) for round, turn in live]
        taken = [
            _Taken(*pair, change) for pair, change in zip(live, changes, strict=True) if change
        ]
        if taken:
            await _save(database, session, taken)
        if live and (server_id := live[0][0].server_id):
            await members.credit(database, session, server_id, [*gains, *map(_gain, taken)])
        solves = {round: turn.at for round, turn, change in taken if change.solves}
        for round, at in solves.items():
            await _follow_solve(session, round, at)
    in_order = iter(changes)
    return [next(in_order) if id in rounds else BadInput("round-gone") for id, _ in turns]


def _apply(round: Round, turn: Turn, progress: dict[_Key, Progress]) -> Change | None:
    before = progress[round.id, turn.player.id]
    # An answer that waited may be older than the one that ended the round.
    is_taken = modes.of(round).ends_at_solve and round.solvers > 0
    if is_taken or is_over(round, turn.at) or before.is_author:
        return None
    after = turn.step(before)._replace(is_stored=True)
    if Change(before, after).solves:
        after = after._replace(points=points(round, after.hints))
        round.solvers += 1
    progress[round.id, turn.player.id] = after
    return Change(before, after)


async def _load(session: AsyncSession, seats: Sequence[tuple[Round, int]]) -> dict[_Key, Progress]:
    progress: dict[_Key, Progress] = {}
    left = await carryover.of(session, seats)
    for round, user_id in seats:
        is_author = user_id == round.author_id and not modes.of(round).author_plays
        fresh = Progress(is_author=is_author)
        if carried := left.get((round.id, user_id)):
            fresh = Progress(
                carried.tries,
                carried.hints,
                hinted=carried.hinted,
                seen_ms=carried.seen_ms,
                is_author=is_author or carried.is_author,
            )
        progress[round.id, user_id] = fresh
    stored = select(Play.round_id, Play.user_id, Answer.idea, *(getattr(Play, c) for c in STORED))
    rows = await session.execute(stored.outerjoin(Answer).where(*_plays_of(seats)))
    for round_id, user_id, idea, *columns in rows:
        if held := progress.get((round_id, user_id)):
            ideas = held.ideas | {idea} if idea else held.ideas
            kept = dict(zip(STORED, columns, strict=True))
            progress[round_id, user_id] = held._replace(**kept, ideas=ideas, is_stored=True)
    return progress


def _plays_of(seats: Sequence[tuple[Round, int]]) -> list[ColumnElement[bool]]:
    """A private round has one player. Naming them all too would have every pair looked up."""
    of_rounds = Play.round_id.in_({round.id for round, _ in seats})
    if all(round.owner_id for round, _ in seats):
        return [of_rounds]
    return [of_rounds, Play.user_id.in_({user_id for _, user_id in seats})]


async def _save(database: Database, session: AsyncSession, taken: list[_Taken]) -> None:
    """A few statements, however many turns there are."""
    connection, upsert = await session.connection(), database.insert(Play)
    latest = {(round, turn.player.id): change.after for round, turn, change in taken}
    await connection.execute(
        upsert.on_conflict_do_update(
            index_elements=["round_id", "user_id"],
            set_={column: upsert.excluded[column] for column in (*STORED, "ways")},
        ),
        [
            {"round_id": round.id, "server_id": round.server_id, "user_id": user_id}
            | {column: getattr(after, column) for column in STORED}
            | {"ways": len(after.ideas)}
            for (round, user_id), after in latest.items()
        ],
    )
    if found := [(r, t, idea) for r, t, (old, new) in taken for idea in new.ideas - old.ideas]:
        stored = select(Play.round_id, Play.user_id, Play.id).where(*_plays_of(list(latest)))
        ids = {(round_id, user): id for round_id, user, id in await connection.execute(stored)}
        await connection.execute(
            insert(Answer),
            [{"play_id": ids[r.id, t.player.id], "idea": i, "text": t.answer} for r, t, i in found],
        )


def _gain(taken: _Taken) -> Gain:
    round, turn, (before, after) = taken
    counted = before.tally if before.is_stored else Tally()
    return Gain(turn.player, modes.of(round).leaderboard, after.tally.since(counted))


async def _follow_solve(session: AsyncSession, round: Round, at: int) -> None:
    mode = modes.of(round)
    if mode.ends_at_solve:
        await posts.close_at(session, round, at)
    elif mode.players is not Players.OWNER:
        await posts.recount(session, round, at)
    if mode.series is Series.RACE:
        await races.move_on(session, round, at)
