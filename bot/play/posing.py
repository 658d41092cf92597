"""Making a round of somebody's own puzzle."""

from typing import NamedTuple

from bot.game.dealing import Dealt
from bot.puzzles.limits import FOR_A_ROUND
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.registry import preset_of
from bot.workers.pool import Lane, Workers
from solver import BadInput, Difficulty

_UNGRADED = Difficulty(0.8)  # what is too large to grade is no small matter to solve


class Unsolvable(NamedTuple):
    """Its reply offers the least change that would give it an answer."""

    reply: Reply


async def vet(workers: Workers, puzzle: Puzzle) -> Dealt | Unsolvable:
    puzzle.require_one()
    reply = await workers.run(Lane.HEAVY, puzzle.solve, FOR_A_ROUND)
    if not reply.complete:
        raise BadInput("too-large-to-pose")
    if not reply.is_solved:
        return Unsolvable(reply)
    difficulty = reply.difficulty or _UNGRADED
    return Dealt(preset_of(puzzle), reply.code, difficulty.level, difficulty.score)
