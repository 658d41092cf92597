"""Making the commands that a message names clickable."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

_SUBCOMMAND = 1
# What a user typed is left alone: it is in a code block, or in quotation marks.
_NAMED = re.compile(
    r"```[^`]*```|“[^”]*”|「[^」]*」"
    r"|`/([a-z\d -]+)`|`[^`]*`|(?<![\w/<>])/([a-z][a-z\d-]*)( [a-z-]+\b(?!:))?",
    re.ASCII,
)

_ids: dict[str, str] = {}  # by full name; the application's own, so the same for a whole process


def learn(commands: Iterable[Mapping[str, Any]]) -> None:
    _ids.clear()
    for command in commands:
        inner = [o["name"] for o in command.get("options") or () if o["type"] == _SUBCOMMAND]
        names = [f"{command['name']} {name}" for name in inner] or [command["name"]]
        _ids.update(dict.fromkeys(names, command["id"]))


def clickable(text: str) -> str:
    return _NAMED.sub(_mention, text) if "/" in text else text


def _mention(named: re.Match[str]) -> str:
    quoted, word, rest = named.groups("")
    for name, after in (quoted, ""), (word + rest, ""), (word, rest):
        if name in _ids:
            return f"</{name}:{_ids[name]}>{after}"
    return named[0]
