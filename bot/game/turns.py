"""Storing what players do. A round's turns are committed in batches, in order of arrival."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from sqlalchemy import insert, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game import members, modes, races
from bot.game.delivery import posts
from bot.game.members import Gain, Player
from bot.game.modes import Players, Series, Table
from bot.game.rounds import is_over
from bot.game.scoring import points
from bot.store.database import Database
from bot.store.models import Answer, Play, Round
from solver import BadInput

_COLUMNS = "tries", "hints", "solved_at", "gave_up_at", "points", "hinted", "hinted_at"


class Progress(NamedTuple):
    """One player's part in one round."""

    tries: int = 0
    hints: int = 0
    solved_at: int | None = None
    gave_up_at: int | None = None
    points: int = 0
    hinted: str = ""  # the taps that the hints lead on from
    hinted_at: int | None = None
    ideas: frozenset[str] = frozenset()
    is_author: bool = False  # who knows the answer, and so takes no turn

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
        return (await _load(session, round, [user_id]))[user_id]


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
        # An answer that waited may be older than the one that ended the round.
        ends_at_solve = modes.of(round).ends_at_solve
        is_taken = ends_at_solve and round.solvers > 0
        for turn in turns:
            before = progress[turn.player.id]
            if is_taken or is_over(round, turn.at) or before.is_author:
                changes.append(None)
                continue
            after = turn.step(before)
            if Change(before, after).solves:
                after, is_taken = after._replace(points=points(round, after.hints)), ends_at_solve
            progress[turn.player.id] = after
            changes.append(Change(before, after))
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
    author_id = None if modes.of(round).author_plays else round.author_id
    progress = {user_id: Progress(is_author=user_id == author_id) for user_id in user_ids}
    for user_id, idea, *columns in rows:
        held = progress[user_id]._replace(**dict(zip(_COLUMNS, columns, strict=True)))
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
    match modes.of(round).table:
        case Table.DAILIES:
            return Gain(player, points=progress.points, solved=1)
        case Table.RACES:
            return Gain(player, race_points=progress.points, race_solved=1)
        case None:
            return Gain(player)


async def _count(session: AsyncSession, round: Round, solves: list[int]) -> None:
    if not solves:
        return
    mode = modes.of(round)
    round.solvers += len(solves)
    if mode.ends_at_solve:
        await posts.close_at(session, round, solves[0])
    elif mode.players is not Players.OWNER:
        await posts.recount(session, round, solves[-1])
    if mode.series is Series.RACE:
        await races.move_on(session, round, solves[0])
