"""The reply to a figure."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.drawing.scene import Frames
from bot.drawing.svg import svg
from bot.errors import Busy
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import difficulty_json
from bot.puzzles.limits import Allowance, Limits
from bot.puzzles.protocol import Listing, Values
from bot.puzzles.shapes import art, pictures, sketch, text
from bot.workers.pool import Lane, Workers
from solver import Difficulty
from solver.shapes.checking import written
from solver.shapes.dealing import MOST_STICKS
from solver.shapes.grading import grade_of
from solver.shapes.hinting import hints
from solver.shapes.puzzle import Puzzle
from solver.shapes.solving import (
    Change,
    Result,
    Solution,
    plainest_reading,
    smallest_change,
    solve_equal_first,
    sticks_after,
)

_SHEET = 12  # small pictures on a page
_CHANGE_LIMIT = 100


@dataclass(frozen=True)
class Reply:
    puzzle: Puzzle
    result: Result
    difficulty: Difficulty | None
    change: Change | None = None
    as_put: "Reply | None" = None  # where this one is to a reading that was assumed
    is_fewest: bool = False  # its count was not given, and no smaller one would do

    @property
    def complete(self) -> bool:
        return self.result.complete

    @property
    def impossible(self) -> bool:
        return self.complete and not self.result.solutions

    @property
    def shown(self) -> Change:
        """The solutions to show: the puzzle's own, or else those under the smallest change."""
        return self.change or Change(self.puzzle, self.result)

    @property
    def is_solved(self) -> bool:
        return bool(self.result.solutions)

    @property
    def code(self) -> str:
        return self.puzzle.code

    def json(self) -> Values:
        put = self.as_put or self
        return {
            "board": text.for_json(put.puzzle),
            **_result_json(put.puzzle, put.result),
            "difficulty": difficulty_json(put.difficulty),
            "change": put.change and _result_json(put.change.puzzle, put.change.result),
            "reading": self.as_put and _result_json(self.puzzle, self.result),
            "unread": [],
        }

    def preface(self, say: Words) -> list[str]:
        if self.result.solutions:
            return []
        if not self.complete:
            return [say("make10.unknown"), say("shapes.ran-out")]
        puzzle = self.puzzle
        proof = f"{puzzle.lattice.name}.tried-laying" if puzzle.laid else "shapes.tried-removing"
        lines = [say("make10.impossible"), say(proof if puzzle.make else "shapes.tried")]
        if len(puzzle.shapes_in(puzzle.sticks)) == puzzle.make:
            lines.append(say("shapes.already", shapes=text.so_many(say, puzzle, puzzle.make)))
        if self.change:
            looser = self.change.puzzle
            task = say(f"sticks.{looser.action}", count=looser.count)
            lines.append(say("shapes.change", task=task, shapes=text.wanted(say, looser)))
        return lines

    def caption(self, say: Words, solution: Solution) -> list[str]:
        """For its picture."""
        puzzle = self.shown.puzzle
        leaves = say("shapes.leaves", shapes=text.made(say, puzzle, solution))
        return [
            say(f"shapes.{puzzle.action}", count=puzzle.count),
            say.sentences(
                leaves,
                say("shapes.fewest") if self.is_fewest and self.is_solved else "",
                *self._assumption(say),
            ),
        ]

    def _assumption(self, say: Words) -> list[str]:
        task = say(f"sticks.{self.puzzle.action}", count=self.puzzle.count)
        return [say("matchstick.assumed-task", task=task)] if self.as_put else []

    def drawing(self, solution: Solution) -> list[str]:
        return art.drawing(self.puzzle.lattice, sticks_after(self.puzzle, solution))

    def hints(self, say: Words) -> list[str]:
        return [text.hint(say, self.puzzle, h) for h in hints(self.puzzle, self.result.ideas)]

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
        return [" · ".join(facts), *cut]

    def art(self) -> list[str]:
        return art.numbered(self.shown.puzzle)

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        puzzle, result = self.shown.puzzle, self.shown.result
        listed = result.ideas[:most] if most else result.solutions

        def lines() -> Iterator[str]:
            yield from self.preface(say) + self._assumption(say)
            for solution in listed:
                numbers = written(puzzle, solution).replace(" ", ", ").replace(">", " → ")
                yield ("  " if self.change else "") + text.made(say, puzzle, solution)
                yield f"  {say(f'shapes.{puzzle.action}-numbers', sticks=numbers)}"
                yield from (f"    {row}".rstrip() for row in self.drawing(solution))

        return Listing(lines(), len(listed) == len(result.solutions))

    def frames(self) -> Frames:
        if ideas := self.shown.result.ideas:
            return pictures.animation(self.shown.puzzle, ideas[0])
        return [(pictures.clean_scene(self.puzzle), 0)]

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        """`page` is the number of the idea that is shown large."""
        asked, puzzle, ideas = self.puzzle, self.shown.puzzle, self.shown.result.ideas
        at = max(min(fields.number("page") or 1, len(ideas)), 1) - 1
        solution, first = ideas[at] if ideas else None, at - at % _SHEET
        others = ideas[first : first + _SHEET] if len(ideas) > 1 else ()
        small = await workers.run(Lane.STEADY, _small_pictures, say.language, puzzle, others)
        return {
            "picture": await workers.run(
                Lane.STEADY, pictures.board, say.language, puzzle, solution
            ),
            "caption": self.caption(say, solution) if solution else [],
            "page": at + 1,
            "sheet": dict(enumerate(small, first + 1)),
            "sheet_size": _SHEET,
            "ideas": len(ideas),
            "to_paste": text.to_paste(asked),
            "edit": sketch.link(
                text.typed(asked), asked.action, asked.count, asked.make, equal=asked.equal
            ),
        }


