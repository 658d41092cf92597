"""Work that is to be done at a moment soon, unless it is put off first. A restart drops it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable


class Alarms:
    def __init__(self) -> None:
        self._set: dict[Hashable, asyncio.TimerHandle] = {}
        self._ringing: set[asyncio.Task[None]] = set()

    def set(
        self, key: Hashable, seconds: float, work: Callable[[], Coroutine[None, None, None]]
    ) -> None:
        def ring() -> None:
            del self._set[key]
            self._ringing.add(task := asyncio.create_task(work()))
            task.add_done_callback(self._ringing.discard)

        self.clear(key)
        self._set[key] = asyncio.get_running_loop().call_later(seconds, ring)

    def clear(self, key: Hashable) -> None:
        if earlier := self._set.pop(key, None):
            earlier.cancel()
