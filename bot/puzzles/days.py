"""Today's three puzzles, worked out from the date alone.

Each puzzle belongs to one of 28 piles by its gist, and each fortnight is dealt from the next pile.
So no puzzle comes back for over a year, and a day depends on none before its own fortnight.
"""

import zlib
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import MIXED, PRESETS, ROTATIONS, puzzle_of
from solver import Level

FIRST_DAY = date(2026, 12, 1)
_PILES, _DAYS_A_PILE = 28, 14
_REGULARS = ROTATIONS[MIXED]
_GUESTS = [preset for preset in PRESETS if preset not in _REGULARS]
_RANKS = (0, 0, 0), (0, 1, 0), (1, 1, 1), (1, 2, 1), (2, 2, 2), (2, 3, 2), (3, 3, 3)  # from Monday
_TRIES = 20  # a dealer gives up after many fruitless draws, and most are from other piles


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def date_of(number: int) -> date:
    return FIRST_DAY + timedelta(number - 1)


def puzzles_of(number: int) -> list[tuple[str, Puzzle]]:
    """Each with its preset. The fortnight's earlier ones are dealt too, to be avoided."""
    fortnight, wanted = (number - 1) // _DAYS_A_PILE, _wanted(number)
    pile, alike = _Pile(fortnight), {PRESETS[preset].puzzle for preset, _ in wanted}
    for earlier in range(fortnight * _DAYS_A_PILE + 1, number):
        for preset, rank in _wanted(earlier):
            if PRESETS[preset].puzzle in alike:
                pile.draw(earlier, preset, rank)
    return [(preset, pile.draw(number, preset, rank)) for preset, rank in wanted]


def _wanted(number: int) -> list[tuple[str, int]]:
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
        for level in sorted(Level, key=lambda level: abs(level.rank - rank)):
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
            gist = puzzle_of(self.preset, str(code)).gist
            is_in_pile = zlib.crc32(gist.encode()) % _PILES == self.pile.fortnight % _PILES
            self.answers[code] = not is_in_pile or gist in self.pile.drawn
        return self.answers[code]
