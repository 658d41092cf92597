"""The reply to a hand."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from bot.drawing.scene import Frames
from bot.drawing.svg import svg
from bot.errors import Busy
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import difficulty_json
from bot.puzzles.limits import PAGE, Allowance, Limits
from bot.puzzles.make10 import steps, text
from bot.puzzles.make10.pictures import hand_scene, tree_scene
from bot.puzzles.protocol import Listing, Values
from bot.workers.pool import Lane, Workers
from solver import Difficulty, ten
from solver.ten.checking import tree_of
from solver.ten.fallbacks import nearest_by
from solver.ten.reading.questions import may_mean_digits
from solver.ten.search import Search
from solver.ten.solving import solve_by, uses
from solver.ten.wholes import search_for

SHORT_PAGE = 10  # solutions in a chat message


class Explained(NamedTuple):
    equation: str
    steps: list[str]
    rpn: str
    tree: str  # as SVG


class Near(NamedTuple):
    value: str
    expression: str


class Reply(NamedTuple):
    """Expressions are text here, which is cheap to send between processes and to keep."""

    puzzle: ten.Puzzle
    solutions: tuple[str, ...]
    ideas: tuple[str, ...]
    complete: bool
    difficulty: Difficulty | None = None
    nearest: tuple[Near, ...] = ()
    nearest_whole: tuple[Near, ...] = ()
    change: tuple[ten.Puzzle, str] | None = None
    showcase: tuple[tuple[ten.HouseRule, str], ...] = ()  # for rules that the first page lacks
    awaits_advice: bool = False  # the nearest values and a change of rules have yet to be sought
    spent: float = 0  # seconds of the allowance that its verdict and that advice share

    @property
    def impossible(self) -> bool:
        return self.complete and not self.solutions

    @property
    def is_solved(self) -> bool:
        return bool(self.solutions)

    @property
    def code(self) -> str:
        return self.puzzle.code

    @property
    def shown(self) -> tuple[tuple[ten.Puzzle, str], ...]:
        """Each expression, with the rules that it keeps."""
        near = (near.expression for near in (*self.nearest, *self.nearest_whole))
        own = ((self.puzzle, expression) for expression in (*self.solutions, *near))
        return *own, *filter(None, [self.change])

    def json(self) -> Values:
        restrictions = {"operations": self.puzzle.operations, "steps": self.puzzle.steps}
        return {
            "numbers": self.puzzle.numbers,
            "target": self.puzzle.target,
            **(restrictions if self.puzzle.is_restricted else {}),
            "solutions": self.solutions,
            "ideas": self.ideas,
            "complete": self.complete,
            "nearest": [near._asdict() for near in self.nearest],
            "nearest_whole": [near._asdict() for near in self.nearest_whole],
            "difficulty": difficulty_json(self.difficulty),
            "change": self.change
            and {
                "allow": sorted(self.change[0].allow),
                "keep_order": self.change[0].keep_order,
                "operations": self.change[0].operations,
                "steps": self.change[0].steps,
                "expression": self.change[1],
            },
            "unread": [],
        }

    def without_solution(self, say: Words) -> list[str]:
        """The lines to show in place of solutions, the verdict first."""
        if not self.complete:
            return [say("make10.unknown"), say("make10.ran-out")]
        proof = "make10.all-allowed-tried" if self.puzzle.is_restricted else "make10.all-tried"
        return [say("make10.impossible"), say(proof), *self.advice(say)]

    def advice(self, say: Words) -> list[str]:
        if self.awaits_advice:
            return []
        lines, wholes = [], self.nearest_whole
        others = [near for near in self.nearest if near not in wholes]
        is_nearest_of_all = self.nearest and not others  # with none, no fraction was ruled out
        first = "make10.nearest" if is_nearest_of_all else "make10.nearest-whole"
        for key, values in (first, wholes), ("make10.nearest", others):
            lines += [say(key, solution=text.equation(n.expression, n.value)) for n in values]
        if not self.nearest and not wholes and not self.puzzle.is_restricted:  # or none exists
            lines.append(say("make10.no-nearest"))
        if self.change:
            lines.append(text.change(say, self.puzzle, *self.change))
        return lines

    def under_house_rules(self, say: Words) -> list[str]:
        """The simplest use of each rule that was asked for, unless the list opens with one."""
        return [
            say(
                "make10.change",
                rules=say(f"rule.{rule}"),
                solution=text.equation(solution, self.puzzle.target),
            )
            for rule, solution in self.showcase
        ]

    def offer_of_all(self, say: Words) -> str:
        return say("button.all" if self.complete else "button.found", count=len(self.solutions))

    def hints(self, say: Words) -> list[str]:
        ladder = ten.hints(tree_of(self.puzzle, self.solutions[0])) if self.solutions else []
        return [text.hint(say, hint) for hint in ladder]

    def footer(self, say: Words) -> list[str]:
        facts = [text.question(say, self.puzzle)]
        if self.solutions:
            count = say("make10.solutions", count=len(self.solutions))
            if len(self.ideas) < len(self.solutions):
                count = say("make10.ideas", solutions=count, count=len(self.ideas))
            facts.append(count if self.complete else say("list.at-least", count=count))
        if self.difficulty:
            facts.append(say(f"level.{self.difficulty.level}"))
        lines = [" · ".join(facts)]
        if self.solutions and not self.complete:
            lines.append(say("list.cut-short"))
        if may_mean_digits(self.puzzle):
            lines.append(say("make10.digits-note", digits=text.hand(self.puzzle).replace(" ", "")))
        return lines

    def art(self) -> list[str]:
        return []

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        if not self.solutions:
            return Listing(self.without_solution(say), is_whole=True)
        shown = self.ideas[:most] if most else self.solutions
        lines: Iterator[str] = (
            line
            for way in shown
            for line in worked(self.puzzle, way, text.equation(way, self.puzzle.target), fields)
        )
        if len(shown) < len(self.solutions):
            lines = chain(lines, self.under_house_rules(say))
        return Listing(lines, len(shown) == len(self.solutions))

    def frames(self) -> Frames:
        if self.ideas:
            return [(tree_scene(tree_of(self.puzzle, self.ideas[0])), 0)]
        return [(hand_scene(self.puzzle), 0)]

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        listed = self.solutions if fields.flag("all") else self.ideas
        pages = math.ceil(len(listed) / PAGE)
        page = max(min(fields.number("page") or 1, pages), 1)
        shown, alt = listed[(page - 1) * PAGE : page * PAGE], say("alt.make10-solution")
        explained = await workers.run(Lane.STEADY, _explained, self.puzzle, shown, alt)

        async def advice() -> tuple[Reply, list[str]]:
            advised = await self.advised_in(workers)
            return advised, advised.advice(say)

        later = advice if self.awaits_advice else None
        return {"explained": explained, "page": page, "pages": pages, "later": later}

    async def advised_in(self, workers: Workers) -> "Reply":
        asked = self._replace(puzzle=_in_order(self.puzzle))
        advised = await Allowance(workers, self.spent).run(Lane.HEAVY, _advised, asked)
        return advised._replace(puzzle=self.puzzle)


def worked(puzzle: ten.Puzzle, solution: str, equation: str, fields: Fields) -> Iterator[str]:
    """Its equation, and whatever working the fields ask for."""
    yield equation
    if fields.keys() & {"steps", "rpn", "tree"}:
        tree = tree_of(puzzle, solution)
        details = list(map(steps.step, tree.steps())) if fields.flag("steps") else []
        if fields.flag("rpn"):
            details.append(tree.rpn())
        if fields.flag("tree"):
            details += steps.tree(tree)
        yield from (f"    {line}" for line in details)


def _explained(puzzle: ten.Puzzle, solutions: tuple[str, ...], alt: str) -> list[Explained]:
    return [
        Explained(
            text.equation(str(tree), puzzle.target),
            list(map(steps.step, tree.steps())),
            tree.rpn(),
            svg(tree_scene(tree), alt),
        )
        for tree in (tree_of(puzzle, solution) for solution in solutions)
    ]


def solve(puzzle: ten.Puzzle, limits: Limits, is_hurried: bool = False) -> Reply:
    search = search_for(puzzle, limits.for_search())
    result = solve_by(search, limits.solutions)
    solutions, ideas = tuple(map(str, result.solutions)), tuple(map(str, result.ideas))
    reply = Reply(puzzle, solutions, ideas, result.complete)
    budget = limits.for_extras()
    if not reply.impossible:
        del search  # its tables, before grading makes others
        return reply._replace(
            difficulty=ten.grade(puzzle, budget=budget), showcase=tuple(_showcase(puzzle, result))
        )
    search.budget = budget
    return reply._replace(awaits_advice=True) if is_hurried else _with_nearest(reply, search)


def hurried(puzzle: ten.Puzzle, limits: Limits) -> Reply:
    return solve(puzzle, limits, is_hurried=True)


def _advised(reply: Reply, limits: Limits) -> Reply:
    return with_change(_with_nearest(reply, search_for(reply.puzzle, limits.for_extras())), limits)


def _with_nearest(reply: Reply, search: Search) -> Reply:
    close = nearest_by(search)
    return reply._replace(
        nearest=tuple(Near(str(found.value), str(found)) for found in close.exact),
        nearest_whole=tuple(Near(str(found.value), str(found)) for found in close.whole),
        awaits_advice=False,
    )


def _showcase(puzzle: ten.Puzzle, result: ten.Result) -> Iterator[tuple[ten.HouseRule, str]]:
    for rule in sorted(puzzle.allow):
        if not any(uses(idea, rule) for idea in result.ideas[:SHORT_PAGE]):
            using = (solution for solution in result.solutions if uses(solution, rule))
            if simplest := next(using, None):
                yield rule, str(simplest)


def with_change(reply: Reply, limits: Limits) -> Reply:
    if not reply.impossible:
        return reply
    change = ten.smallest_change(reply.puzzle, budget=limits.for_extras())
    return reply._replace(change=(change.puzzle, str(change.solution)) if change else None)


def is_light(puzzle: ten.Puzzle) -> bool:
    return len(puzzle.numbers) <= 4 and not puzzle.allow


async def verdict_in(workers: Workers, puzzle: ten.Puzzle) -> Reply:
    """A large hand's advice takes several times as long as its search, so it is left for later."""
    if len(puzzle.numbers) <= 4:
        return await solve_in(workers, puzzle)
    allowance = Allowance(workers)
    reply = await allowance.run(Lane.HEAVY, hurried, _in_order(puzzle))
    return reply._replace(puzzle=puzzle, spent=allowance.spent)


async def solve_in(workers: Workers, puzzle: ten.Puzzle) -> Reply:
    allowance, light = Allowance(workers), is_light(puzzle)
    reply = await allowance.run(Lane.QUICK if light else Lane.HEAVY, solve, _in_order(puzzle))
    if reply.impossible:
        # House rules are soon tried on a hand of cards, but not on any four numbers.
        light = light and max(puzzle.numbers) <= 13 and abs(puzzle.target) <= 24
        with suppress(Busy):
            reply = await allowance.run(Lane.QUICK if light else Lane.HEAVY, with_change, reply)
    return reply._replace(puzzle=puzzle)


def _in_order(puzzle: ten.Puzzle) -> ten.Puzzle:
    """Hands that differ only in order share one remembered result."""
    return puzzle if puzzle.keep_order else replace(puzzle, numbers=tuple(sorted(puzzle.numbers)))
