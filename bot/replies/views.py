"""How each kind of puzzle looks and reads in a game. Puzzles come in as their codes."""

from typing import Any, Protocol

from bot.pictures.boards import puzzle_scene
from bot.pictures.hands import hand_scene, tree_scene
from bot.replies.drawing import Picture, moving, still
from bot.replies.keypads import Keypad, board_keypad, hand_keypad
from bot.replies.limits import difficulty_json
from bot.text import make10, matchstick
from bot.text.notation import pretty, value
from bot.text.words import Words
from solver import Hint, Verdict, sticks, ten


class View(Protocol):
    def shown(self, code: str) -> str:
        """The puzzle in one line."""

    def art(self, code: str) -> list[str]:
        """The puzzle for a terminal."""

    def rule(self, say: Words, code: str) -> str: ...

    def answer(self, code: str, answer: str) -> str: ...

    def verdict(self, say: Words, verdict: Verdict) -> str: ...

    def hint(self, say: Words, code: str, hint: Hint) -> str: ...

    def keypad(self, say: Words, code: str, taps: str) -> Keypad:
        """The buttons to show after these taps."""

    def picture(self, code: str) -> Picture: ...

    def solution_picture(self, code: str) -> Picture:
        """Of the simplest answer."""

    def dealt_json(self, code: str) -> dict[str, Any]: ...


class Make10:
    def shown(self, code: str) -> str:
        return make10.hand(ten.Puzzle.from_code(code))

    def art(self, code: str) -> list[str]:
        numbers = list(map(str, ten.Puzzle.from_code(code).numbers))
        edges = ["─" * (len(number) + 2) for number in numbers]
        rows = ("╭{}╮", edges), ("│ {} │", numbers), ("╰{}╯", edges)
        return [" ".join(map(shape.format, parts)) for shape, parts in rows]

    def rule(self, say: Words, code: str) -> str:
        return say("make10.rule", target=value(ten.Puzzle.from_code(code).target))

    def answer(self, code: str, answer: str) -> str:
        return make10.equation(answer, ten.Puzzle.from_code(code).target)

    def verdict(self, say: Words, verdict: Verdict) -> str:
        return make10.verdict(say, verdict)

    def hint(self, say: Words, code: str, hint: Hint) -> str:
        return make10.hint(say, hint)

    def keypad(self, say: Words, code: str, taps: str) -> Keypad:
        return hand_keypad(say, ten.Puzzle.from_code(code), taps)

    def picture(self, code: str) -> Picture:
        return still(hand_scene, ten.Puzzle.from_code(code).numbers)

    def solution_picture(self, code: str) -> Picture:
        return still(tree_scene, ten.solve(ten.Puzzle.from_code(code)).solutions[0])

    def dealt_json(self, code: str) -> dict[str, Any]:
        puzzle = ten.Puzzle.from_code(code)
        return {
            "puzzle": make10.hand(puzzle),
            "target": puzzle.target,
            "answers": list(map(str, ten.solve(puzzle).solutions)),
            "difficulty": difficulty_json(ten.grade(puzzle)),
        }


class Matchstick:
    def shown(self, code: str) -> str:
        return pretty(sticks.Puzzle.from_code(code).equation)

    def art(self, code: str) -> list[str]:
        return matchstick.art(sticks.Puzzle.from_code(code))

    def rule(self, say: Words, code: str) -> str:
        return say("matchstick.rule", count=sticks.Puzzle.from_code(code).count)

    def answer(self, code: str, answer: str) -> str:
        return pretty(answer)

    def verdict(self, say: Words, verdict: Verdict) -> str:
        return matchstick.verdict(say, verdict)

    def hint(self, say: Words, code: str, hint: Hint) -> str:
        return matchstick.hint(say, sticks.Puzzle.from_code(code), hint)

    def keypad(self, say: Words, code: str, taps: str) -> Keypad:
        return board_keypad(say, sticks.Puzzle.from_code(code), taps)

    def picture(self, code: str) -> Picture:
        return still(puzzle_scene, sticks.Puzzle.from_code(code))

    def solution_picture(self, code: str) -> Picture:
        puzzle = sticks.Puzzle.from_code(code)
        return moving(puzzle, sticks.solve(puzzle).solutions[0].moves)

    def dealt_json(self, code: str) -> dict[str, Any]:
        puzzle = sticks.Puzzle.from_code(code)
        return {
            "puzzle": puzzle.equation,
            "moves": puzzle.count,
            "answers": [found.equation for found in sticks.solve(puzzle).solutions],
            "difficulty": difficulty_json(sticks.grade(puzzle)),
        }


VIEWS: dict[str, View] = {"matchstick": Matchstick(), "make10": Make10()}


def verdict_json(say: Words, kind: str, verdict: Verdict) -> dict[str, Any]:
    message = VIEWS[kind].verdict(say, verdict)
    reply = {"correct": verdict.correct, "reason": verdict.reason, "message": message}
    return reply | {key: verdict.details[key] for key in ("tricks",) if key in verdict.details}
