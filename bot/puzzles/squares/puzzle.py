"""Squares behind the protocol."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import ClassVar, Self

from bot.drawing.files import STILL_FORMATS, Picture, moving, still
from bot.drawing.matches import Pose, stick
from bot.drawing.scene import Figure, Scene
from bot.i18n.words import Words
from bot.puzzles.counts import COUNTS, counts
from bot.puzzles.fields import Fields, Option, Takes
from bot.puzzles.keypad import LONGEST_HISTORY, MOVE, Keypad, moves_in
from bot.puzzles.limits import Limits
from bot.puzzles.protocol import Judged, Puzzle, Values
from bot.puzzles.squares import keypad, pictures, reply, text
from bot.workers.pool import Lane, Workers
from solver import BadInput, Difficulty, Hint, Level, Verdict, squares
from solver.squares.checking import read_answer, written
from solver.squares.dealing import gist
from solver.squares.reading import asked, looks_like_a_figure
from solver.squares.solving import idea_of

_solved = lru_cache(maxsize=16)(squares.solve)


@dataclass(frozen=True)
class Squares(Puzzle):
    figure: squares.Puzzle
    unread: tuple[str, ...] = ()

    name: ClassVar = "squares"
    about: ClassVar = "Find every way to leave so many squares."
    subject: ClassVar = Option("board", "such as 3x3 remove 8 make 2")
    taps_field: ClassVar = "moves"
    is_drawn: ClassVar = True
    rules: ClassVar = (
        Option("make", "how many squares, of any size", Takes.NUMBER, "N"),
        *COUNTS,
        Option("equal", "all of one size"),
    )
    picture_formats: ClassVar = (*STILL_FORMATS, ".gif")

    @classmethod
    def read(cls, typed: str, fields: Fields) -> Self:
        make, equal = fields.number("make"), fields.flag("equal")
        figure, unread, _ = asked(typed, make=make, equal=equal, **counts(fields))
        return cls(figure, unread)

    @classmethod
    def recognises(cls, typed: str) -> bool:
        return looks_like_a_figure(typed)

    @classmethod
    def from_code(cls, code: str) -> Self:
        return cls(squares.Puzzle.from_code(code))

    @classmethod
    def deal(
        cls, level: Level, random: Random, fields: Fields, avoid: Container[str]
    ) -> Iterator[Self]:
        if fields.text("target").strip():
            raise BadInput("no-target")
        return map(cls, squares.deal(level, random, avoid=avoid))

    @property
    def code(self) -> str:
        return self.figure.code

    @property
    def gist(self) -> str:
        return gist(self.figure)

    @property
    def is_playable(self) -> bool:
        return reply.is_light(self.figure)

    def solve(self, limits: Limits) -> reply.Reply:
        found = reply.with_change(reply.solve(self.figure, limits), limits)
        return replace(found, unread=self.unread)

    async def solve_in(self, workers: Workers) -> reply.Reply:
        return replace(await reply.solve_in(workers, self.figure), unread=self.unread)

    def check(self, typed: str) -> Verdict:
        return squares.check(self.figure, typed)

    def judge(self, typed: str) -> Judged:
        if not (verdict := self.check(typed)).correct:
            return Judged(verdict)
        return Judged(
            verdict, written(self.figure, idea_of(self.figure, read_answer(self.figure, typed)))
        )

    def tapped(self, taps: str) -> str | None:
        return keypad.tapped(self.figure, taps)

    def taps_for(self, answer: str) -> str:
        return keypad.taps_for(self.figure, read_answer(self.figure, answer))

    def ideas(self) -> list[str]:
        return [written(self.figure, idea) for idea in _solved(self.figure).ideas]

    def hints(self, taps: str) -> list[Hint]:
        history = keypad.after(self.figure, taps).history
        return squares.hints(self.figure, _solved(self.figure).solutions, history)

    def grade(self) -> Difficulty | None:
        return squares.grade(self.figure)

    def shown(self) -> str:
        return text.shown(self.figure)

    def art(self) -> list[str]:
        return text.art(self.figure)

    def question(self, say: Words) -> str:
        return text.question(say, self.figure)

    def task(self, say: Words) -> str:
        return text.instruction(say, self.figure)

    def alt(self, say: Words) -> str:
        return say("alt.squares", rows=self.shown(), count=len(self.figure.sticks))

    def answer_text(self, answer: str) -> str:
        return text.answer(answer)

    def verdict_text(self, say: Words, verdict: Verdict) -> str:
        return text.verdict(say, verdict)

    def hint_text(self, say: Words, hint: Hint) -> str:
        return text.hint(say, self.figure, hint)

    def dealt_json(self) -> Values:
        return {
            "puzzle": text.typed(self.figure),
            "make": self.figure.make,
            "action": self.figure.action,
            "moves": self.figure.count,
            "answers": [written(self.figure, found) for found in _solved(self.figure).solutions],
        }

    @classmethod
    def emblem(cls, fields: Fields) -> tuple[Figure, ...]:
        sides = Pose(0, -42, 0), Pose(42, 0, 90), Pose(0, 42, 180), Pose(-42, 0, -90)
        return tuple(stick(side)._replace(scale=0.72) for side in sides)

    def scene(self) -> Scene:
        return pictures.touch_scene(self.figure)

    def solution_picture(self) -> Picture:
        return moving(pictures.animation, self.figure, _solved(self.figure).ideas[0])

    def keypad(self, say: Words, taps: str) -> Keypad:
        return keypad.keypad(say, self.figure, taps)

    async def keypad_picture(self, workers: Workers, taps: str) -> Picture:
        return await workers.run(Lane.STEADY, still, pictures.touch_scene, self.figure, taps)

    async def table(
        self, say: Words, workers: Workers, taps: str, hints: Sequence[Hint], revealed: bool
    ) -> Values:
        taps = moves_in(taps)[0]
        puzzle, figure = self.figure, keypad.after(self.figure, taps)
        if revealed:
            idea = (await workers.run(Lane.QUICK, squares.solve, puzzle)).ideas[0]
            picture = await workers.run(Lane.STEADY, pictures.board, say.language, puzzle, idea)
        else:
            hinted = tuple(edge for hint in hints for edge in hint.details.get("edges", ()))
            picture = await workers.run(Lane.STEADY, pictures.table, say.language, figure, hinted)
        is_long = len(figure.history) > LONGEST_HISTORY
        return {
            "picture": picture,
            "start": [keypad.code_of(puzzle, edge) for edge in sorted(puzzle.sticks)],
            "action": puzzle.action,
            "count": puzzle.count,
            "moved": figure.moved,
            "reads": say("squares.count", count=len(puzzle.squares_in(figure.sticks))),
            "notice": say("web.too-many-moves") if figure.moved > puzzle.count else "",
            "taps": keypad.taps_for(puzzle, figure.changes) if is_long else taps,
            "undone": taps[:-MOVE],
            "turned": False,
            "turning": None,
        }
