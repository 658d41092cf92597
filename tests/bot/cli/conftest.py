import io
import json
from typing import NamedTuple

import pytest

from bot.cli.main import main


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def tenstick(capsys, monkeypatch):
    def run(*arguments, stdin=b"", is_terminal=False):
        raw = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(raw)), "utf-8")
        )
        monkeypatch.setattr("sys.stdin.isatty", lambda: is_terminal)
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Run(status, *capsys.readouterr())

    return run
