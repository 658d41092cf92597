"""Today's three puzzles, worked out from the date alone.

A weekday's Make 10 comes from that weekday's own deck. Any other puzzle belongs to one of 28 piles
by its gist, and each fortnight is dealt from the next pile. So no puzzle comes back for over a
year, and a day depends on none before its own fortnight.
"""

import zlib
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from importlib.resources import files
from itertools import combinations_with_replacement
from random import Random

from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import MIXED, PRESETS, ROTATIONS, puzzle_of
from solver.results import levels_near

FIRST_DAY = date(2026, 12, 1)
PUZZLES = 3  # a day
_PILES, _DAYS_A_PILE = 28, 14
_, _TEN = _REGULARS = ROTATIONS[MIXED]
_GUESTS = [preset for preset in PRESETS if preset not in _REGULARS]
# The levels of the three, from Monday. None is a hand from the weekday's deck.
_RANKS = (
    (0, None, 0),
    (0, None, 0),
    (1, None, 0),
    (1, None, 1),
    (1, None, 1),
    (2, 2, 2),
    (3, 3, 2),
)
_WEEKDAYS, _WEEKS_A_DECK, _HARDEST_WEEKDAY = 5, 53, 0.65
_TRIES = 20  # a dealer gives up after many fruitless draws, and most are from other piles


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def date_of(number: int) -> date:
    return FIRST_DAY + timedelta(number - 1)


def puzzles_of(number: int) -> list[tuple[str, Puzzle]]:
    """Each with its preset. The fortnight's earlier ones are dealt too, to be avoided."""
    if listed := _first_days().get(number):
        return listed
    fortnight, wanted = (number - 1) // _DAYS_A_PILE, _wanted(number)
    pile = _Pile(fortnight, set(_spoken_for()))
    alike = {PRESETS[preset].puzzle for preset, rank in wanted if rank is not None}
    for earlier in range(max(fortnight * _DAYS_A_PILE, len(_first_days())) + 1, number):
        for preset, rank in _wanted(earlier):
            if rank is not None and PRESETS[preset].puzzle in alike:
                pile.draw(earlier, preset, rank)
    week, weekday = number // 7, date_of(number).weekday()
    return [
        (
            preset,
            _decks()[weekday][week % _WEEKS_A_DECK]
            if rank is None
            else pile.draw(number, preset, rank),
        )
        for preset, rank in wanted
    ]


@cache
def _first_days() -> dict[int, list[tuple[str, Puzzle]]]:
    """These were dealt in another way, and keep their puzzles."""
    table = files(__package__).joinpath("first_days.tsv").read_text("utf-8")
    return {
        int(number): [(preset, puzzle_of(preset, code)) for preset, code in map(str.split, cells)]
        for number, *cells in (row.split("\t") for row in table.splitlines())
    }


@cache
def _decks() -> list[list[Puzzle]]:
    """Hands of four digits. Most of those are of one level, so the decks climb by score."""
    had = {puzzle.gist for day in _first_days().values() for _, puzzle in day}
    digits = combinations_with_replacement("0123456789", 4)
    hands = (puzzle_of(_TEN, f"{','.join(each)}=10;") for each in digits)
    scores = {hand: it.score for hand in hands if hand.gist not in had and (it := hand.grade())}
    fair = sorted((h for h in scores if scores[h] < _HARDEST_WEEKDAY), key=scores.__getitem__)
    chosen = fair[-_WEEKDAYS * _WEEKS_A_DECK :]  # the rest are solved at a glance
    return [
        Random(start).sample(chosen[start : start + _WEEKS_A_DECK], _WEEKS_A_DECK)
        for start in range(0, len(chosen), _WEEKS_A_DECK)
    ]


def _spoken_for() -> list[str]:
    """The gists that no pile may deal."""
    listed = [puzzle for day in _first_days().values() for _, puzzle in day]
    return [puzzle.gist for puzzles in (listed, *_decks()) for puzzle in puzzles]


def _wanted(number: int) -> list[tuple[str, int | None]]:
    """Three presets, each with the rank of its level."""
    return list(zip((*_REGULARS, _guest(number)), _RANKS[date_of(number).weekday()], strict=True))


def _guest(number: int) -> str:
    """Each lap is shuffled, or a guest could be tied to a weekday and its level."""
    lap, turn = divmod(number, len(_GUESTS))
    return Random(lap).sample(_GUESTS, len(_GUESTS))[turn]


@dataclass
class _Pile:
    fortnight: int
    drawn: set[str] = field(default_factory=set)  # gists
    latest: dict[str, list[Puzzle]] = field(default_factory=dict)  # of each preset

    def draw(self, number: int, preset: str, rank: int) -> Puzzle:
        """Where a small deck has none left of this level, the nearest level stands in."""
        after = self.latest.setdefault(preset, [])
        for level in levels_near(rank):
            avoided = _Avoided(self, preset)
            for seed in range(number * _TRIES, (number + 1) * _TRIES):
                known = len(avoided.answers)
                if puzzle := next(
                    PRESETS[preset].deal(level, seed, Fields(), avoided, after), None
                ):
                    self.drawn.add(puzzle.gist)
                    after.insert(0, puzzle)
                    return puzzle
                if len(avoided.answers) == known:  # it has been through its whole deck
                    break
        raise LookupError(f"{preset} has too few puzzles")


@dataclass
class _Avoided:
    """A dealer asks this of each code before its slow test of fairness."""

    pile: _Pile
    preset: str
    answers: dict[object, bool] = field(default_factory=dict)

    def __contains__(self, code: object) -> bool:
        if code not in self.answers:
            gist = (puzzle := puzzle_of(self.preset, str(code))).gist
            is_in_pile = zlib.crc32(gist.encode()) % _PILES == self.pile.fortnight % _PILES
            self.answers[code] = (
                not is_in_pile or gist in self.pile.drawn or not puzzle.turns_on_one_idea
            )
        return self.answers[code]
