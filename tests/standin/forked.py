"""The real bot, forked from a process that has done its imports, which are most of a start."""

import asyncio
import multiprocessing
import os
import runpy
import socket
import sys
from importlib import import_module

from tests.standin.process import CLOCK, RIGGED, TENSTICK, Bot, until


class ForkedBot(Bot):
    async def spawn(self, command, cwd, environment):
        if command[:3] not in {TENSTICK, RIGGED}:
            return await super().spawn(command, cwd, environment)
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "bot.cli.main", "bot.chat.main"])
        ours, theirs = socket.socketpair()
        with theirs:
            child = context.Process(target=_run, args=(command[2:], cwd, environment, theirs))
            child.start()
        stdout, writer = await asyncio.open_connection(sock=ours)
        await stdout.readexactly(1)
        return _Process(child, stdout, writer)


class _Process:
    """As much of asyncio's as the tests use."""

    def __init__(self, child, stdout, writer):
        self._child, self.stdout, self._writer = child, stdout, writer
        self.pid, self.terminate = child.pid, child.terminate

    @property
    def returncode(self):
        return self._child.exitcode

    async def wait(self):
        await until(lambda: self.returncode is not None)
        self._writer.close()
        return self.returncode


def _run(arguments, cwd, environment, output):
    os.setsid()
    output.send(b"!")  # its group can now be signalled
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor in 1, 2:
        os.dup2(output.fileno(), descriptor)
    sys.stdout, sys.stderr = (os.fdopen(descriptor, "w", buffering=1) for descriptor in (1, 2))
    sys.path.insert(0, str(CLOCK))
    sys.modules.pop("sitecustomize", None)
    import_module("sitecustomize")
    sys.argv = list(arguments)
    runpy.run_module(arguments[0], run_name="__main__")
