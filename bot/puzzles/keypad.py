"""Playing on buttons. A keypad is a pure function of the puzzle and the taps so far."""

from typing import NamedTuple

MOVE = 4  # characters for a stick: two for where it was, and two for where it goes
LONGEST_HISTORY = 20  # moves in an address, past which the detours are dropped
VIEW = "_"  # after the taps, it asks for other keys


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


class Typing(NamedTuple):
    """What some typed text did: it took the taps further, or it is an answer to judge."""

    taps: str
    answer: str = ""


def split(taps: str, size: int) -> tuple[str, str]:
    """The moves that are done, and the one that is begun, where a move is `size` taps."""
    cut = len(taps) - len(taps) % size
    return taps[:cut], taps[cut:]


def moves_in(taps: str) -> tuple[str, str]:
    """The same for a puzzle of sticks."""
    return split(taps.partition(VIEW)[0], MOVE)
