"""Runs in the database. Each is one row, and changes that arrive together share a transaction."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.game.modes import MODES
from bot.game.rounds.dealing import Dealt
from bot.game.rounds.progress import STORED, Progress
from bot.game.runs.run import Leg, Run, RunStep
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import StoredRun, new_stamp
from solver import BadInput

_AS_THEY_ARE = [name for name in Run._fields if name not in {"mode", "legs"}]
_SLICE = 200
# A bare connection names a row's fields by their columns, and `duel_id` is in `bout_id`.
ROWS = select(StoredRun, StoredRun.duel_id.label("duel_id"))
# Made once, since a crowd of sprinters runs them a hundred times a second.
_SOME = ROWS.where(StoredRun.id.in_(bindparam("ids", expanding=True)))
_LOCKED = _SOME.order_by(StoredRun.id).with_for_update()
_UPDATE = update(StoredRun).where(StoredRun.id == bindparam("run_id"))


def read(row: StoredRun) -> Run:
    legs = tuple(Leg(Dealt(*dealt), Progress(**progress)) for dealt, progress in row.legs)
    return Run(MODES[row.mode], legs=legs, **{name: getattr(row, name) for name in _AS_THEY_ARE})


async def add(database: Database, session: AsyncSession, run: Run) -> str:
    """Its stamp. Nothing is added if the player already has a run of that day or duel."""
    values = {name: getattr(run, name) for name in _AS_THEY_ARE if name != "id"}
    values |= _changing(run) | {"mode": run.mode.stored_as, "stamp": new_stamp()}
    await session.execute(database.insert(StoredRun).values(values).on_conflict_do_nothing())
    return str(values["stamp"])


async def find(database: Database, *wanted: ColumnElement[bool], most: int | None = 1) -> list[Run]:
    """The newest first."""
    newest = select(StoredRun).where(*wanted).order_by(StoredRun.id.desc()).limit(most)
    async with database.read() as session:
        return list(map(read, await session.scalars(newest)))


async def get(database: Database, run_id: int) -> Run | None:
    return await database.pooled(_get_all, run_id)


async def change(database: Database, run: Run, step: RunStep) -> Run:
    """The run after the step, once that is committed."""
    if changed := await database.pooled(_change_all, (run.id, step)):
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
        steps = [(id, lambda run: run.without(outage)) for id in ids[start : start + _SLICE]]
        await _change_all(database, steps)


async def _get_all(database: Database, ids: list[int]) -> list[Run | None]:
    async with database.read() as session:
        found = await _by_id(session, _SOME, ids)
    return [found.get(id) for id in ids]


async def _change_all(database: Database, steps: Sequence[tuple[int, RunStep]]) -> list[Run | None]:
    changed: list[Run | None] = []
    async with database.write() as session:
        runs = await _by_id(session, _LOCKED, [id for id, _ in steps])
        for id, step in steps:
            if id in runs:
                runs[id] = step(runs[id])
            changed.append(runs.get(id))
        if rows := [_changing(run) | {"run_id": run.id} for run in runs.values()]:
            await (await session.connection()).execute(_UPDATE, rows)
    return changed


async def _by_id(
    session: AsyncSession, query: Select[*tuple[Any, ...]], ids: list[int]
) -> dict[int, Run]:
    rows: Any = await (await session.connection()).execute(query, {"ids": ids})
    return {row.id: read(row) for row in rows}


def _changing(run: Run) -> dict[str, Any]:
    """The columns that a step may change."""
    legs = [
        [list(dealt), {name: kept for name in STORED if (kept := getattr(progress, name))}]
        for dealt, progress in run.legs
    ]
    return {"legs": legs, "score": run.score, "closes_at": run.closes_at, "shared": run.shared}
