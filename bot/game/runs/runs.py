"""Runs in the database. Each is one row, and changes that arrive together share a transaction."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Select, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import MODES, SCORED_TODAY
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import STORED, Progress
from bot.game.runs import day_scores
from bot.game.runs.run import Leg, Run, RunStep
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import StoredRun, new_stamp
from solver import BadInput

_AS_THEY_ARE = [name for name in Run._fields if name not in {"mode", "legs"}]
_OF_A_LEG = *STORED, "answer"
_SLICE = 200
# A bare connection names a row's fields by their columns, and `duel_id` is in `bout_id`.
ROWS = select(StoredRun, StoredRun.duel_id.label("duel_id"))
# Made once, since a crowd of sprinters runs them a hundred times a second.
_SOME = ROWS.where(StoredRun.id.in_(bindparam("ids", expanding=True)))
_LOCKED = _SOME.order_by(StoredRun.id).with_for_update()
_UPDATE = update(StoredRun).where(StoredRun.id == bindparam("run_id"))


class _Change(NamedTuple):
    run_id: int
    step: RunStep
    counted_at: int | None = None  # if the run is a day, and is to be counted in its servers


def read(row: StoredRun) -> Run:
    legs = tuple(Leg(Dealt(*dealt), Progress(**progress)) for dealt, progress in row.legs)
    return Run(MODES[row.mode], legs=legs, **{name: getattr(row, name) for name in _AS_THEY_ARE})


async def add(database: Database, session: AsyncSession, run: Run) -> str:
    """Its stamp. Nothing is added if the player already has a run of that day or duel."""
    values = {name: getattr(run, name) for name in _AS_THEY_ARE if name != "id"}
    values |= _changing(run) | {"stamp": new_stamp()}
    await session.execute(database.insert(StoredRun).values(values).on_conflict_do_nothing())
    return str(values["stamp"])


async def find(database: Database, *wanted: ColumnElement[bool], most: int | None = 1) -> list[Run]:
    """The newest first."""
    newest = select(StoredRun).where(*wanted).order_by(StoredRun.id.desc()).limit(most)
    async with database.read() as session:
        return list(map(read, await session.scalars(newest)))


async def get(database: Database, run_id: int) -> Run | None:
    return await database.pooled(_get_all, run_id)


async def change(database: Database, run: Run, step: RunStep, now: int) -> Run:
    """The run after the step, once that is committed."""
    counts = run.rules.has_streak and now <= run.closes_at
    return await _change(database, _Change(run.id, step, now if counts else None))


async def count(database: Database, run: Run, now: int) -> Run:
    """A player's present day, wherever it counts now."""
    return await _change(database, _Change(run.id, lambda run: run, now))


async def _change(database: Database, change: _Change) -> Run:
    if changed := await database.pooled(_change_all, change):
        return changed
    raise BadInput("run-gone")


async def stop_clocks(database: Database, shards: Shards, outage: range) -> None:
    """Give an outage's time back. A run in no server is seen to by the first shard's process."""
    is_ours = shards.hold(StoredRun.server_id)
    is_ours |= StoredRun.server_id.is_(None) & (0 in shards.ids)
    async with database.read() as session:
        unclosed = select(StoredRun.id).where(StoredRun.closes_at > outage.stop + 1, is_ours)
        ids = list(await session.scalars(unclosed))
    for start in range(0, len(ids), _SLICE):
        some = ids[start : start + _SLICE]
        await _change_all(database, [_Change(id, lambda run: run.without(outage)) for id in some])


async def _get_all(database: Database, ids: list[int]) -> list[Run | None]:
    async with database.read() as session:
        found = await _by_id(session, _SOME, ids)
    return [found.get(id) for id in ids]


async def _change_all(database: Database, changes: Sequence[_Change]) -> list[Run | None]:
    changed: list[Run | None] = []
    async with database.write() as session:
        runs = await _by_id(session, _LOCKED, [change.run_id for change in changes])
        for id, step, _ in changes:
            if id in runs:
                runs[id] = step(runs[id])
            changed.append(runs.get(id))
        scored = set[int]()
        if times := {id: at for id, _, at in changes if at and id in runs}:
            days = [runs[id] for id in times]
            scored = await day_scores.keep(database, session, days, max(times.values()))

        def marked(run: Run) -> Run:
            return run._replace(mode=SCORED_TODAY) if run.id in scored else run

        if rows := [_changing(marked(run)) | {"run_id": run.id} for run in runs.values()]:
            await (await session.connection()).execute(_UPDATE, rows)
    return [run and marked(run) for run in changed]


async def _by_id(
    session: AsyncSession, query: Select[*tuple[Any, ...]], ids: list[int]
) -> dict[int, Run]:
    rows: Any = await (await session.connection()).execute(query, {"ids": ids})
    return {row.id: read(row) for row in rows}


def _changing(run: Run) -> dict[str, Any]:
    """The columns that a step may change."""
    legs = [
        [list(dealt), {name: kept for name in _OF_A_LEG if (kept := getattr(progress, name))}]
        for dealt, progress in run.legs
    ]
    return {
        "mode": run.mode.stored_as,
        "legs": legs,
        "score": run.in_time.score,
        "closes_at": run.closes_at,
        "shared": run.shared,
        "active_ms": run.active_ms,
    }
