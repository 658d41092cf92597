"""For any moves, and any presses of Hint: each charge is for news, and the hints solve it."""

from itertools import islice, permutations
from random import Random

import pytest

from bot.i18n.words import Words
from bot.play.ledgers import History, MemoryLedger
from bot.play.service import PlayService
from bot.play.values import Tapped
from bot.play.view import puzzle_in
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS
from bot.puzzles.shapes import keypad
from solver import Level
from solver.sticks.board import TURN, Board
from solver.sticks.hinting import turnings_in
from solver.ten.tiles import answer_in, can_merge, tiles
from tests.bot.game.fakes import InlineWorkers


class Tiles:
    size = 3

    def __init__(self, puzzle):
        self.hand = puzzle.hand

    def moves(self, taps):
        row = tiles(self.hand, taps)
        pairs = () if answer_in(self.hand, row) else permutations(range(len(row)), 2)
        return [
            f"{a}{s}{b}" for a, b in pairs for s in "+-*/" if can_merge(self.hand, row, a, s, b)
        ]

    def told(self, taps, hints):
        """The moves that a reader could take the hints to mean."""
        facts, row = hints[-1].details, tiles(self.hand, taps)
        step = facts["step"]
        wanted = step.symbol, sorted(o.value for o in step.operands), step.value

        def does(move):
            left, right = row[int(move[0])].value, row[int(move[2])].value
            made = tiles(self.hand, taps + move)[int(move[2]) - (move[0] < move[2])]
            return move[1], sorted([left, right]), made.value

        return [move for move in self.moves(taps) if does(move) == wanted]


class Sticks:
    size = 4

    def __init__(self, puzzle):
        self.puzzle = puzzle.board

    def _pairs(self, taps, taken, laid):
        board, puzzle = Board.from_code(self.puzzle, taps), self.puzzle
        if board.moved >= puzzle.count:
            return []
        sources, places = taken if puzzle.taken else [None], laid if puzzle.laid else [None]
        return [board.spot_code(a) + board.spot_code(b) for a in sources for b in places]

    def moves(self, taps):
        board = Board.from_code(self.puzzle, taps)
        return self._pairs(taps, board.sticks, board.vacancies)

    def told(self, taps, hints):
        turnings = [turning for hint in hints for turning in turnings_in(hint)]
        taken = [spot for turning in turnings for spot in turning.taken]
        # The upper bar of an = goes first, whichever is picked.
        taken = [s for s in taken if s.slot != "level" or s._replace(slot="upper") not in taken]
        return self._pairs(taps, taken, [spot for turning in turnings for spot in turning.laid])


class Figure:
    size = 4

    def __init__(self, puzzle):
        self.puzzle, self.judge = puzzle.figure, puzzle.judge

    def _pairs(self, taps, edges):
        figure, puzzle = keypad.after(self.puzzle, taps), self.puzzle
        sources = [e for e in edges if e in figure.sticks] if puzzle.taken else [None]
        places = [e for e in edges if e not in figure.sticks] if puzzle.laid else [None]
        codes = (
            keypad.code_of(puzzle, a) + keypad.code_of(puzzle, b) for a in sources for b in places
        )
        return list(codes) if figure.moved < puzzle.count else []

    def moves(self, taps):
        return self._pairs(taps, self.puzzle.places)

    def told(self, taps, hints):
        """The last stick is the player's to find, which here is by trying each."""
        named = [e for hint in hints if hint.about == "sticks" for e in hint.details["edges"]]
        if moves := self._pairs(taps, named):
            return moves
        clue = [e for hint in hints if hint.about == "among" for e in hint.details["edges"]]
        last = self._pairs(taps, [*named, *(clue or self.puzzle.places)])
        last = [
            m for m in last if all(keypad.code_of(self.puzzle, e) in (m[:2], m[2:]) for e in named)
        ]
        answers = {move: keypad.tapped(self.puzzle, taps + move) for move in last}
        return [move for move, answer in answers.items() if answer and self.judge(answer).idea]


HANDS = {"make10": Tiles, "matchstick": Sticks, "squares": Figure, "triangles": Figure}


def is_solved(puzzle, taps):
    turned = [taps + TURN] if puzzle.name == "matchstick" else []
    return any((answer := puzzle.tapped(t)) and puzzle.judge(answer).idea for t in [taps, *turned])


async def play_at_random(preset, code, chance):
    play = PlayService(InlineWorkers(), MemoryLedger(History()))
    round = await play.take_up(preset, code)
    puzzle, taps, say = puzzle_in(round), "", Words()
    hand = HANDS[puzzle.name](puzzle)
    right = puzzle.taps_for(chance.choice(puzzle.ideas())).removesuffix(TURN)

    async def press():
        before = await play.hints_so_far(await play.view(round), taps)
        after = await play.hint(round, taps, before.taken)
        said = [
            {puzzle.hint_text(say, h) for h in it.given if h.about != "undo"}
            for it in (before, after)
        ]
        charged = after.view.progress.hints - before.view.progress.hints
        assert charged in {0, 1} and after.view.progress.hints == after.taken
        assert not charged or said[1] - said[0]
        assert charged or not after.has_more  # so no press is a free test of a move
        if puzzle.name == "make10":  # whose first two speak of no board, and so never change
            assert {text for text in said[0] if text.startswith("The last")} <= said[1]
        return after

    def is_undone(taps):
        return puzzle.hints(hints.presses, taps).shown[0].about == "undo"

    for _ in range(chance.randrange(12)):
        act = chance.choice(["wander", "right", "undo", "hint"])
        if act == "hint":
            await press()
        elif act == "undo":
            taps = taps[: -hand.size]
        elif moves := hand.moves(taps):
            is_on_course = act == "right" and right.startswith(taps)
            onward = right[: len(taps) + hand.size] if is_on_course else taps + chance.choice(moves)
            taps = taps if is_solved(puzzle, onward) else onward
    while (hints := await press()).has_more:
        pass
    if hints.given[0].about == "undo":
        taps = taps[: -hand.size * hints.given[0].details["count"]]
    for _ in range(12):
        if is_solved(puzzle, taps):
            return
        meant = hand.told(taps, puzzle.hints(hints.presses, taps).shown)
        meant = chance.sample(meant, min(len(meant), 4))
        sound = [m for m in meant if is_solved(puzzle, taps + m) or not is_undone(taps + m)]
        # In a fixed order, a step such as 4 × 4 may fit in two places.
        assert sound and (sound == meant or preset == "ticket")
        taps += chance.choice(sound)
    pytest.fail("the hints lead nowhere")


@pytest.mark.parametrize("preset", PRESETS)
async def test_each_charge_shows_something_new_and_doing_as_told_solves_it(preset):
    for level in Level:
        for puzzle in islice(PRESETS[preset].deal(level, 3, Fields()), 4):
            for seed in range(6):
                await play_at_random(preset, puzzle.code, Random(f"{puzzle.code} {seed}"))


async def test_a_tile_that_is_only_picked_up_buys_no_hint():
    play = PlayService(InlineWorkers(), MemoryLedger(History()))
    round = await play.take_up("countdown", "100,75,50,7,3,1=343;d")
    hints = [await play.hint(round, "2-5", seen) for seen in (0, 1)]
    again = await play.hint(round, "2-52", 2)
    assert again.given == hints[1].given and again.view.progress.hints == 2
    assert not again.has_more and not await play.answer(round, Tapped("2-52"))
