"""Timing, and printing rows that compare two timings from the same run."""

import gc
import statistics
import time
from collections.abc import Callable, Sequence


def seconds(work: Callable[[], object], *, at_least: float = 1.0) -> float:
    """The median of as many runs as fit in `at_least` seconds."""
    times: list[float] = []
    gc.collect()
    while sum(times) < at_least:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


def ms(time: float) -> str:
    return f"{time * 1000:,.{2 if time < 0.01 else 0}f} ms"


def compare(work: str, ours: float, peer: str, theirs: float) -> None:
    ratio = f"{theirs / ours:,.1f}× faster" if ours <= theirs else f"{ours / theirs:,.1f}× slower"
    print(f"| {work} | {ms(ours)} | {peer} | {ms(theirs)} | {ratio} |", flush=True)
