"""Time zones, from the `tzdata` package alone, so that every host has the same rules.

A zone is stored as its name in that database, or as a fixed offset such as `UTC+5:30`.
"""

import re
from datetime import date, datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo


@cache
def zone(name: str) -> tzinfo:
    if offset := re.fullmatch(r"UTC([-+])(\d+)(?::(\d\d))?", name):
        span = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(-span if offset[1] == "-" else span)
    with files("tzdata.zoneinfo").joinpath(*name.split("/")).open("rb") as file:
        return ZoneInfo.from_file(file, key=name)


def date_in(name: str, at: int) -> date:
    return datetime.fromtimestamp(at, zone(name)).date()


def shown(name: str) -> str:
    """The database's own offsets have their signs the other way round."""
    return name.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")
