"""One worker's process, as its parent sees it."""

import asyncio
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.errors import Busy


class Worker:
    """It starts when first asked, and again after it dies. It answers in the order asked."""

    def __init__(self, niceness: int, deadline: float) -> None:
        self._niceness, self._deadline = niceness, deadline
        self._process: Process | None = None
        self._starting, self._reading = asyncio.Lock(), asyncio.Lock()
        self.load = 0

    async def run(self, call: object) -> Any:
        question = pickle.dumps(call)
        self.load += 1
        try:
            answer = await self._ask(question)
        except (asyncio.IncompleteReadError, ConnectionError):  # the process was killed
            answer = await self._ask(question)
        finally:
            self.load -= 1
        worked, outcome = pickle.loads(answer)
        if not worked:
            raise outcome
        return outcome

    async def close(self) -> None:
        if self._process:
            await _stop(self._process)

    async def _ask(self, question: bytes) -> bytes:
        while True:
            async with self._starting:
                if not self._process or self._process.returncode is not None:
                    self._process = await self._start()
                process = self._process
            assert process.stdin
            process.stdin.write(question)
            async with self._reading:
                if process.returncode is None:  # or it died over an earlier job
                    return await self._answer(process)

    async def _answer(self, process: Process) -> bytes:
        assert process.stdout
        try:
            async with asyncio.timeout(self._deadline):
                size = int.from_bytes(await process.stdout.readexactly(4))
                return await process.stdout.readexactly(size)
        except BaseException as error:
            await _stop(process)
            if isinstance(error, TimeoutError):
                raise Busy("too-slow") from None
            raise

    async def _start(self) -> Process:
        secrets = "DISCORD_TOKEN", "DATABASE_URL"
        environment = {name: value for name, value in os.environ.items() if name not in secrets}
        environment["PYTHONPATH"] = str(Path(__file__).parents[2])
        command = sys.executable, "-P", "-m", "bot.workers", str(self._niceness)
        return await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, env=environment
        )


async def _stop(process: Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()
    await process.communicate()
