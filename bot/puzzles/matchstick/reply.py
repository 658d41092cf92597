"""The reply to a board."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from bot.drawing.scene import Frames
from bot.errors import Busy
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import difficulty_json
from bot.puzzles.limits import PAGE, SHARED, Limits
from bot.puzzles.matchstick import figures, text
from bot.puzzles.matchstick.hints import hint_text
from bot.puzzles.matchstick.pictures import animation, puzzle_scene
from bot.puzzles.protocol import Listing, Values
from bot.workers.pool import Lane, Workers
from solver import Difficulty, sticks
from solver.sticks.board import Board
from solver.sticks.hinting import hints_after

_CHANGE_LIMIT = 100


@dataclass(frozen=True)
class Reply:
    puzzle: sticks.Puzzle
    result: sticks.Result
    difficulty: Difficulty | None
    change: sticks.Change | None = None
    records: sticks.Change | None = None  # of a number: the classic best, and then the better ones
    instead: sticks.Change | None = None  # as few sticks, but moved, added or removed instead

    @property
    def complete(self) -> bool:
        return self.result.complete

    @property
    def impossible(self) -> bool:
        result = self.result
        return result.complete and not result.solutions and not result.already_true

    @property
    def shown(self) -> sticks.Change:
        """The answers to show: the puzzle's own, or else those under the smallest change."""
        return self.change or self.records or sticks.Change(self.puzzle, self.result)

    @property
    def is_solved(self) -> bool:
        return bool(self.result.solutions)

    def json(self) -> Values:
        return {
            "equation": self.puzzle.equation,
            "solutions": list(map(_answer_json, self.result.solutions)),
            "complete": self.result.complete,
            "already_true": self.result.already_true,
            "true_when_turned": self.result.true_when_turned,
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
        if self.instead:
            other = self.instead.puzzle
            answers = (text.answer(say, other, a) for a in self.instead.result.solutions[:2])
            offer = [say("matchstick.instead", task=text.task(say, other)), *answers, *offer]
        return [say("matchstick.impossible"), say(f"matchstick.tried-{self.puzzle.rules}"), *offer]

    def hints(self, say: Words) -> list[str]:
        ladder = hints_after(Board(self.puzzle), self.result.solutions)
        return [hint_text(say, hint) for hint in ladder]

    def footer(self, say: Words) -> list[str]:
        facts = [text.question(say, self.puzzle)]
        if self.result.solutions and not self.puzzle.goal:
            count = say("matchstick.answers", count=len(self.result.solutions))
            facts.append(count if self.complete else say("list.at-least", count=count))
        if self.difficulty:
            facts.append(say(f"level.{self.difficulty.level}"))
        lines, shown = [" · ".join(facts)], self.shown.result
        if self.result.true_when_turned:
            lines.append(say("matchstick.true-when-turned"))
        if shown.solutions and not shown.complete:
            lines.append(say("list.cut-short"))
        return lines

    def art(self) -> list[str]:
        return text.art(self.puzzle)

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        answers = self.shown.result.solutions

        def lines() -> Iterator[str]:
            yield from self.preface(say)
            for answer in answers[:most]:
                yield text.answer(say, self.shown.puzzle, answer)
                yield from (f"    {text.move(say, self.puzzle, move)}" for move in answer.moves)

        return Listing(lines(), not most or len(answers) <= most)

    def frames(self) -> Frames:
        answers = self.shown.result.solutions
        if not answers:
            return [(puzzle_scene(self.puzzle), 0)]
        return animation(self.shown.puzzle, answers[0])

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        puzzle, answers = self.shown.puzzle, self.shown.result.solutions
        chosen = max(min(fields.number("answer") or 1, len(answers)), 1)
        found = answers[chosen - 1] if answers else None
        first = (chosen - 1) // PAGE * PAGE
        listed = enumerate(answers[first : first + PAGE], first + 1)
        return {
            "picture": await workers.run(Lane.STEADY, figures.board, say.language, puzzle, found),
            "turned": bool(found and found.turned),
            "answers": {at: text.answer(say, puzzle, answer) for at, answer in listed},
            "chosen": chosen,
            "moves": [text.move(say, puzzle, move) for move in (found.moves if found else ())],
            "page": first // PAGE + 1,
            "pages": math.ceil(len(answers) / PAGE),
            "size": PAGE,
        }


def solve(puzzle: sticks.Puzzle, limits: Limits) -> Reply:
    result = sticks.solve(puzzle, budget=limits.for_search(), limit=limits.solutions)
    gradable = result.solutions and result.complete
    budget = limits.for_extras()
    reply = Reply(puzzle, result, sticks.grade(puzzle, budget=budget) if gradable else None)
    if not puzzle.goal or not result.solutions:
        return reply
    freer = replace(puzzle, rules=sticks.Rules.OPEN)
    better = sticks.solve(freer, budget=budget)
    if not better.complete:
        return reply
    return replace(
        reply, records=sticks.Change(freer, replace(better, solutions=better.solutions[::-1]))
    )


def with_change(reply: Reply, limits: Limits) -> Reply:
    if not reply.impossible:
        return reply
    budget = limits.for_extras()
    change = sticks.smallest_change(reply.puzzle, budget=budget, limit=_CHANGE_LIMIT)
    if reply.puzzle.goal or (change and change.puzzle.count == reply.puzzle.count):
        return replace(reply, change=change)
    for rules, action in product(sticks.Rules, sticks.Action):
        other = replace(reply.puzzle, action=action, rules=rules)
        if (result := sticks.solve(other, budget=budget, limit=_CHANGE_LIMIT)).solutions:
            return replace(reply, change=change, instead=sticks.Change(other, result))
    return replace(reply, change=change)


def is_light(puzzle: sticks.Puzzle) -> bool:
    classic = {sticks.Genre.DIGITS: 3, sticks.Genre.ROMAN: 2, sticks.Genre.NUMBER: 4}[puzzle.genre]
    sticks_at_most = classic if puzzle.rules == sticks.Rules.CLASSIC else 1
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


def _answer_json(answer: sticks.Answer) -> Values:
    moves = list(map(_move_json, answer.moves))
    return {"equation": answer.equation, "tricks": answer.tricks, "moves": moves}


@lru_cache(maxsize=4_096)  # a long list repeats few moves, and shares them to save memory
def _move_json(move: sticks.Move) -> Values:
    return {"from": _spot_json(move.source), "to": _spot_json(move.destination)}


def _spot_json(spot: sticks.Spot | None) -> Values | None:
    return {"gap" if spot.gap else "cell": spot.cell, "slot": spot.slot} if spot else None
