"""Work that is to be done at a moment soon, unless it is put off first. A restart drops it."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable

_Work = Callable[[], Coroutine[None, None, None]]


class Alarms:
    def __init__(self) -> None:
        self._set: dict[Hashable, tuple[asyncio.TimerHandle, _Work]] = {}
        self._ringing: set[asyncio.Task[None]] = set()

    def set(self, key: Hashable, seconds: float, work: _Work) -> None:
        self.clear(key)
        self._set[key] = asyncio.get_running_loop().call_later(seconds, self.ring, key), work

    def ring(self, key: Hashable) -> None:
        """Now, if it is still set."""
        if work := self.clear(key):
            self._ringing.add(task := asyncio.create_task(work()))
            task.add_done_callback(self._ringing.discard)

    def clear(self, key: Hashable) -> _Work | None:
        timer, work = self._set.pop(key, (None, None))
        if timer:
            timer.cancel()
        return work
