"""A throwaway PostgreSQL server on loopback."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.ports import free_port


def find_programs():
    found = [
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True),
        shutil.which("initdb"),
    ]
    return found[0] and Path(found[0]).resolve().parent


class Postgres:
    def __enter__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp())
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth=trust", "--username=tenstick", "--no-sync", "--encoding=UTF8")
        self.control("start")
        return self

    def __exit__(self, *_):
        self.control("stop")
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgresql://tenstick@127.0.0.1:{self.port}/{name}"

    def control(self, action):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -c fsync=off"
        self._run("pg_ctl", action, "-w", "-m", "fast", "-o", options, "-l", self.folder / "log")

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )
