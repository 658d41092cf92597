"""Spans of time in seconds, and the host's clock, for timing players."""

import time
from collections.abc import Callable

HOUR, DAY = 3_600, 86_400

Timer = Callable[[], int]  # Unix milliseconds


def milliseconds() -> int:
    return int(time.time() * 1000)
