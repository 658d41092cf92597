"""Playing on buttons. A keypad is a pure function of the puzzle and the taps so far."""

from typing import NamedTuple


class Key(NamedTuple):
    label: str
    taps: str  # once it is pressed
    enabled: bool = True
    chosen: bool = False


class Keypad(NamedTuple):
    """Once the taps can go no further, there is no prompt and no key."""

    progress: list[str]
    undone: str
    prompt: str = ""
    keys: tuple[list[Key], ...] = ()


def split(taps: str, size: int) -> tuple[str, str]:
    """The moves that are done, and the one that is begun, where a move is `size` taps."""
    cut = len(taps) - len(taps) % size
    return taps[:cut], taps[cut:]
