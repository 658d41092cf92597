"""The reply to a figure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.drawing.scene import Frames
from bot.errors import Busy
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import difficulty_json
from bot.puzzles.limits import SHARED, Limits
from bot.puzzles.protocol import Listing, Values
from bot.puzzles.squares import pictures, text
from bot.puzzles.unread import footnote, no_answer
from bot.workers.pool import Lane, Workers
from solver import Difficulty, squares
from solver.squares.checking import written
from solver.squares.dealing import MOST_STICKS
from solver.squares.grading import grade_of

_CHANGE_LIMIT = 100


@dataclass(frozen=True)
class Reply:
    puzzle: squares.Puzzle
    result: squares.Result
    difficulty: Difficulty | None
    change: squares.Change | None = None
    unread: tuple[str, ...] = ()

    @property
    def complete(self) -> bool:
        return self.result.complete

    @property
    def impossible(self) -> bool:
        return self.complete and not self.result.solutions

    @property
    def shown(self) -> squares.Change:
        """The solutions to show: the puzzle's own, or else those under the smallest change."""
        return self.change or squares.Change(self.puzzle, self.result)

    @property
    def is_solved(self) -> bool:
        return bool(self.result.solutions)

    @property
    def code(self) -> str:
        return self.puzzle.code

    def json(self) -> Values:
        return {
            "board": text.typed(self.puzzle),
            **_result_json(self.puzzle, self.result),
            "difficulty": difficulty_json(self.difficulty),
            "change": self.change and _result_json(self.change.puzzle, self.change.result),
            "unread": self.unread,
        }

    def preface(self, say: Words) -> list[str]:
        if self.result.solutions:
            return []
        if not self.complete:
            return [say("make10.unknown"), say("squares.ran-out")]
        puzzle = self.puzzle
        proof = "squares.tried-laying" if puzzle.laid else "squares.tried-removing"
        lines = no_answer(say, "make10.impossible", proof, self.unread)
        if len(puzzle.squares_in(puzzle.sticks)) == puzzle.make:
            lines.append(say("squares.already", squares=say("squares.count", count=puzzle.make)))
        if self.change:
            looser = self.change.puzzle
            task = say(f"sticks.{looser.action}", count=looser.count)
            lines.append(say("squares.change", task=task, squares=text.wanted(say, looser)))
        return lines

    def line(self, say: Words, solution: squares.Solution) -> str:
        puzzle = self.shown.puzzle
        return say(f"squares.{puzzle.action}", sticks=text.answer(written(puzzle, solution)))

    def hints(self, say: Words) -> list[str]:
        return [
            text.hint(say, self.puzzle, h) for h in squares.hints(self.puzzle, self.result.ideas)
        ]

    def footer(self, say: Words) -> list[str]:
        facts = [text.question(say, self.puzzle)]
        found, ideas = len(self.result.solutions), len(self.result.ideas)
        if found:
            count = say("make10.solutions", count=found)
            count = say("make10.ideas", solutions=count, count=ideas) if ideas < found else count
            facts.append(count if self.complete else say("list.at-least", count=count))
        if self.difficulty:
            facts.append(say(f"level.{self.difficulty.level}"))
        is_cut = found and not self.complete
        cut = [say("list.cut-short")] if is_cut else []
        return [*footnote(say, self, self.unread), " · ".join(facts), *cut]

    def art(self) -> list[str]:
        return text.art(self.shown.puzzle)

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        result = self.shown.result
        listed = result.ideas[:most] if most else result.solutions

        def lines() -> Iterator[str]:
            yield from self.preface(say)
            for solution in listed:
                yield self.line(say, solution)
                sticks = self.puzzle.sticks.difference(solution.taken).union(solution.laid)
                yield from (f"    {row}".rstrip() for row in text.drawing(sticks))

        return Listing(lines(), len(listed) == len(result.solutions))

    def frames(self) -> Frames:
        if ideas := self.shown.result.ideas:
            return pictures.animation(self.shown.puzzle, ideas[0])
        return [(pictures.touch_scene(self.puzzle), 0)]

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        ideas = self.shown.result.ideas
        page = max(min(fields.number("page") or 1, len(ideas)), 1)
        solution = ideas[page - 1] if ideas else None
        return {
            "picture": await workers.run(
                Lane.STEADY, pictures.board, say.language, self.shown.puzzle, solution
            ),
            "line": self.line(say, solution) if solution else "",
            "page": page,
            "pages": len(ideas),
        }


def solve(puzzle: squares.Puzzle, limits: Limits) -> Reply:
    result = squares.solve(puzzle, budget=limits.for_search(), limit=limits.solutions)
    return Reply(puzzle, result, grade_of(puzzle, result))


def with_change(reply: Reply, limits: Limits) -> Reply:
    if not reply.impossible:
        return reply
    change = squares.smallest_change(reply.puzzle, budget=limits.for_extras(), limit=_CHANGE_LIMIT)
    return replace(reply, change=change)


def is_light(puzzle: squares.Puzzle) -> bool:
    return len(puzzle.sticks) <= MOST_STICKS and puzzle.laid <= 4


async def solve_in(workers: Workers, puzzle: squares.Puzzle) -> Reply:
    reply = await workers.run(
        Lane.STEADY if is_light(puzzle) else Lane.HEAVY, solve, puzzle, SHARED
    )
    if reply.impossible:
        with suppress(Busy):
            reply = await workers.run(Lane.HEAVY, with_change, reply, SHARED)
    return reply


def _result_json(puzzle: squares.Puzzle, result: squares.Result) -> Values:
    def listed(solutions: tuple[squares.Solution, ...]) -> list[Values]:
        return [s._asdict() | {"answer": written(puzzle, s)} for s in solutions]

    return {
        "make": puzzle.make,
        "equal": puzzle.equal,
        "action": puzzle.action,
        "count": puzzle.count,
        "solutions": listed(result.solutions),
        "ideas": listed(result.ideas),
        "complete": result.complete,
    }
