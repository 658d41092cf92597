"""Make 10 behind the protocol."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import ClassVar, Self

from bot.drawing.files import STILL_FORMATS
from bot.drawing.scene import Graphic, Scene
from bot.i18n.words import Words
from bot.puzzles.fields import Fields, Option
from bot.puzzles.keypad import Keypad, Typing, split
from bot.puzzles.limits import SHARED, Limits
from bot.puzzles.make10 import (
    keypad,
    options,
    pictures,
    reply,
    spoiling,
    steps,
    targets,
    text,
    working,
)
from bot.puzzles.notation import pretty, value
from bot.puzzles.protocol import Judged, Puzzle, Reply, Values
from bot.workers.pool import Lane, Workers
from solver import BadInput, Difficulty, Hint, Level, Theme, Verdict, ten
from solver.hinting import Ladder, ladder
from solver.ten import countdown, hinting
from solver.ten.checking import tree_of
from solver.ten.forms import form_of
from solver.ten.ideas import core
from solver.ten.puzzle import OPERATIONS
from solver.ten.reading.questions import USUAL_TARGET, Question, looks_like_a_hand, reading
from solver.ten.themes import theme_of
from solver.ten.tiles import MERGE

_solved = lru_cache(maxsize=16)(ten.solve)  # a round's answers are all judged against one result


@dataclass(frozen=True)
class Make10(Puzzle):
    hand: ten.Puzzle

    name: ClassVar = "make10"
    about: ClassVar = "Find every way to make 10."
    subject: ClassVar = Option("numbers", "such as 7 7 8 9")
    taps_field: ClassVar = "taps"
    takes_steps: ClassVar = True
    rules: ClassVar = options.RULES
    listing_options: ClassVar = (
        Option("steps", "show each step"),
        Option("tree", "show each tree"),
        Option("rpn", "show reverse Polish"),
    )
    deal_options: ClassVar = options.DEALING
    preset_fields: ClassVar = ("target", "keep_order", "countdown", "own_target")
    picture_formats: ClassVar = STILL_FORMATS

    @classmethod
    def read(cls, typed: str, fields: Fields) -> "Make10":
        def as_puzzle(question: Question) -> Make10:
            hand, wanted = question
            if not wanted and fields.flag("own_target"):
                raise BadInput("needs-target")
            is_range = wanted and (wanted[1:] or options.asks_for_a_range(fields))
            return EveryTarget(hand, wanted) if wanted and is_range else Make10(hand)

        return reading(typed, options.given(fields)).sure(as_puzzle)

    @classmethod
    def recognises(cls, typed: str) -> bool:
        return looks_like_a_hand(typed)

    @classmethod
    def from_code(cls, code: str) -> Self:
        return cls(ten.Puzzle.from_code(code))

    @classmethod
    def deal(
        cls, level: Level, random: Random, fields: Fields, avoid: Container[str]
    ) -> Iterator[Self]:
        target, keep_order = options.target(fields), fields.flag("keep_order")
        if not fields.flag("countdown"):
            hands = ten.deal(
                level,
                random,
                target=USUAL_TARGET if target is None else target,
                keep_order=keep_order,
                operations=options.operations(fields),
                whole=fields.flag("whole"),
                avoid=avoid,
            )
            return map(cls, hands)
        if target is not None:
            raise BadInput("no-target")
        if options.operations(fields) != OPERATIONS:
            raise BadInput("settled-by-preset", name="operations", value=OPERATIONS)
        if keep_order:
            raise BadInput("settled-by-preset", name="keep_order", value="0")
        return map(cls, countdown.deal(level, random, avoid))

    @property
    def code(self) -> str:
        return self.hand.code

    @property
    def goes_below_zero(self) -> bool:
        return any(step.value < 0 for idea in _solved(self.hand).ideas for step in idea.steps())

    @property
    def gist(self) -> str:
        return f"{sorted(self.hand.numbers)}={self.hand.target}"

    def gives_away(self, other: Puzzle) -> bool:
        if not isinstance(other, Make10) or other.hand.target != self.hand.target:
            return False
        return spoiling.falls_to(other.hand, self.hand.numbers)

    async def is_answered_in(self, workers: Workers, found: Reply) -> bool:
        if not isinstance(found, reply.Reply | targets.Reply):
            return False
        if not spoiling.may_hold(found.puzzle, self.hand):
            return False
        lane = Lane.QUICK if reply.is_light(found.puzzle) else Lane.STEADY
        return await workers.urgent().run(lane, spoiling.holds, found.shown, self.hand)

    @property
    def is_playable(self) -> bool:
        return reply.is_light(self.hand) or countdown.is_game(self.hand)

    @property
    def can_be_tapped(self) -> bool:
        return len(self.hand.numbers) <= 6 and not self.hand.allow

    @property
    def settings(self) -> Fields:
        if self.hand.countdown:
            return Fields(countdown="1", own_target="1")
        return Fields(target=str(self.hand.target), keep_order=str(int(self.hand.keep_order)))

    @property
    def as_fields(self) -> Fields:
        return options.as_fields(self.hand)

    def solve(self, limits: Limits) -> Reply:
        return reply.with_change(reply.solve(self.hand, limits), limits)

    async def solve_in(self, workers: Workers) -> Reply:
        return await reply.solve_in(workers, self.hand)

    async def verdict_in(self, workers: Workers) -> Reply:
        return await reply.verdict_in(workers, self.hand)

    def check(self, typed: str) -> Verdict:
        return ten.check(self.hand, typed)

    def judge(self, typed: str) -> Judged:
        verdict = self.check(typed)
        if not verdict.correct:
            return Judged(verdict)
        result, in_order = _solved(self.hand), self.hand.keep_order
        form = form_of(tree := tree_of(self.hand, verdict.answer), in_order)
        # Under house rules an answer may hold idle steps, such as √1, that no solution has.
        solution = next((s for s in result.solutions if form_of(s, in_order) == form), tree)
        ideas = (str(idea) for idea in result.ideas if core(idea) == core(solution))
        return Judged(verdict, next(ideas, verdict.answer))

    def awaits_more(self, typed: str) -> bool:
        return working.awaits_more(self.hand, typed)

    def go_on(self, taps: str, typed: str) -> Typing:
        return (working.on_tiles if self.can_be_tapped else working.on_text)(self.hand, taps, typed)

    def taps_for(self, answer: str) -> str:
        return working.merges_for(self.hand, answer) if self.can_be_tapped else ""

    def tapped(self, taps: str) -> str | None:
        return keypad.tapped(self.hand, taps) if self.can_be_tapped else None

    def ideas(self) -> list[str]:
        return list(map(str, _solved(self.hand).ideas))

    def hints(self, presses: tuple[str, ...], taps: str) -> Ladder:
        *asked, now = (
            hinting.history(split(each, MERGE)[0] if self.can_be_tapped else "")
            for each in (*presses, taps)
        )
        return ladder(hinting.Guide(self.hand, _solved(self.hand).solutions[0]), asked, now)

    def grade(self) -> Difficulty | None:
        return ten.grade(self.hand)

    def theme(self) -> Theme | None:
        return theme_of(self.hand, _solved(self.hand).solutions[0])

    def shown(self) -> str:
        numbers, target = text.hand(self.hand), self.hand.target
        return numbers if target == USUAL_TARGET else f"{numbers} → {value(target)}"

    def as_text(self, say: Words) -> str:
        return text.typed(say, self.hand)

    def bare(self, say: Words) -> str:
        return text.hand(self.hand)

    def art(self) -> list[str]:
        return text.art(self.hand)

    def question(self, say: Words) -> str:
        return text.question(say, self.hand)

    def task(self, say: Words) -> str:
        return text.task(say, self.hand)

    def alt(self, say: Words) -> str:
        return say("alt.make10", hand=text.hand(self.hand), target=value(self.hand.target))

    def answer_text(self, say: Words, answer: str) -> str:
        return text.equation(answer, self.hand.target)

    def answer_art(self, answer: str) -> list[str]:
        return steps.tree(tree_of(self.hand, answer))

    def verdict_text(self, say: Words, verdict: Verdict) -> str:
        return text.verdict(say, verdict)

    def hint_text(self, say: Words, hint: Hint) -> str:
        return text.hint(say, hint)

    def theme_text(self, say: Words, theme: Theme) -> str:
        return text.theme(say, self.hand, theme)

    def dealt_json(self) -> Values:
        return {
            "puzzle": text.hand(self.hand),
            "target": self.hand.target,
            "answers": list(map(str, _solved(self.hand).solutions)),
        }

    @classmethod
    def emblem(cls, fields: Fields) -> tuple[Graphic, ...]:
        target = options.target(fields) or USUAL_TARGET
        return pictures.emblem(target, fields.flag("keep_order"), fields.flag("countdown"))

    def scene(self) -> Scene:
        return pictures.hand_scene(self.hand)

    def answer_scene(self, answer: str, is_small: bool = False) -> Scene:
        return pictures.tree_scene(tree_of(self.hand, answer))

    def keypad(self, say: Words, taps: str) -> Keypad:
        return keypad.with_shortcuts(say, self.hand, taps)

    async def play_page(
        self, say: Words, workers: Workers, taps: str, hints: Sequence[Hint]
    ) -> Values:
        pad = keypad.keypad(say, self.hand, taps if self.can_be_tapped else "")
        numbers, signs = pad.keys or keypad.at_rest(self.hand, taps)
        if not self.can_be_tapped:
            typed = list(map(pretty, filter(None, taps.split(working.BETWEEN_STEPS))))
            pad = Keypad(typed, taps.rpartition(working.BETWEEN_STEPS)[0])
        shown = {"keypad": pad, "numbers": numbers, "signs": signs}
        return shown | {"undone": pad.undone, "target": value(self.hand.target)}


@dataclass(frozen=True)
class EveryTarget(Make10):
    """A hand with a range of targets. It can be solved, but not played."""

    wanted: range = range(0)

    def gives_away(self, other: Puzzle) -> bool:
        if not isinstance(other, Make10) or other.hand.target not in self.wanted:
            return False
        return Make10(replace(self.hand, target=other.hand.target)).gives_away(other)

    def require_one(self) -> None:
        raise BadInput("one-target")

    @property
    def is_playable(self) -> bool:
        return False

    def solve(self, limits: Limits) -> targets.Reply:
        return targets.solve(self.hand, self.wanted, limits)

    async def solve_in(self, workers: Workers) -> targets.Reply:
        return await workers.run(Lane.HEAVY, self.solve, SHARED)

    async def verdict_in(self, workers: Workers) -> targets.Reply:
        return await self.solve_in(workers)

    def check(self, typed: str) -> Verdict:
        raise BadInput("one-target")

    def as_text(self, say: Words) -> str:
        return text.typed(say, self.hand, self.wanted)
