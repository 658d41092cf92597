"""Storing what players do. A round's turns are committed in batches, in order of arrival."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import members, races
from bot.game.delivery import posts
from bot.game.members import Gain, Player
from bot.game.rounds import is_over
from bot.game.scoring import points
from bot.store.database import Database
from bot.store.models import Answer, Mode, Play, Round
from solver import BadInput

_COLUMNS = "tries", "hints", "solved_at", "gave_up_at"


class Progress(NamedTuple):
    """One player's part in one round."""

    tries: int = 0
    hints: int = 0
    solved_at: int | None = None
    gave_up_at: int | None = None
    ideas: frozenset[str] = frozenset()

    @property
    def is_finished(self) -> bool:
        return bool(self.solved_at or self.gave_up_at)


Step = Callable[[Progress], Progress]


class Turn(NamedTuple):
    player: Player
    at: int
    step: Step
    answer: str = ""  # stored if the step finds a new idea


class Change(NamedTuple):
    before: Progress
    after: Progress

    @property
    def solves(self) -> bool:
        return bool(self.after.solved_at and not self.before.solved_at)


async def take(database: Database, round: Round, turn: Turn) -> Change | None:
    """What the turn changed, once committed. None if the round was over, or is the player's."""
    return await database.batched(_take_all, round.id, turn)


async def progress_of(database: Database, round: Round, user_id: int) -> Progress:
    async with database.read() as session:
        return (await _load(session, round, [user_id])).get(user_id, Progress())


async def mark_shared(database: Database, round: Round, user_id: int) -> bool:
    """False if it already was."""
    this = Play.round_id == round.id, Play.user_id == user_id, ~Play.shared
    async with database.write() as session:
        if play := await session.scalar(select(Play).where(*this).with_for_update()):
            play.shared = True
    return bool(play)


async def _take_all(database: Database, round_id: int, turns: list[Turn]) -> list[Change | None]:
    changes: list[Change | None] = []
    async with database.write() as session:
        round = await session.get(Round, round_id, with_for_update=True)
        if round is None:
            raise BadInput("round-gone")
        progress = await _load(session, round, {turn.player.id for turn in turns})
        # An answer that waited may be older than the one that took the race's round.
        is_taken = round.mode == Mode.RACE and round.solvers > 0
        for turn in turns:
            if is_taken or is_over(round, turn.at) or round.is_set_by(turn.player.id):
                changes.append(None)
                continue
            before = progress.get(turn.player.id, Progress())
            progress[turn.player.id] = after = turn.step(before)
            changes.append(change := Change(before, after))
            is_taken = round.mode == Mode.RACE and change.solves
        if taken := [(t, change) for t, change in zip(turns, changes, strict=True) if change]:
            await _save(database, session, round, taken)
            await _count(session, round, [turn.at for turn, change in taken if change.solves])
    return changes


async def _load(
    session: AsyncSession, round: Round, user_ids: Collection[int]
) -> dict[int, Progress]:
    rows = await session.execute(
        select(Play.user_id, Answer.idea, *(getattr(Play, column) for column in _COLUMNS))
        .outerjoin(Answer)
        .where(Play.round_id == round.id, Play.user_id.in_(user_ids))
    )
    progress: dict[int, Progress] = {}
    for user_id, idea, *columns in rows:
        held = progress.get(user_id) or Progress(*columns)
        progress[user_id] = held._replace(ideas=held.ideas | {idea}) if idea else held
    return progress


async def _save(
    database: Database, session: AsyncSession, round: Round, taken: list[tuple[Turn, Change]]
) -> None:
    """A few statements, however many turns there are."""
    connection, upsert = await session.connection(), database.insert(Play)
    latest = {turn.player.id: (turn.player, change.after) for turn, change in taken}
    await connection.execute(
        upsert.on_conflict_do_update(
            index_elements=["round_id", "user_id"],
            set_={column: upsert.excluded[column] for column in _COLUMNS},
        ),
        [
            {"round_id": round.id, "server_id": round.server_id, "user_id": user_id}
            | dict(zip(_COLUMNS, after, strict=False))
            for user_id, (_, after) in latest.items()
        ],
    )
    if found := [(t, idea) for t, (old, new) in taken for idea in new.ideas - old.ideas]:
        these = Play.round_id == round.id, Play.user_id.in_(latest)
        rows = await connection.execute(select(Play.user_id, Play.id).where(*these))
        play_ids = dict(rows.all())
        await connection.execute(
            insert(Answer),
            [{"play_id": play_ids[t.player.id], "idea": i, "text": t.answer} for t, i in found],
        )
    if round.server_id:
        solvers = {turn.player.id for turn, change in taken if change.solves}
        gains = (
            _gain(round, player, after) if player.id in solvers else Gain(player)
            for player, after in latest.values()
        )
        await members.credit(database, session, round.server_id, gains)


def _gain(round: Round, player: Player, progress: Progress) -> Gain:
    won = points(round.level, progress.hints)
    if round.mode == Mode.RACE:
        return Gain(player, race_points=won, race_solved=1)
    return Gain(player, won, 1) if round.mode == Mode.DAILY else Gain(player)


async def _count(session: AsyncSession, round: Round, solves: list[int]) -> None:
    round.solvers += len(solves)
    if solves and round.mode == Mode.RACE:
        await races.taken(session, round, solves[0])
    elif solves and round.opponent_id:
        await posts.close_at(session, round, solves[0])
    elif solves and round.mode != Mode.PRACTICE:
        await posts.recount(session, round, solves[-1])
