"""From a DATABASE_URL as hosts hand it out, to what the drivers take."""

from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.settings import SetupError

# Of libpq's options, asyncpg takes these. It would pass any other on to the server.
_PLAIN = {"sslmode": "ssl", "ssl": "ssl", "host": "host", "port": "port"}
_CERTIFICATES = "sslrootcert", "sslcert", "sslkey", "sslpassword", "sslcrl"


def read_address(address: str) -> tuple[URL, dict[str, Any]]:
    """The URL for SQLAlchemy, and the driver's own arguments."""
    wrong = SetupError(
        "DATABASE_URL must be sqlite:///path/to/file or postgresql://user@host/name."
    )
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise wrong from None
    backend = url.drivername.partition("+")[0]
    if backend == "sqlite" and url.database and url.database != ":memory:":
        file = Path(url.database).expanduser().absolute()
        return URL.create("sqlite+aiosqlite", database=str(file)), {}
    if backend not in {"postgres", "postgresql"}:
        raise wrong
    query = {_PLAIN[name]: value for name, value in url.query.items() if name in _PLAIN}
    # Behind a pooler such as PgBouncer, the next transaction is on another connection, so no
    # prepared statement may outlive its own.
    arguments = {"statement_cache_size": 0, "prepared_statement_cache_size": 0}
    return url.set(drivername="postgresql+asyncpg", query=query), arguments | _certificates(url)


def _certificates(url: URL) -> dict[str, Any]:
    given = {name: url.normalized_query[name][-1] for name in _CERTIFICATES if url.query.get(name)}
    if given.get("sslrootcert") == "system":
        return {"ssl": True}
    for name, value in given.items():
        if name != "sslpassword":
            given[name] = str(file := Path(value).expanduser())
            if not file.is_file():
                raise SetupError(f"There is no file {file}: check {name} in DATABASE_URL.")
    return {"dsn": f"postgresql://?{urlencode(given)}"} if given else {}
