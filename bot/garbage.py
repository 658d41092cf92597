"""When Python looks for cycles of garbage."""

import gc


def collect_seldom() -> None:
    """An import or a search makes thousands of objects, and hardly a cycle."""
    gc.set_threshold(20_000)


def settle_for_crowds() -> None:
    """Spare it the libraries, which stay loaded, and most scans of replies that are under way."""
    gc.freeze()
    gc.set_threshold(100_000)
