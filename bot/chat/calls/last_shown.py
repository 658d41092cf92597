"""The puzzle that each person was last shown, for `/answer`. It is only in memory."""

from typing import NamedTuple

_MOST_KEPT = 50_000


class Sight(NamedTuple):
    ref: str  # a round's, or as `leg_ref` makes it
    at: int


def leg_ref(run_ref: str, at: int) -> str:
    return f"r{run_ref}:{at}"


def leg_in(ref: str) -> tuple[str, int] | None:
    """Its run's ref and its place, if it is a leg's."""
    run_ref, _, at = ref.removeprefix("r").partition(":")
    return (run_ref, int(at)) if at else None


class LastShown:
    def __init__(self) -> None:
        self._sights: dict[int, Sight] = {}  # the oldest first

    def note(self, user_id: int, ref: str, now: int) -> None:
        self._sights.pop(user_id, None)
        self._sights[user_id] = Sight(ref, now)
        if len(self._sights) > _MOST_KEPT:
            del self._sights[next(iter(self._sights))]

    def of(self, user_id: int) -> Sight | None:
        return self._sights.get(user_id)
