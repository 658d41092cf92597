"""Results kept for a moment, so that a crowd shares one lookup."""

import asyncio
import time
from collections.abc import Callable, Coroutine, Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")

_MOST_KEPT = 1_000


class Recent(Generic[Value]):
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._kept: dict[Hashable, tuple[float, asyncio.Task[Value]]] = {}

    async def get(self, key: Hashable, load: Callable[[], Coroutine[None, None, Value]]) -> Value:
        expires, task = self._kept.get(key, (0, None))
        if task is None or expires < time.monotonic():
            if len(self._kept) >= _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
            self.forget(key)  # so that the oldest stay first
            task = asyncio.create_task(load())
            self._kept[key] = time.monotonic() + self._seconds, task
        try:
            return await asyncio.shield(task)
        except Exception:
            self.forget(key)  # a failure may pass, so it is not kept
            raise

    def forget(self, key: Hashable) -> None:
        self._kept.pop(key, None)
