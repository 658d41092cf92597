"""The reply to a board."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.drawing.scene import Frames
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import difficulty_json
from bot.puzzles.limits import PAGE
from bot.puzzles.matchstick import inline, text
from bot.puzzles.matchstick.hints import hint_text
from bot.puzzles.matchstick.pictures import animation, puzzle_scene
from bot.puzzles.notation import pretty
from bot.puzzles.protocol import Listing, Values
from bot.workers.pool import Lane, Workers
from solver import Difficulty, sticks
from solver.hinting import from_the_start
from solver.sticks.board import Board
from solver.sticks.hinting import Guide


class Drawn(NamedTuple):
    """An answer, and the board that it starts from."""

    puzzle: sticks.Puzzle
    answer: sticks.Answer


@dataclass(frozen=True)
class Reply:
    puzzle: sticks.Puzzle
    result: sticks.Result
    difficulty: Difficulty | None
    tried: sticks.Rules  # the loosest under which its task was searched
    answers: tuple[Drawn, ...]  # to show: with a number's records, or what the other 7 adds
    offer: sticks.Change | None = None  # the nearest task that has an answer
    change: sticks.Change | None = None
    as_put: "Reply | None" = None  # where this one is to a reading that was assumed

    @property
    def complete(self) -> bool:
        return self.result.complete

    @property
    def impossible(self) -> bool:
        result = self.result
        return result.complete and not result.solutions and not result.already_true

    @property
    def is_solved(self) -> bool:
        return bool(self.result.solutions)

    @property
    def code(self) -> str:
        return self.puzzle.code

    @property
    def shown(self) -> sticks.Change:
        return self.offer or sticks.Change(self.puzzle, self.result)

    @property
    def equations(self) -> tuple[str, ...]:
        """Of every answer that it shows, in words or in JSON."""
        change = (self.as_put or self).change
        answers = [drawn.answer for drawn in self.answers]
        answers += change.result.solutions if change else ()
        return tuple(answer.equation for answer in answers)

    def json(self) -> Values:
        put = self.as_put or self
        meant = sticks.Change(self.puzzle, self.result) if self.as_put else self.offer
        return {
            "equation": put.puzzle.equation,
            "solutions": list(map(_answer_json, put.result.solutions)),
            "complete": put.result.complete,
            "already_true": put.result.already_true,
            "true_when_turned": put.result.true_when_turned,
            "difficulty": difficulty_json(put.difficulty),
            "change": put.change and _change_json(put.change),
            "reading": meant
            and _change_json(meant) | {"action": meant.puzzle.action, "assumed": bool(self.as_put)},
            "other_seven": [_answer_json(d.answer) for d in put.answers if put._is_added(d)],
            "unread": [],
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
        offer = (
            [text.difference(say, self.puzzle, self.offer.puzzle, "offer")] if self.offer else []
        )
        return [say("matchstick.impossible"), say(f"matchstick.tried-{self.tried}"), *offer]

    def assumption(self, say: Words) -> str:
        """The line under the first answer, if the puzzle had none as it was put."""
        return (
            text.difference(say, self.as_put.puzzle, self.puzzle, "assumed") if self.as_put else ""
        )

    def needs(self, say: Words, drawn: Drawn) -> str:
        """Its tricks, and the other 7 if that is what adds it."""
        return text.needs(say, *drawn, with_seven=self._is_added(drawn))

    def line(self, say: Words, drawn: Drawn) -> str:
        return text.answer(say, *drawn, with_seven=self._is_added(drawn))

    def hints(self, say: Words) -> list[str]:
        own = [drawn.answer for drawn in self.answers if drawn.puzzle == self.puzzle]
        guide = Guide(self.result.solutions if self.puzzle.goal else own)
        return [hint_text(say, hint) for hint in from_the_start(guide, Board(self.puzzle))]

    def footer(self, say: Words) -> list[str]:
        facts = [text.question(say, self.puzzle)]
        if self.result.solutions and not self.puzzle.goal:
            count = say("matchstick.answers", count=len(self.answers))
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
        return text.art(self.puzzle.equation, self.puzzle.seven)

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        answers = self.answers

        def lines() -> Iterator[str]:
            yield from self.preface(say)
            for at, (puzzle, answer) in enumerate(answers[:most]):
                yield self.line(say, answers[at])
                if self.as_put and not at:
                    yield self.assumption(say)
                    yield from (f"    {row}" for row in text.art(answer.equation, puzzle.seven))
                yield from (f"    {text.move(say, puzzle, move)}" for move in answer.moves)

        return Listing(lines(), not most or len(answers) <= most)

    def frames(self) -> Frames:
        answers = self.answers
        return animation(*answers[0]) if answers else [(puzzle_scene(self.puzzle), 0)]

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        answers = self.answers
        chosen = max(min(fields.number("answer") or 1, len(answers)), 1)
        puzzle, found = answers[chosen - 1] if answers else (self.puzzle, None)
        first = (chosen - 1) // PAGE * PAGE
        listed = enumerate(answers[first : first + PAGE], first + 1)
        return {
            "picture": await workers.run(Lane.STEADY, inline.board, say.language, puzzle, found),
            "turned": bool(found and found.turned),
            "lead": pretty(found.equation) if found and self.as_put else "",
            "answers": {at: self.line(say, drawn) for at, drawn in listed},
            "chosen": chosen,
            "moves": [text.move(say, puzzle, move) for move in (found.moves if found else ())],
            "page": first // PAGE + 1,
            "pages": math.ceil(len(answers) / PAGE),
            "size": PAGE,
        }

    def _is_added(self, drawn: Drawn) -> bool:
        return drawn.puzzle.seven != self.shown.puzzle.seven


def _change_json(change: sticks.Change) -> Values:
    return {
        "count": change.puzzle.count,
        "rules": change.puzzle.rules,
        "seven": change.puzzle.seven,
        "solutions": list(map(_answer_json, change.result.solutions)),
    }


def _answer_json(answer: sticks.Answer) -> Values:
    moves = list(map(_move_json, answer.moves))
    return {"equation": answer.equation, "tricks": answer.tricks, "moves": moves}


@lru_cache(maxsize=4_096)  # a long list repeats few moves, and shares them to save memory
def _move_json(move: sticks.Move) -> Values:
    return {"from": _spot_json(move.source), "to": _spot_json(move.destination)}


def _spot_json(spot: sticks.Spot | None) -> Values | None:
    return {"gap" if spot.gap else "cell": spot.cell, "slot": spot.slot} if spot else None
