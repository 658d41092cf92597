"""All that a game needs of a puzzle, whatever its kind. Puzzles go in and out as their codes."""

from collections.abc import Container, Iterator
from dataclasses import replace
from random import Random
from typing import Protocol

from solver import sticks, ten
from solver.results import Difficulty, Hint, Level, Verdict
from solver.ten.checking import tree_of
from solver.ten.forms import form_of
from solver.ten.ideas import core


class Kind(Protocol):
    def deal(
        self, level: Level, random: Random, seven: int, avoid: Container[str]
    ) -> Iterator[str]:
        """Each puzzle of the level once."""

    def gist(self, code: str) -> str:
        """Equal for two puzzles when solving one gives the other away."""

    def judge(self, code: str, typed: str) -> Verdict:
        """The verdict as a game gives it."""

    def ideas(self, code: str) -> list[str]:
        """The different answers that a player could set out to find, simplest first."""

    def idea_of(self, code: str, answer: str) -> str:
        """The idea that a correct answer is a spelling of."""

    def hints(self, code: str) -> list[Hint]: ...

    def grade(self, code: str) -> Difficulty | None: ...


class Make10:
    def deal(
        self, level: Level, random: Random, seven: int, avoid: Container[str]
    ) -> Iterator[str]:
        return (puzzle.code for puzzle in ten.deal(level, random, avoid=avoid))

    def gist(self, code: str) -> str:
        puzzle = ten.Puzzle.from_code(code)
        return ten.Puzzle(tuple(sorted(puzzle.numbers)), puzzle.target, keep_order=True).code

    def judge(self, code: str, typed: str) -> Verdict:
        return ten.check(ten.Puzzle.from_code(code), typed)

    def ideas(self, code: str) -> list[str]:
        return [str(idea) for idea in ten.solve(ten.Puzzle.from_code(code)).ideas]

    def idea_of(self, code: str, answer: str) -> str:
        puzzle = ten.Puzzle.from_code(code)
        result = ten.solve(puzzle)
        form = form_of(tree_of(puzzle, answer), puzzle.keep_order)
        solution = next(s for s in result.solutions if form_of(s, puzzle.keep_order) == form)
        return next(str(idea) for idea in result.ideas if core(idea) == core(solution))

    def hints(self, code: str) -> list[Hint]:
        return ten.hints(ten.solve(ten.Puzzle.from_code(code)).solutions[0])

    def grade(self, code: str) -> Difficulty | None:
        return ten.grade(ten.Puzzle.from_code(code))


class Matchstick:
    def deal(
        self, level: Level, random: Random, seven: int, avoid: Container[str]
    ) -> Iterator[str]:
        return (puzzle.code for puzzle in sticks.deal(level, random, seven=seven, avoid=avoid))

    def gist(self, code: str) -> str:
        return sticks.Puzzle.from_code(code).equation

    def judge(self, code: str, typed: str) -> Verdict:
        """Dealt under classic rules, but a trick counts."""
        return sticks.check(replace(sticks.Puzzle.from_code(code), rules=sticks.Rules.OPEN), typed)

    def ideas(self, code: str) -> list[str]:
        return [found.equation for found in sticks.solve(sticks.Puzzle.from_code(code)).solutions]

    def idea_of(self, code: str, answer: str) -> str:
        return answer

    def hints(self, code: str) -> list[Hint]:
        puzzle = sticks.Puzzle.from_code(code)
        return sticks.hints(sticks.solve(puzzle).solutions[0])

    def grade(self, code: str) -> Difficulty | None:
        return sticks.grade(sticks.Puzzle.from_code(code))


KINDS: dict[str, Kind] = {"matchstick": Matchstick(), "make10": Make10()}
