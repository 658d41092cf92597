"""Matchsticks behind the protocol."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import ClassVar, Self

from bot.drawing.files import STILL_FORMATS, Picture, moving, still
from bot.drawing.matches import Pose, stick
from bot.drawing.scene import Graphic, Scene
from bot.i18n.words import Words
from bot.puzzles.fields import Fields, Option
from bot.puzzles.keypad import Keypad, moves_in
from bot.puzzles.limits import Limits
from bot.puzzles.matchstick import inline, keypad, options, pictures, reply, search, table, text
from bot.puzzles.matchstick.hints import hint_text, marks
from bot.puzzles.matchstick.spoiling import holds, holds_any
from bot.puzzles.matchstick.tools import TOOLS
from bot.puzzles.notation import pretty
from bot.puzzles.protocol import AnswerKey, Judged, Puzzle, Reply, Values
from bot.workers.pool import Lane, Workers
from solver import Difficulty, Hint, Level, Theme, Verdict, sticks
from solver.hinting import Ladder, ladder
from solver.sticks import hinting
from solver.sticks.board import Board
from solver.sticks.extremes import merit
from solver.sticks.places import cost
from solver.sticks.reading import looks_like_a_board
from solver.sticks.routes import routes
from solver.sticks.solving import plainest
from solver.sticks.symbols import is_missing_a_sign
from solver.sticks.themes import trick_answer

_EMBLEMS = {
    "": [Pose(0, 0, -40)],
    "roman": [Pose(-20, 0, -114), Pose(-20, 0, -66), Pose(36, 0, -90)],
    "number": [Pose(-26, 0, -58), Pose(26, 0, -122)],
}


@dataclass(frozen=True)
class Matchstick(Puzzle):
    board: sticks.Puzzle
    unstated: frozenset[str] = frozenset()  # the board's fields that its asker left open

    name: ClassVar = "matchstick"
    about: ClassVar = "Find every answer to a matchstick puzzle."
    subject: ClassVar = Option("equation", "such as 6+4=4, VI=VII+I or 508 move 2")
    taps_field: ClassVar = "moves"
    rules: ClassVar = (*options.RULES, options.GOAL)
    deal_options: ClassVar = (options.SEVEN,)
    preset_fields: ClassVar = ("genre", "seven")
    picture_formats: ClassVar = (*STILL_FORMATS, ".gif")
    tools: ClassVar = TOOLS

    @classmethod
    def read(cls, typed: str, fields: Fields) -> Self:
        return options.reading_of(typed, fields).sure(lambda asked: cls(*asked))

    @classmethod
    def recognises(cls, typed: str) -> bool:
        return looks_like_a_board(typed)

    def with_usual_seven(self, seven: int) -> Self:
        is_open = "seven" in self.unstated and self.board.genre != sticks.Genre.ROMAN
        return replace(self, board=replace(self.board, seven=seven)) if is_open else self

    @classmethod
    def from_code(cls, code: str) -> Self:
        return cls(sticks.Puzzle.from_code(code))

    @classmethod
    def deal(
        cls, level: Level, random: Random, fields: Fields, avoid: Container[str]
    ) -> Iterator[Self]:
        genre = sticks.Genre(fields.text("genre") or sticks.Genre.DIGITS)
        seven = 4 if genre == sticks.Genre.ROMAN else options.seven(fields)
        boards = sticks.deal(level, random, seven=seven, avoid=avoid, genre=genre, varied=True)
        return map(cls, boards)

    @classmethod
    def from_address(cls, text: str) -> str:
        is_sum = "=" in text and not re.search(r"(?i)[a-z]{3}.*=", text)
        is_mangled = is_sum and "+" not in text and is_missing_a_sign(text)
        return re.sub(r"(?<=\d) (?=\d)", "+", text) if is_mangled else text

    @property
    def code(self) -> str:
        return self.board.code

    @cached_property  # dealing asks it of each recent puzzle, for every new trick
    def tricks(self) -> frozenset[str]:
        answers = plainest(self.board) if self.board.rules == sticks.Rules.OPEN else []
        return frozenset(trick for answer in answers for trick in answer.tricks)

    @property
    def turns_on_one_idea(self) -> bool:
        """For the largest number, a second stick only carries the first one's idea on."""
        return self.board.count <= (2 if self.board.goal else 1)

    @property
    def gist(self) -> str:
        return self.board.equation

    def gives_away(self, other: Puzzle) -> bool:
        """So does the same equation with its sides, or the numbers of a side, changed over."""
        is_alike = isinstance(other, Matchstick) and holds(self.gist, other.gist)
        return is_alike and holds(other.gist, self.gist)

    async def is_answered_in(self, workers: Workers, found: Reply) -> bool:
        if not isinstance(found, reply.Reply) or not holds(found.puzzle.equation, self.gist):
            return False
        if Matchstick(found.puzzle).gives_away(self):
            return True
        answers = tuple(await workers.urgent().run(Lane.QUICK, self.ideas))
        return await workers.urgent().run(Lane.STEADY, holds_any, found.equations, answers)

    @property
    def is_playable(self) -> bool:
        # Some experts' tricks take two sticks, one more than is light.
        return search.is_light(
            replace(self.board, count=1) if self.board.count == 2 else self.board
        )

    @property
    def can_be_tapped(self) -> bool:
        return len(self.board.equation) <= keypad.MOST_SYMBOLS

    @property
    def settings(self) -> Fields:
        return Fields(genre=self.board.genre)

    @property
    def as_fields(self) -> Fields:
        return Fields.of(rules=self.board.rules, seven=self.board.seven, goal=self.board.goal)

    def solve(self, limits: Limits) -> reply.Reply:
        found = search.with_change(search.solve(self.board, limits), limits)
        return search.as_meant(found, self.unstated, limits)

    async def solve_in(self, workers: Workers) -> reply.Reply:
        return await search.solve_in(workers, self.board, self.unstated, with_json=True)

    async def verdict_in(self, workers: Workers) -> reply.Reply:
        return await search.solve_in(workers, self.board, self.unstated, with_json=False)

    async def as_meant(self, workers: Workers) -> Self:
        return (
            replace(self, board=(await self.verdict_in(workers)).puzzle) if self.unstated else self
        )

    def check(self, typed: str) -> Verdict:
        return sticks.check(self.board, typed)

    def judge(self, typed: str) -> Judged:
        """Whatever rules it was dealt under, a trick counts."""
        verdict = sticks.check(replace(self.board, rules=sticks.Rules.OPEN), typed)
        return Judged(verdict, verdict.answer if verdict.correct else None)

    def tapped(self, taps: str) -> str | None:
        return keypad.tapped(self.board, taps)

    def taps_for(self, answer: str) -> str:
        way = self._way_to(answer)
        return Board(self.board, way.moves, way.turned).without_detours.code

    def ideas(self) -> list[str]:
        return [found.equation for found in plainest(self.board)]

    def hints(self, presses: tuple[str, ...], taps: str) -> Ladder:
        *asked, now = (hinting.history(self._after(each)) for each in (*presses, taps))
        return ladder(hinting.Guide(plainest(self.board)), asked, now)

    def grade(self) -> Difficulty | None:
        return sticks.grade(self.board)

    def theme(self) -> Theme | None:
        return sticks.theme(self.board)

    def trick_answer(self) -> str | None:
        return found.equation if (found := trick_answer(self.board)) else None

    def shown(self) -> str:
        return pretty(self.board.equation)

    def as_text(self, say: Words) -> str:
        return text.typed(say, self.board, self.unstated)

    def art(self) -> list[str]:
        return text.art(self.board.equation, self.board.seven)

    def question(self, say: Words) -> str:
        return text.question(say, self.board)

    def task(self, say: Words) -> str:
        return text.instruction(say, self.board)

    def alt(self, say: Words) -> str:
        return text.alt(say, self.board)

    def answer_text(self, say: Words, answer: str) -> str:
        return pretty(answer)

    def answer_art(self, answer: str) -> list[str]:
        return text.art(answer, self.board.seven)

    def verdict_text(self, say: Words, verdict: Verdict) -> str:
        return text.verdict(say, self.board, verdict)

    def hint_text(self, say: Words, hint: Hint) -> str:
        return hint_text(say, hint)

    def theme_text(self, say: Words, theme: Theme) -> str:
        return text.theme(say, self.board, theme)

    def dealt_json(self) -> Values:
        return {
            "puzzle": self.board.equation,
            "action": self.board.action,
            "moves": self.board.count,
            "rules": self.board.rules,
            "answers": self.ideas(),
        }

    @classmethod
    def emblem(cls, fields: Fields) -> tuple[Graphic, ...]:
        return tuple(map(stick, _EMBLEMS[fields.text("genre")]))

    def scene(self) -> Scene:
        return pictures.puzzle_scene(self.board)

    async def inline_svg(self, say: Words, workers: Workers) -> str:
        return await workers.run(Lane.STEADY, inline.board, say.language, self.board, None)

    def found_text(self, say: Words, right: Verdict) -> str:
        tricks = text.tricks(say, self.board, right.details.get("tricks", ()))
        return say.aside(pretty(right.answer), [tricks])

    def answer_key(self, say: Words) -> AnswerKey:
        """As in a game, a trick counts. For the largest number, the best is worth a picture."""
        board, ideas = self.board, plainest(self.board)
        found = sticks.solve(replace(board, rules=sticks.Rules.OPEN)).solutions
        tricky = [each for each in found if len(each.tricks) > len(ideas[0].tricks)]
        ways = [text.answer(say, board, each) for each in ideas]
        scene = pictures.solution_scene(board, ideas[0])
        if not (board.goal and tricky):
            return AnswerKey(ways, [scene], [pretty(each.equation) for each in tricky])
        best = max(tricky, key=lambda each: merit(board, each.equation))
        ways = [
            say("worksheet.plain", answer=ways[0]),
            say("worksheet.best", answer=text.answer(say, board, best)),
            say("worksheet.between"),
        ]
        return AnswerKey(ways, [scene, pictures.solution_scene(board, best)])

    def answer_scene(self, answer: str, is_small: bool = False) -> Scene:
        return pictures.solution_scene(self.board, self._way_to(answer))

    def answer_picture(self, answer: str) -> Picture:
        return moving(pictures.animation, self.board, self._way_to(answer))

    def keypad(self, say: Words, taps: str) -> Keypad:
        return keypad.keypad(say, self.board, taps)

    async def hint_picture(self, workers: Workers, taps: str, hints: Sequence[Hint]) -> Picture:
        board = self._after(taps)
        return await workers.run(
            Lane.STEADY, still, pictures.hint_scene, board, marks(board, hints)
        )

    async def keypad_picture(self, workers: Workers, taps: str, hints: Sequence[Hint]) -> Picture:
        lit = marks(self._after(taps), hints)
        return await workers.run(Lane.STEADY, still, keypad.scene, self.board, taps, lit)

    async def play_page(
        self, say: Words, workers: Workers, taps: str, hints: Sequence[Hint]
    ) -> Values:
        board = self._after(taps)
        values = table.values(say, board)
        lit = marks(board, hints)
        return values | await workers.run(Lane.STEADY, table.drawn, say.language, board, lit)

    def _after(self, taps: str) -> Board:
        return Board.from_code(self.board, moves_in(taps)[0])

    def _way_to(self, answer: str) -> sticks.Answer:
        return routes(self.board, answer)[cost(self.board.taken, self.board.laid)]
