"""When Python looks for cycles of garbage."""

import gc


def collect_seldom() -> None:
    """An import, an interaction or a search makes thousands of objects, and hardly a cycle."""
    gc.set_threshold(20_000)
