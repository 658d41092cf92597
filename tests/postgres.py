"""A throwaway PostgreSQL server on loopback, and a transaction pooler in front of it."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.certificates import self_signed
from tests.ports import free_port


def find_programs():
    found = [
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True),
        shutil.which("initdb"),
    ]
    return found[0] and Path(found[0]).resolve().parent


def find_pooler():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


class Postgres:
    def __init__(self, options="-c fsync=off"):
        self.options = options

    def __enter__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp())
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self.certificate, key = self_signed(self.folder)
        for path in (self.folder, key) if self.user else ():
            shutil.chown(path, self.user)
        self.options += f" -c ssl=on -c ssl_cert_file={self.certificate} -c ssl_key_file={key}"
        self._run("initdb", "--auth=trust", "--username=tenstick", "--no-sync", "--encoding=UTF8")
        self.control("start")
        return self

    def __exit__(self, *_):
        self.control("stop")
        shutil.rmtree(self.folder)

    def url(self, name):
        return f"postgresql://tenstick@127.0.0.1:{self.port}/{name}"

    def control(self, action):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} {self.options}"
        self._run("pg_ctl", action, "-w", "-m", "fast", "-o", options, "-l", self.folder / "log")

    @contextmanager
    def pooler(self):
        """PgBouncer's port. It hands each transaction the next of two connections."""
        port, settings = free_port(), self.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=tenstick\n[pgbouncer]\n"
            f"listen_addr=127.0.0.1\nlisten_port={port}\nunix_socket_dir=\nauth_type=any\n"
            "pool_mode=transaction\ndefault_pool_size=2\nserver_round_robin=1\n"
        )
        with subprocess.Popen([find_pooler(), "-q", settings], user=self.user) as process:
            try:
                while process.poll() is None and not _listens(port):
                    time.sleep(0.05)
                yield port
            finally:
                process.terminate()

    def _run(self, program, *arguments):
        command = [find_programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(
            command, check=True, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL
        )


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
