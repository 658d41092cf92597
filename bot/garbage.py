"""When Python looks for cycles of garbage."""

import gc


def collect_seldom() -> None:
    """An import, an interaction or a search makes thousands of objects, and hardly a cycle.

    A crowd's replies keep about this many alive, and a lower threshold would scan them in vain.
    """
    gc.set_threshold(150_000)
