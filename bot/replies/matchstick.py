"""The reply to a board."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from bot.errors import Busy
from bot.replies.limits import SHARED, Limits, difficulty_json
from bot.text import matchstick as text
from bot.text.words import Words
from bot.workers.pool import Lane, Workers
from solver import Difficulty, sticks

_CHANGE_LIMIT = 100


@dataclass(frozen=True)
class Reply:
    puzzle: sticks.Puzzle
    result: sticks.Result
    difficulty: Difficulty | None
    change: sticks.Change | None = None

    @property
    def impossible(self) -> bool:
        result = self.result
        return result.complete and not result.solutions and not result.already_true

    @property
    def shown(self) -> sticks.Change:
        """The answers to show: the puzzle's own, or else those under the smallest change."""
        return self.change or sticks.Change(self.puzzle, self.result)

    def json(self) -> dict[str, Any]:
        return {
            "equation": self.puzzle.equation,
            "solutions": list(map(_answer_json, self.result.solutions)),
            "complete": self.result.complete,
            "already_true": self.result.already_true,
            "difficulty": difficulty_json(self.difficulty),
            "change": self.change
            and {
                "count": self.change.puzzle.count,
                "rules": self.change.puzzle.rules,
                "seven": self.change.puzzle.seven,
                "solutions": list(map(_answer_json, self.change.result.solutions)),
            },
        }

    def preface(self, say: Words) -> list[str]:
        """What to say before any answers."""
        if self.result.already_true:
            if self.result.solutions:
                return [say("matchstick.already-true"), say("matchstick.also")]
            if not self.result.complete:
                return [say("matchstick.already-true"), say("matchstick.ran-out")]
            return [say("matchstick.already-true")]
        if self.result.solutions:
            return []
        if not self.result.complete:
            return [say("matchstick.unknown"), say("matchstick.ran-out")]
        offer = [text.change(say, self.puzzle, self.change.puzzle)] if self.change else []
        return [say("matchstick.impossible"), say("matchstick.all-tried"), *offer]

    def hints(self, say: Words) -> list[str]:
        ladder = sticks.hints(self.result.solutions[0]) if self.result.solutions else []
        return [text.hint(say, self.puzzle, hint) for hint in ladder]

    def footer(self, say: Words) -> list[str]:
        facts = [text.question(say, self.puzzle)]
        if self.result.solutions:
            facts.append(say("matchstick.answers", count=len(self.result.solutions)))
        if self.difficulty:
            facts.append(say(f"level.{self.difficulty.level}"))
        shown = self.shown.result
        if shown.solutions and not shown.complete:
            return [" · ".join(facts), say("list.cut-short")]
        return [" · ".join(facts)]


def solve(puzzle: sticks.Puzzle, limits: Limits) -> Reply:
    result = sticks.solve(puzzle, budget=limits.for_search(), limit=limits.solutions)
    gradable = result.solutions and result.complete
    budget = limits.for_extras()
    return Reply(puzzle, result, sticks.grade(puzzle, budget=budget) if gradable else None)


def with_change(reply: Reply, limits: Limits) -> Reply:
    if not reply.impossible:
        return reply
    budget = limits.for_extras()
    change = sticks.smallest_change(reply.puzzle, budget=budget, limit=_CHANGE_LIMIT)
    return replace(reply, change=change)


def is_light(puzzle: sticks.Puzzle) -> bool:
    sticks_at_most = 3 if puzzle.rules == sticks.Rules.CLASSIC else 1
    return len(puzzle.equation) <= 11 and puzzle.count <= sticks_at_most


async def solve_in(workers: Workers, puzzle: sticks.Puzzle) -> Reply:
    light = is_light(puzzle)
    reply = await workers.run(Lane.QUICK if light else Lane.HEAVY, solve, puzzle, SHARED)
    if reply.impossible:
        with suppress(Busy):
            reply = await workers.run(
                Lane.STEADY if light else Lane.HEAVY, with_change, reply, SHARED
            )
    return reply


def _answer_json(answer: sticks.Answer) -> dict[str, Any]:
    moves = list(map(_move_json, answer.moves))
    return {"equation": answer.equation, "tricks": answer.tricks, "moves": moves}


@lru_cache(maxsize=4_096)  # a long list repeats few moves, and shares them to save memory
def _move_json(move: sticks.Move) -> dict[str, Any]:
    return {"from": _spot_json(move.source), "to": _spot_json(move.destination)}


def _spot_json(spot: sticks.Spot | None) -> dict[str, Any] | None:
    return {"gap" if spot.gap else "cell": spot.cell, "slot": spot.slot} if spot else None
