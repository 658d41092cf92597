"""A watch on each query that a test makes the bot run, for one that would slow with age."""

import re
import sqlite3
import traceback
from contextlib import closing, contextmanager
from pathlib import Path

from greenlet import getcurrent
from sqlalchemy import Engine, event

import bot.game

_GAME = str(Path(bot.game.__file__).parent)
# The other tables have a few rows for each server or process.
_GROWING = "rounds|posts|plays|answers|members|runs|bouts|queued|days|link_keys|decliners"
_SCAN = re.compile(rf"SCAN (TABLE )?({_GROWING})(_\d+)?\b")


@contextmanager
def queries():
    """The game's, on SQLite. A backup, a migration and a test's own SQL may read what they like."""
    seen = {}

    def note(connection, cursor, statement, parameters, context, is_many):
        if connection.dialect.name == "sqlite" and statement not in seen and _is_the_games():
            seen[statement] = parameters[0] if isinstance(parameters, list) else parameters

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def _is_the_games():
    """SQLAlchemy runs a statement in a greenlet, whose parent holds the stack that awaits it."""
    parent = getcurrent().parent
    frames = traceback.walk_stack(parent.gr_frame) if parent else ()
    return any(frame.f_code.co_filename.startswith(_GAME) for frame, _ in frames)


def whole_table_reads(seen, file):
    """`file` is a database that has the newest tables."""
    with closing(sqlite3.connect(file)) as connection:
        return {
            statement: step
            for statement, values in seen.items()
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            if _SCAN.match(step)
        }
