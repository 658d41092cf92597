"""A watch on each query that a test makes the game run, for one that would slow with age."""

import re
import sqlite3
from contextlib import closing, contextmanager

from sqlalchemy import Engine, event
from sqlalchemy.sql.util import find_tables

from bot.store.models import Base

# The other tables have a few rows for each server or process.
_GROWING = "rounds|posts|plays|answers|members|runs|bouts|queued|days|link_keys|decliners"
_SCAN = re.compile(rf"SCAN (TABLE )?({_GROWING})(_\d+)?\b")
_cleared = set()


@contextmanager
def queries():
    """Those on SQLite that are built from the models, as a migration's and a backup's are not."""
    seen = {}

    def note(connection, cursor, statement, parameters, context, is_many):
        is_new = statement not in _cleared and statement not in seen
        if connection.dialect.name == "sqlite" and is_new and context.compiled:
            tables = find_tables(context.compiled.statement, check_columns=True, include_crud=True)
            if any(getattr(table, "metadata", None) is Base.metadata for table in tables):
                seen[statement] = parameters[0] if isinstance(parameters, list) else parameters

    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", note)


def whole_table_reads(seen, file):
    """`file` is a database that has the newest tables."""
    with closing(sqlite3.connect(file)) as connection:
        found = {
            statement: step
            for statement, values in seen.items()
            for *_, step in connection.execute(f"EXPLAIN QUERY PLAN {statement}", values)
            if _SCAN.match(step)
        }
    _cleared.update(seen.keys() - found.keys())
    return found
