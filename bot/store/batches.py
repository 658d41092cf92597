"""Doing a crowd's work in a few runs, instead of in one each."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_Run = Callable[[list[Item]], Awaitable[Sequence[Result]]]

_MOST = 400  # so that no run holds the database for long
# Runs that have followed each other for a while mean a crowd. It is left to gather between them, or
# runs of two or three would take all the processor.
_CROWDED_SECONDS, _GATHERING_SECONDS = 0.1, 0.03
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
        self._others, self._no_others = 0, asyncio.Event()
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
        self._no_others.clear()
        try:
            yield
        finally:
            self._others -= 1
            if not self._others:
                self._no_others.set()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _drain(self, key: Hashable, run: _Run[Any, Any]) -> None:
        """The next run is made while the last one's callers are being woken."""
        waiting, crowded_at = self._waiting[key], time.monotonic() + _CROWDED_SECONDS
        async with asyncio.TaskGroup() as tasks:
            waking: asyncio.Task[None] | None = None
            while waiting:
                batch = waiting[:_MOST]
                del waiting[:_MOST]
                try:
                    results = await run([caller.item for caller in batch])
                    served = list(zip(batch, results, strict=True))
                except Exception as error:
                    served = []
                    for caller in batch:
                        if not caller.future.done():
                            caller.future.set_exception(error)
                if waking:
                    await waking
                waking = tasks.create_task(self._wake(served))
                if not waiting:
                    await waking
                elif len(waiting) < _MOST and time.monotonic() > crowded_at:
                    await asyncio.sleep(_GATHERING_SECONDS)
            del self._waiting[key]

    async def _wake(self, served: list[tuple[_Caller, Any]]) -> None:
        for count, (caller, result) in enumerate(served, 1):
            if not caller.future.done():
                caller.future.set_result(result)
            if count % _WOKEN_AT_ONCE:
                continue
            await asyncio.sleep(0)
            if self._others and time.monotonic() < caller.patient_until:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._no_others.wait(), _GIVING_WAY_SECONDS)