def solve(puzzle: Puzzle, limits: Limits) -> Reply:
    result = solve_equal_first(puzzle, limits.for_search(), limits.solutions)
    return Reply(puzzle, result, grade_of(puzzle, result))


def with_change(reply: Reply, limits: Limits) -> Reply:
    if not reply.impossible:
        return reply
    change = smallest_change(reply.puzzle, budget=limits.for_extras(), limit=_CHANGE_LIMIT)
    return replace(reply, change=change)


def as_meant(reply: Reply, unstated: frozenset[str], limits: Limits) -> Reply:
    """With no solution as it was put: the reply to its plainest reading, if it has one."""
    puzzle = reply.puzzle
    if not reply.impossible or len(puzzle.shapes_in(puzzle.sticks)) == puzzle.make:
        return reply
    if not (other := plainest_reading(puzzle, unstated, limits.for_extras(), limits.solutions)):
        return reply
    return Reply(other.puzzle, other.result, grade_of(other.puzzle, other.result), as_put=reply)


def _is_light(puzzle: Puzzle) -> bool:
    return len(puzzle.sticks) <= MOST_STICKS and puzzle.laid <= 4


async def solve_in(
    workers: Workers, puzzle: Puzzle, unstated: frozenset[str], with_json: bool
) -> Reply:
    allowance = Allowance(workers)
    reply = await allowance.run(Lane.STEADY if _is_light(puzzle) else Lane.HEAVY, solve, puzzle)
    with suppress(Busy):
        if reply.impossible and with_json:
            reply = await allowance.run(Lane.HEAVY, with_change, reply)
        if reply.impossible and unstated:
            reply = await allowance.run(Lane.HEAVY, as_meant, reply, unstated)
        if reply.impossible and not with_json:
            reply = await allowance.run(Lane.HEAVY, with_change, reply)
    return reply


def _small_pictures(language: str, puzzle: Puzzle, ideas: tuple[Solution, ...]) -> list[str]:
    say = Words(language)
    return [svg(pictures.small_scene(puzzle, idea), text.made(say, puzzle, idea)) for idea in ideas]


def _result_json(puzzle: Puzzle, result: Result) -> Values:
    def listed(solutions: tuple[Solution, ...]) -> list[Values]:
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
