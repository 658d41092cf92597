"""A bounded pool in lanes, so that heavy work never stands in front of light work.

The standard library's pool cannot stop a job that overruns, and it outlives a killed parent.
"""

import asyncio
import copy
import math
import os
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import Enum
from inspect import ismethod
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from bot.errors import Busy
from bot.workers.process import Worker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class _Limits(NamedTuple):
    jobs: int  # of one owner, running or waiting, for each process; a member may have half
    deadline: float  # seconds; a backstop, since every search has a shorter budget
    remembered: int
    niceness: int
    ahead: int = 1  # jobs handed to a process at once, so that it never waits for a busy loop
    lull: float = 0  # seconds for which the lane must be idle before a member's further job


class Lane(_Limits, Enum):
    QUICK = 5_000, 10, 2_048, 0, 8  # verdicts and small puzzles
    STEADY = 200, 20, 64, 2  # pictures
    DEALING = 200, 20, 64, 4
    HEAVY = 4, 20, 32, 12, 1, 0.1  # large searches
    BULK = 2, 20, 0, 12  # results too large to remember


_FULL_QUEUES = 3  # a lane holds this many owners' worth of jobs
_LONGEST_WAIT_FOR_A_LULL = 8  # seconds


class _Queue(NamedTuple):
    owner: Hashable
    room: float = 0  # if any, its jobs have this much in every lane, however full that is


@dataclass
class _Job:
    call: object
    queue: _Queue
    member: int | None
    task: asyncio.Task[Any] = field(init=False)
    waiters: int = 0
    has_begun: bool = False


class Workers:
    """Jobs are pure functions: equal calls share one run, and recent results are remembered.

    A job that nobody waits for any more is dropped, unless it has begun.
    """

    def __init__(self, niceness: int = 0) -> None:
        processes = min(max((os.cpu_count() or 1) // 3, 1), 4)
        self._lanes = {lane: _Lane(lane, processes, niceness) for lane in Lane}
        self._queue = _Queue(None)
        self._member: int | None = None

    def share(self, owner: Hashable, room: int = 0, member: int | None = None) -> "Workers":
        """The same pool, with a queue of this owner's. Queues take turns.

        So do members, who each have one job in a lane at a time, whatever queues they use.
        """
        return self._through(_Queue(owner, room), member)

    def urgent(self) -> "Workers":
        """The same pool, with a further queue for the owner's jobs that are never refused."""
        return self._through(self._queue._replace(room=math.inf), self._member)

    async def run(
        self, lane: Lane, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        # A method is equal to another only on the very same object, so it is taken apart.
        call = (job.__func__, (job.__self__, *arguments)) if ismethod(job) else (job, arguments)
        result: Result = await self._lanes[lane].result(_Job(call, self._queue, self._member))
        return result

    async def close(self) -> None:
        for lane in self._lanes.values():
            await lane.close()

    def _through(self, queue: _Queue, member: int | None) -> "Workers":
        view = copy.copy(self)
        view._queue, view._member = queue, member
        return view


class _Lane:
    def __init__(self, limits: _Limits, processes: int, niceness: int) -> None:
        self._limits, self._at_once = limits, limits.ahead * processes
        self._workers = [
            Worker(limits.niceness + niceness, limits.deadline) for _ in range(processes)
        ]
        self._room = limits.jobs * processes
        self._slots = asyncio.Semaphore(self._at_once)
        self._queued: Counter[Hashable] = Counter()  # by queue, and by member
        self._fronts: dict[Hashable, asyncio.Semaphore] = {}  # who may wait for a slot
        self._freed_at = 0.0
        self._running: dict[object, _Job] = {}
        self._finished: OrderedDict[object, Any] = OrderedDict()

    async def result(self, wanted: _Job) -> Any:
        if (call := wanted.call) in self._finished:
            self._finished.move_to_end(call)
            return self._finished[call]
        job = self._running.get(call) or self._enqueue(wanted)
        job.waiters += 1
        try:
            return await asyncio.shield(job.task)
        finally:
            job.waiters -= 1
            if not job.waiters and not job.has_begun and job.task.cancel():
                del self._running[call]

    async def close(self) -> None:
        tasks = [job.task for job in self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        for worker in self._workers:
            await worker.close()

    def _enqueue(self, job: _Job) -> _Job:
        queued, is_full = self._queued[job.queue], len(self._running) >= _FULL_QUEUES * self._room
        if queued >= job.queue.room and self._queued[job.member] >= self._room // 2:
            raise Busy("busy-with-yours")
        if queued >= job.queue.room and (is_full or queued >= self._room):
            raise Busy("busy")
        for line in filter(None, [job.queue, job.member]):
            self._queued[line] += 1
            at_once = self._at_once if line is job.queue else 1
            self._fronts.setdefault(line, asyncio.Semaphore(at_once))
        self._running[job.call], job.task = job, asyncio.create_task(self._run(job))
        job.task.add_done_callback(lambda _: self._finish(job))
        return job

    def _finish(self, job: _Job) -> None:
        for line in filter(None, [job.queue, job.member]):
            self._queued[line] -= 1
            if not self._queued[line]:
                del self._queued[line], self._fronts[line]
        if self._running.get(job.call) is job:  # else it was dropped
            del self._running[job.call]
        if not job.task.cancelled() and not job.task.exception():
            self._finished[job.call] = job.task.result()
            if len(self._finished) > self._limits.remembered:
                self._finished.popitem(last=False)

    async def _run(self, job: _Job) -> Any:
        own = self._fronts.get(job.member)
        is_further = bool(own and own.locked())
        async with own or nullcontext():
            if is_further and self._limits.lull:
                await self._lull()
            async with self._fronts[job.queue], self._slots:
                job.has_begun = True
                try:
                    return await min(self._workers, key=lambda worker: worker.load).run(job.call)
                finally:
                    self._freed_at = time.monotonic()

    async def _lull(self) -> None:
        """So that another member's reply of several jobs waits once, and not before each."""
        lull, start = self._limits.lull, time.monotonic()
        while self._slots.locked() or time.monotonic() < self._freed_at + lull:
            if time.monotonic() > start + _LONGEST_WAIT_FOR_A_LULL:
                return
            await asyncio.sleep(lull)
