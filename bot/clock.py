"""The host's clock, for timing players."""

import time
from collections.abc import Callable

Timer = Callable[[], int]  # Unix milliseconds


def milliseconds() -> int:
    return int(time.time() * 1000)
