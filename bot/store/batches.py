"""Doing a crowd's work in a few runs, instead of in one each."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_Run = Callable[[list[Item]], Awaitable[Sequence[Result]]]

_MOST = 400  # so that no run holds the database for long
_GATHERING_SECONDS = 0.03  # in a crowd, or runs of two or three would take all the processor
# Each step of a query waits for a pass of the event loop. So a crowd is woken a few at a time,
# which keeps the passes short, and slowly while anybody else is using the database.
_WOKEN_AT_ONCE, _GIVING_WAY_SECONDS = 8, 0.06
_PATIENCE_SECONDS = 3  # after which a caller gives way no more, however busy the others stay


class _Caller(NamedTuple):
    item: Any
    future: asyncio.Future[Any]
    patient_until: float


class Batches:
    """A key has one run at a time. What arrives meanwhile shares the next, in order of arrival."""

    def __init__(self) -> None:
        self._others = 0
        self._waiting: dict[Hashable, list[_Caller]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def submit(self, key: Hashable, run: _Run[Item, Result], item: Item) -> Result:
        """`run` gives a result for each of its items."""
        if key not in self._waiting:
            self._waiting[key] = []
            self._tasks.add(task := asyncio.create_task(self._drain(key, run)))
            task.add_done_callback(self._tasks.discard)
        result: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting[key].append(_Caller(item, result, time.monotonic() + _PATIENCE_SECONDS))
        return await result

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Around a use of the database that is not a batch."""
        self._others += 1
        try:
            yield
        finally:
            self._others -= 1

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _drain(self, key: Hashable, run: _Run[Any, Any]) -> None:
        waiting = self._waiting[key]
        while waiting:
            batch = waiting[:_MOST]
            del waiting[:_MOST]
            try:
                results = await run([caller.item for caller in batch])
                for count, (caller, result) in enumerate(zip(batch, results, strict=True), 1):
                    if not caller.future.done():
                        caller.future.set_result(result)
                    if not count % _WOKEN_AT_ONCE:
                        gives_way = self._others and time.monotonic() < caller.patient_until
                        await asyncio.sleep(_GIVING_WAY_SECONDS if gives_way else 0)
            except Exception as error:
                for caller in batch:
                    if not caller.future.done():
                        caller.future.set_exception(error)
            if 0 < len(waiting) < _MOST:
                await asyncio.sleep(_GATHERING_SECONDS)
        del self._waiting[key]
