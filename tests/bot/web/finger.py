"""A finger that misses. It sees only the sticks on the screen, and knows what symbols look like."""

import math
from itertools import islice

from playwright.sync_api import TimeoutError as TimedOut

from bot.drawing.matches import HALF
from bot.puzzles.fields import Fields
from bot.puzzles.matchstick.layout import EQUALS_GAP, Layout
from bot.puzzles.registry import PRESETS
from bot.puzzles.shapes import keypad
from solver import Level, squares, sticks
from solver.sticks.board import Board
from solver.sticks.shapes import SLOTS
from tests.bot.web.browser import game

STICK_PRESETS = "matchstick", "roman", "largest", "squares", "triangles"
SCREENS = (360, 640), (740, 340)

SEEN = """() => [...document.querySelectorAll(".stick")].map((stick) => {
  const { a, b, e, f } = stick.getScreenCTM();
  return [stick.dataset.spot, [e, f], [a, b]];
})"""
ANGLES = """() => [...document.querySelectorAll("#angles:not([hidden]) button")].map((button) => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return [parseFloat(getComputedStyle(button, "::before").rotate), [x + width / 2, y + height / 2]];
})"""
STEPS = {"squares": (116, 116), "triangles": (64, 110.85)}  # where a stick is about 100 long


def deals(preset, count, seed=1):
    """As many of each level."""
    streams = [PRESETS[preset].deal(level, seed, Fields()) for level in Level]
    return [puzzle for stream in streams for puzzle in islice(stream, count // len(Level))]


class Finger:
    """Points are complex numbers, in pixels."""

    def __init__(self, page, random, miss=6, is_normal=False):
        """Each touch is `miss` pixels off in any direction, or has that deviation on each axis."""
        self.page, self.random, self.miss, self.is_normal = page, random, miss, is_normal
        self.touches, self.last, self.asked = page.context.new_cdp_session(page), None, 0

    def tap(self, point):
        self._touch("touchStart", self._off(point))
        self._touch("touchEnd")

    def drag(self, start, end):
        start, end = self._off(start), self._off(end)
        self._touch("touchStart", start)
        # A short move is made as people make it: the stick is pulled clear, and then put down.
        clear = start - 30j if abs(end - start) < 30 else (start + end) / 2
        for point in clear, end:
            self._touch("touchMove", point)
        self._touch("touchEnd")

    def lay(self, puzzle):
        """The answer that the hints lead to, by drags and by taps."""
        eyes = (Figure if puzzle.is_drawn else Equation)(puzzle)
        for source, destination in eyes.moves:
            eyes.look(self.page)
            start = source and eyes.grip(source, self.random)
            end, angle = eyes.place(destination, self.random) if destination else (None, None)
            if start and end and self.random.random() < 0.5:
                self.drag(start, end)
            else:
                for point in filter(None, [start, end]):
                    self.tap(point)
            if choices := self.page.evaluate(ANGLES):
                self.asked += 1
                self.tap(complex(*min(choices, key=lambda c: (c[0] - angle + 1) % 180)[1]))

    def solves(self, preset, puzzle):
        self.page.goto(game(preset, puzzle.code))
        self.last = None
        try:
            self.lay(puzzle)
            self.page.wait_for_selector(".solved, #verdict:visible", timeout=5_000)
        except (LookupError, TimedOut):  # a stick is not where it was put
            return False
        return bool(self.page.locator(".solved").count())

    def _off(self, point):
        if self.is_normal:
            return point + complex(*(self.random.gauss(0, self.miss) for _ in "xy"))
        turn = self.random.uniform(0, math.tau)
        return point + self.miss * complex(math.cos(turn), math.sin(turn))

    def _touch(self, kind, point=None):
        if kind == "touchStart" and self.last and abs(point - self.last) < 30:
            self.page.wait_for_timeout(400)  # or it would be a double tap
        self.last = point or self.last
        points = [{"x": point.real, "y": point.imag}] if point else []
        self.touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


class Eyes:
    def look(self, page):
        """Each stick's middle, and one unit along it."""
        self.seen = {code: (complex(*at), complex(*way)) for code, at, way in page.evaluate(SEEN)}
        self.scale = abs(next(iter(self.seen.values()))[1])

    def grip(self, source, random):
        """Its middle, or towards an end if another stick crosses it there."""
        middle, along = self.seen[self.code(source)]
        is_crossed = sum(abs(middle - other) < 1 for other, _ in self.seen.values()) > 1
        return middle + along * random.choice([-36, 36]) * is_crossed


class Figure(Eyes):
    def __init__(self, puzzle):
        self.puzzle, (taken, laid) = puzzle.figure, squares.solve(puzzle.figure).solutions[0]
        self.moves = zip(taken or [None] * len(laid), laid or [None] * len(taken), strict=True)

    def code(self, edge):
        return keypad.code_of(self.puzzle, edge)

    def place(self, edge, random):
        known = next(edge for edge in self.puzzle.sticks if self.code(edge) in self.seen)
        away = sum(complex(*end) for end in edge) - sum(complex(*end) for end in known)
        across, down = STEPS[self.puzzle.lattice.name]
        away = complex(away.real * across, away.imag * down) / 2
        return self.seen[self.code(known)][0] + away * self.scale, 0


class Equation(Eyes):
    def __init__(self, puzzle):
        self.board, self.shapes = Board(puzzle.board), Layout(puzzle.board).slots
        self.code = self.board.spot_code

    @property
    def moves(self):
        answer = min(sticks.solve(self.board.puzzle).solutions, key=lambda a: len(a.tricks))
        # An = loses its upper bar first, and gains it last.
        sources, destinations = (
            sorted(ends, key=lambda spot: way * SLOTS.index(spot.slot) if spot else 0)
            for ends, way in zip(zip(*answer.moves, strict=True), (-1, 1), strict=True)
        )
        return zip(sources, destinations, strict=True)

    def grip(self, source, random):
        """Of an X or a V that has lost a stick, whichever is left."""
        if len(left := list(self._sticks_in(source.place))) == 1:
            source = source._replace(slot=left[0])
        return super().grip(source, random)

    def place(self, spot, random):
        x, y, angle = self.shapes[spot.slot]
        if spot.slot == "upper":
            y *= random.choice([1, -1])
        if (origin := self.origin(spot.place)) is None:
            origin, x = self._between(spot.place), 0
        return origin + complex(x, y) * self.scale, angle

    def _sticks_in(self, place):
        spots = {self.board.spot(code): pose for code, pose in self.seen.items()}
        return {spot.slot: pose for spot, pose in spots.items() if spot.place == place}

    def origin(self, place):
        held = self._sticks_in(place)
        for slot, (middle, _) in held.items():
            x, y, _ = self.shapes[slot]
            return middle - complex(x, y + EQUALS_GAP * ("upper" in held)) * self.scale
        return None

    def _between(self, place):
        """Halfway from one neighbour to the next, or beside the last of a row."""
        places, room = self.board.places, 40 * self.scale
        at = places.index(place)
        left, right = self._edge(places[:at][::-1], max), self._edge(places[at + 1 :], min)
        if left and right and abs(left.imag - right.imag) < 1:
            return (left + right) / 2
        return left + room if left else right - room

    def _edge(self, places, outermost):
        for place in places:
            if held := self._sticks_in(place):
                ends = [at + side * HALF * along for at, along in held.values() for side in (1, -1)]
                return complex(outermost(end.real for end in ends), self.origin(place).imag)
        return None
