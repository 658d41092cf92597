"""A bounded pool in three lanes, so that heavy work never stands in front of light work.

The standard library's pool cannot stop a job that overruns, and it outlives a killed parent.
"""

import asyncio
import copy
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections import OrderedDict
from collections.abc import Callable
from contextlib import nullcontext, suppress
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from solver import BadInput

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class _Limits(NamedTuple):
    jobs: int  # running or waiting, for each process
    deadline: float  # seconds; a backstop, since every search has a shorter budget
    remembered: int
    niceness: int


class Lane(_Limits, Enum):
    QUICK = 5_000, 10, 2_048, 0  # verdicts and small puzzles
    STEADY = 200, 20, 64, 2  # pictures and dealing
    HEAVY = 4, 20, 32, 12  # large searches


class Busy(BadInput):
    """The lane is full, or the job ran past its deadline."""


class Workers:
    """Jobs are pure functions: equal calls share one run, and recent results are remembered."""

    def __init__(self) -> None:
        processes = min(max((os.cpu_count() or 1) // 3, 1), 4)
        self._lanes = {lane: _Lane(lane, processes) for lane in Lane}
        self._urgent = False

    def urgent(self) -> "Workers":
        """The same pool, for jobs that are never refused and wait behind no queue of users."""
        view = copy.copy(self)
        view._urgent = True
        return view

    async def run(
        self, lane: Lane, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        task = self._lanes[lane].task((job, arguments), self._urgent)
        result: Result = task.result() if task.done() else await asyncio.shield(task)
        return result

    async def close(self) -> None:
        for lane in self._lanes.values():
            await lane.close()


class _Lane:
    def __init__(self, limits: _Limits, processes: int) -> None:
        self._limits = limits
        self._room = limits.jobs * processes
        self._slots, self._queue = asyncio.Semaphore(processes), asyncio.Semaphore(processes)
        self._idle: list[Process] = []
        self._running: dict[object, asyncio.Task[Any]] = {}
        self._finished: OrderedDict[object, asyncio.Task[Any]] = OrderedDict()

    def task(self, call: object, urgent: bool) -> asyncio.Task[Any]:
        if call in self._finished:
            self._finished.move_to_end(call)
            return self._finished[call]
        if call not in self._running:
            if len(self._running) >= self._room and not urgent:
                raise Busy("busy")
            self._running[call] = asyncio.create_task(self._run(call, urgent))
            self._running[call].add_done_callback(lambda _: self._finish(call))
        return self._running[call]

    async def close(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        while self._idle:
            await _stop(self._idle.pop())

    def _finish(self, call: object) -> None:
        task = self._running.pop(call)
        if not task.cancelled() and not task.exception():
            self._finished[call] = task
            if len(self._finished) > self._limits.remembered:
                self._finished.popitem(last=False)

    async def _run(self, call: object, urgent: bool) -> Any:
        async with nullcontext() if urgent else self._queue, self._slots:
            try:
                worked, outcome = await self._ask(self._idle.pop() if self._idle else None, call)
            except (asyncio.IncompleteReadError, ConnectionError):  # the worker was killed
                worked, outcome = await self._ask(None, call)
        if not worked:
            raise outcome
        return outcome

    async def _ask(self, process: Process | None, call: object) -> Any:
        if process is None or process.returncode is not None:
            process = await self._start()
        assert process.stdin and process.stdout
        try:
            async with asyncio.timeout(self._limits.deadline):
                process.stdin.write(pickle.dumps(call))
                size = int.from_bytes(await process.stdout.readexactly(4))
                outcome = await process.stdout.readexactly(size)
        except BaseException as error:
            await _stop(process)
            if isinstance(error, TimeoutError):
                raise Busy("too-slow") from None
            raise
        self._idle.append(process)
        return pickle.loads(outcome)

    async def _start(self) -> Process:
        secrets = "DISCORD_TOKEN", "DATABASE_URL"
        environment = {name: value for name, value in os.environ.items() if name not in secrets}
        environment["PYTHONPATH"] = str(Path(__file__).parents[2])
        command = sys.executable, "-P", "-m", "bot.workers", str(self._limits.niceness)
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=environment
        )


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
