"""The leg that each player was last shown, so that a solving command need not look it up."""

from bot.game.runs import store as runs
from bot.game.runs.run import Run
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database

_MOST_PLAYERS = 10_000


class InHand:
    def __init__(self) -> None:
        self._legs: dict[int, tuple[Puzzle, int, int]] = {}  # with its run and place; oldest first

    def note(self, run: Run, at: int) -> None:
        kind, code, *_ = run.legs[at].dealt
        self._legs.pop(run.user_id, None)
        self._legs[run.user_id] = puzzle_of(kind, code), run.id, at
        if len(self._legs) > _MOST_PLAYERS:
            del self._legs[next(iter(self._legs))]

    async def is_spoiled_by(
        self, database: Database, user_id: int, puzzle: Puzzle, now: int
    ) -> bool:
        if user_id not in self._legs:
            return False
        held, run_id, at = self._legs[user_id]
        run = puzzle.gives_away(held) and await runs.get(database, run_id)
        return bool(run and run.is_on(at, 1000 * now))
