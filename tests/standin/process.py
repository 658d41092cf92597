"""The real bot, as a process aimed at the stand-in."""

import asyncio
import os
import signal
import sys
import time
from pathlib import Path

from tests.standin.server import TOKEN

ROOT = Path(__file__).parents[2]
CLOCK = Path(__file__).with_name("clock")
TENSTICK = (sys.executable, "-m", "bot.cli")
RIGGED = (sys.executable, "-m", "tests.standin.rigged")


async def until(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        await asyncio.sleep(0.02)
    return result


class Bot:
    def __init__(self, discord, database_url, **settings):
        self.discord, self.process, self.log = discord, None, ""
        self.settings = {
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": database_url,
            "DISCORD_API_URL": discord.api_url,
            "DISCORD_GATEWAY_URL": discord.gateway_url,
            "TENSTICK_ENV_FILE": os.devnull,
            **settings,
        }

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def launch(self, *command, cwd=ROOT, ahead=0, **rigging):
        """With no command it is `tenstick bot`. Its clock is `ahead` of the stand-in's."""
        paths = filter(None, [str(CLOCK), self.settings.get("PYTHONPATH")])
        shift = self.discord.now() + ahead - time.time()
        clock = {"PYTHONPATH": os.pathsep.join(paths), "SHIFT": str(shift)}
        command = command or (*(RIGGED if rigging else TENSTICK), "bot")
        self.log = ""
        self.process = await self.spawn(command, cwd, os.environ | self.settings | clock | rigging)
        self._reader = asyncio.create_task(self._read(self.process))

    async def spawn(self, command, cwd, environment):
        return await asyncio.create_subprocess_exec(
            *command,
            cwd=cwd,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )

    async def start(self, *command, **options):
        await self.launch(*command, **options)
        await until(lambda: "Invite it" in self.log or self.process.returncode is not None, 90)
        assert "Invite it" in self.log, self.log

    async def ended(self):
        async with asyncio.timeout(60):
            await self._reader
            return await self.process.wait()

    async def stop(self):
        self.process.terminate()
        return await self.ended()

    async def kill(self):
        if self.process and self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            await self.ended()

    async def _read(self, process):
        while chunk := await process.stdout.read(65_536):
            self.log += chunk.decode(errors="replace")
