"""Squares and triangles behind the protocol."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random
from typing import ClassVar, Self

from bot.drawing.files import STILL_FORMATS, Picture, moving, still
from bot.drawing.matches import stick
from bot.drawing.scene import Graphic, Scene, placed
from bot.i18n.words import Words
from bot.puzzles.counts import COUNTS, task_of
from bot.puzzles.fields import Fields, Option, Takes
from bot.puzzles.keypad import LONGEST_HISTORY, MOVE, Keypad, moves_in
from bot.puzzles.limits import Limits
from bot.puzzles.protocol import AnswerKey, Illustration, Judged, Puzzle, Reply, Values
from bot.puzzles.shapes import art, keypad, pictures, reply, sketch, text
from bot.puzzles.shapes.grid import Grid
from bot.workers.pool import Lane, Workers
from solver import BadInput, Budget, Difficulty, Hint, Level, Theme, Verdict, squares, triangles
from solver.hinting import Ladder, ladder
from solver.shapes import checking, dealing, grading, hinting, puzzle, reading, solving, themes
from solver.shapes.checking import read_answer, written
from solver.shapes.lattice import Edge
from solver.text.outcome import Asked

_STEPS = 1_000_000  # of a search that has no other limit: under a second

_IN_MENUS = "action", "count", "make", "equal"

_solved = lru_cache(maxsize=16)(solving.solve)


@dataclass(frozen=True)
class Shapes(Puzzle):
    figure: puzzle.Puzzle
    unstated: frozenset[str] = frozenset()  # the figure's fields that its asker left open

    kind: ClassVar[type[puzzle.Puzzle]]
    taps_field: ClassVar = "moves"
    is_drawn: ClassVar = True
    rules: ClassVar = (
        Option("make", "how many shapes, of any size; 0 for none", Takes.NUMBER, "N"),
        *COUNTS,
        Option("equal", "all of one size"),
    )
    picture_formats: ClassVar = (*STILL_FORMATS, ".gif")

    @classmethod
    def read(cls, typed: str, fields: Fields) -> Self:
        make, equal = fields.number("make"), fields.flag("equal")
        found = reading.reading(cls.kind, typed, make, task_of(fields), equal)
        return found.sure(lambda asked: cls(*asked))

    @classmethod
    def recognises(cls, typed: str) -> bool:
        return reading.looks_like(cls.kind.lattice, typed)

    @classmethod
    def from_code(cls, code: str) -> Self:
        return cls(cls.kind.from_code(code))

    @classmethod
    def deal(
        cls, level: Level, random: Random, fields: Fields, avoid: Container[str]
    ) -> Iterator[Self]:
        return map(cls, dealing.deal(cls.kind, level, random, avoid))

    @classmethod
    async def form(cls, say: Words, fields: Fields, workers: Workers) -> Values:
        if not fields.text("draw"):
            return {}
        typed = fields.text("sketch") or fields.text("board")
        return {
            "sketch": await workers.run(Lane.STEADY, sketch.values, say.language, cls.kind, typed)
        }

    @classmethod
    def other_form(cls, typed: str, fields: Fields) -> Fields:
        task = Fields({name: text for name in _IN_MENUS if (text := fields.text(name))})
        if fields.text("draw"):
            return Fields(task, sketch=sketch.as_typed(cls.kind, typed))
        stated = cls._task_in(typed, fields) if typed.strip() else Fields()
        return Fields(task | stated, draw="1", sketch=typed)

    @classmethod
    def _task_in(cls, typed: str, fields: Fields) -> Fields:
        """As much of it as the text states. How many to make may be left for later."""
        stand_in = Fields()
        try:
            read = cls.read(typed, stand_in)
        except BadInput as refusal:
            if refusal.reason != "needs-make":
                raise
            read = cls.read(typed, stand_in := Fields(make=fields.word("make") or "1"))
        figure = read.figure
        stated = Fields.of(
            action=figure.action, count=figure.count, make=figure.make, equal=figure.equal and 1
        )
        return stated.without(*read.unstated, *stand_in)

    @property
    def code(self) -> str:
        return self.figure.code

    @property
    def gist(self) -> str:
        return dealing.gist(self.figure)

    async def is_answered_in(self, workers: Workers, found: Reply) -> bool:
        return isinstance(found, reply.Reply) and dealing.gist(found.shown.puzzle) == self.gist

    @property
    def is_playable(self) -> bool:
        """Only a search can tell, so one that is too large has no grade."""
        return True

    async def is_playable_in(self, workers: Workers) -> bool:
        return bool(await workers.run(Lane.QUICK, self.grade))

    @property
    def can_be_tapped(self) -> bool:
        return self.figure.count <= keypad.MOST_MOVES

    @property
    def as_fields(self) -> Fields:
        return Fields.of(equal=int(self.figure.equal))

    def solve(self, limits: Limits) -> reply.Reply:
        found = reply.with_change(reply.solve(self._counted(), limits), limits)
        return self._as_asked(reply.as_meant(found, self.unstated, limits))

    async def solve_in(self, workers: Workers) -> reply.Reply:
        return await self._solve_in(workers, with_json=True)

    async def verdict_in(self, workers: Workers) -> reply.Reply:
        return await self._solve_in(workers, with_json=False)

    async def as_meant(self, workers: Workers) -> Self:
        return type(self)((await self.verdict_in(workers)).puzzle) if self.unstated else self

    def check(self, typed: str) -> Verdict:
        return checking.check(self._counted(), typed)

    def judge(self, typed: str) -> Judged:
        if not (verdict := self.check(typed)).correct:
            return Judged(verdict)
        idea = solving.idea_of(self.figure, read_answer(self.figure, typed))
        return Judged(verdict, written(self.figure, idea))

    def tapped(self, taps: str) -> str | None:
        return keypad.tapped(self.figure, taps)

    def taps_for(self, answer: str) -> str:
        return keypad.taps_for(self.figure, read_answer(self.figure, answer))

    def ideas(self) -> list[str]:
        return [written(self.figure, idea) for idea in _solved(self.figure).ideas]

    def hints(self, presses: tuple[str, ...], taps: str) -> Ladder:
        figure, result = self.figure, _solved(self.figure)
        *asked, now = ([figure.sticks, *keypad.after(figure, t).history] for t in (*presses, taps))
        return ladder(hinting.Guide(figure, [*result.ideas, *result.solutions]), asked, now)

    def grade(self) -> Difficulty | None:
        return grading.grade(self.figure, budget=Budget(steps=_STEPS))

    def theme(self) -> Theme | None:
        return themes.theme_of(self.figure, _solved(self.figure).ideas[0])

    def shown(self) -> str:
        return text.typed(self.figure)

    def as_text(self, say: Words) -> str:
        return text.with_task(say, self.figure, self.unstated)

    def title(self, say: Words) -> str:
        return text.title(say, self.figure)

    def art(self) -> list[str]:
        return art.numbered(self.figure)

    def question(self, say: Words) -> str:
        return text.question(say, self.figure)

    def task(self, say: Words) -> str:
        return text.instruction(say, self.figure)

    def alt(self, say: Words) -> str:
        return say("alt.figure", board=self.shown(), count=len(self.figure.sticks))

    def answer_text(self, say: Words, answer: str) -> str:
        return text.made(say, self.figure, read_answer(self.figure, answer))

    def answer_key(self, say: Words) -> AnswerKey:
        """Each way is drawn, since words do not tell them apart."""
        ideas = _solved(self.figure).ideas
        scenes = [pictures.answer_scene(self.figure, idea, least_width=0) for idea in ideas]
        if len(ideas) > 1:
            return AnswerKey([say("worksheet.ways", count=len(ideas))], scenes)
        return AnswerKey([text.made(say, self.figure, ideas[0])], scenes)

    def answer_art(self, answer: str) -> list[str]:
        sticks = solving.sticks_after(self.figure, read_answer(self.figure, answer))
        return art.drawing(self.figure.lattice, sticks)

    def verdict_text(self, say: Words, verdict: Verdict) -> str:
        return text.verdict(say, self.figure, verdict)

    def hint_text(self, say: Words, hint: Hint) -> str:
        return text.hint(say, self.figure, hint)

    def theme_text(self, say: Words, theme: Theme) -> str:
        return text.theme(say, self.figure, theme)

    def dealt_json(self) -> Values:
        return {
            "puzzle": text.for_json(self.figure),
            "make": self.figure.make,
            "action": self.figure.action,
            "moves": self.figure.count,
            "answers": [written(self.figure, found) for found in _solved(self.figure).solutions],
        }

    @classmethod
    def emblem(cls, fields: Fields) -> tuple[Graphic, ...]:
        lattice = cls.kind.lattice
        sides = sorted(lattice.cell(next(iter(lattice.cells)), (0, 0)).edges)
        grid, scale = Grid(lattice, sides), 0.72
        x, y = -grid.width / 2 * scale, -grid.height / 2 * scale
        return tuple(placed(map(stick, map(grid.pose, sides)), x, y, scale))

    def scene(self) -> Scene:
        return pictures.clean_scene(self.figure)

    def numbered_scene(self) -> Scene:
        return pictures.numbered_scene(self.figure)

    def numbered_illustration(self) -> Illustration:
        return Illustration(type(self).numbered_scene, (self,), self.art)

    async def hint_picture(self, workers: Workers, taps: str, hints: Sequence[Hint]) -> Picture:
        named = _named_in(hints)
        return await workers.run(Lane.STEADY, still, pictures.marked_scene, self.figure, named)

    def answer_scene(self, answer: str, is_small: bool = False) -> Scene:
        draw = pictures.small_scene if is_small else pictures.answer_scene
        return draw(self.figure, read_answer(self.figure, answer))

    def answer_illustration(self, answer: str) -> Illustration:
        as_text = partial(self.answer_art, answer)
        return Illustration(type(self).answer_scene, (self, answer), as_text)

    def answer_picture(self, answer: str) -> Picture:
        return moving(pictures.animation, self.figure, read_answer(self.figure, answer))

    def keypad(self, say: Words, taps: str) -> Keypad:
        return keypad.keypad(say, self.figure, taps)

    async def keypad_picture(self, workers: Workers, taps: str, hints: Sequence[Hint]) -> Picture:
        moves = "".join(moves_in(taps))  # every page of keys has the same picture
        scene = pictures.touch_scene, self.figure, moves, _named_in(hints)
        return await workers.run(Lane.STEADY, still, *scene)

    async def play_page(
        self, say: Words, workers: Workers, taps: str, hints: Sequence[Hint]
    ) -> Values:
        taps = moves_in(taps)[0]
        puzzle, figure = self.figure, keypad.after(self.figure, taps)
        picture = await workers.run(
            Lane.STEADY, pictures.table, say.language, figure, _named_in(hints)
        )
        is_long = len(figure.history) > max(LONGEST_HISTORY, puzzle.count)
        return {
            "picture": picture,
            "start": [keypad.code_of(puzzle, edge) for edge in sorted(puzzle.sticks)],
            "action": puzzle.action,
            "count": puzzle.count,
            "moved": figure.moved,
            "reads": text.so_many(say, puzzle, len(puzzle.shapes_in(figure.sticks))),
            "notice": say("web.too-many-moves") if figure.moved > puzzle.count else "",
            "taps": keypad.taps_for(puzzle, figure.changes) if is_long else taps,
            "undone": taps[:-MOVE],
            "turned": False,
            "turning": None,
        }

    @property
    def _wants_fewest(self) -> bool:
        return reading.wants_fewest(Asked(self.figure, self.unstated))

    def _counted(self) -> puzzle.Puzzle:
        if not self._wants_fewest:
            return self.figure
        return solving.with_fewest(self.figure, Budget(steps=_STEPS))

    async def _solve_in(self, workers: Workers, *, with_json: bool) -> reply.Reply:
        figure = self.figure
        if self._wants_fewest:
            figure = await workers.run(Lane.STEADY, self._counted)
        return self._as_asked(await reply.solve_in(workers, figure, self.unstated, with_json))

    def _as_asked(self, found: reply.Reply) -> reply.Reply:
        return replace(found, is_fewest=self._wants_fewest)


class Squares(Shapes):
    name, kind = "squares", squares.Puzzle
    about = "Find every way to leave so many squares."
    subject = Option("board", "such as 3x3 remove 8 make 2")


class Triangles(Shapes):
    name, kind = "triangles", triangles.Puzzle
    about = "Find every way to leave so many triangles."
    subject = Option("board", "such as hexagon move 4 make 3")


def _named_in(hints: Sequence[Hint]) -> tuple[Edge, ...]:
    return tuple(dict.fromkeys(edge for hint in hints for edge in hint.details.get("edges", ())))
