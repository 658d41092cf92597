"""A sheet of puzzles to print, with its answer key. Dealing and drawing one are a worker's jobs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from bot.drawing.paper import on_paper, together
from bot.drawing.printout import LINES_A_CELL, Cell, Printout
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.notation import pretty, value
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import CLIMBING, PRESETS, VARIETY, presets_in, require_dealt_by
from solver import BadInput, Level
from solver.results import levels_near

DIFFICULTIES = (*Level, CLIMBING)
USUAL_COUNT, MAX_COUNT = 8, 40

_MAX_SEED = 10**15 - 1  # Discord takes little more
_WAYS_OVER_A_PICTURE = 6  # in the key

Questions = Sequence[tuple[Level, Puzzle]]


def new_seed() -> int:
    """Short enough to copy from a printed sheet."""
    return random.randrange(1, 1_000_000)


@dataclass(frozen=True)
class Worksheet:
    """Equal ones have the same puzzles."""

    kind: str
    difficulty: str
    count: int
    seed: int
    seven: int = 4
    rules: tuple[tuple[str, str], ...] = ()  # fields that every hand is dealt with

    def __post_init__(self) -> None:
        if not 1 <= self.count <= MAX_COUNT:
            raise BadInput("bad-sheet-count", limit=MAX_COUNT)
        if not 0 <= self.seed <= _MAX_SEED:
            raise BadInput("bad-seed")
        require_dealt_by(self.kind, Fields(self.rules))

    def deal(self) -> Questions:
        chance, presets = random.Random(self.seed), presets_in(self.kind)
        if self.kind == VARIETY:  # or a short sheet would never reach the last ones
            chance.shuffle(presets)
        dealt, gists = list[tuple[Level, Puzzle]](), set[str]()

        @cache
        def stream(preset: str, level: Level) -> Iterator[tuple[Level, Puzzle]]:
            fields = Fields(self.rules, seven=str(self.seven))
            for puzzle in PRESETS[preset].deal(level, chance.getrandbits(64), fields):
                is_too_hard = level == Level.EASY and puzzle.goes_below_zero
                if puzzle.gist not in gists and not is_too_hard:
                    yield level, puzzle

        for at in range(self.count):
            streams = (stream(presets[at % len(presets)], level) for level in self._levels(at))
            if not (found := next(chain.from_iterable(streams), None)):
                used_up = "rules-used-up" if self.difficulty == CLIMBING else "pool-used-up"
                raise BadInput(used_up if dealt else "pool-empty", count=len(dealt))
            gists.add(found[1].gist)
            dealt.append(found)
        return tuple(sorted(dealt, key=lambda each: each[0].rank))

    def printout(self, dealt: Questions, language: str) -> Printout:
        say, (_, first) = Words(language), dealt[0]
        title = say("worksheet.title" if len(presets_in(self.kind)) > 1 else f"kind.{self.kind}")
        if target := self._own_target(first):
            title = say("worksheet.make-target", target=target)
        answers = [
            cell for at, (_, puzzle) in enumerate(dealt, 1) for cell in _answer(say, at, puzzle)
        ]
        legend = say("worksheet.legend") if any(answer.scene for answer in answers) else ""
        return Printout(
            say.language,
            title,
            say("worksheet.key", title=title),
            (say("worksheet.name"), say("worksheet.date")),
            say.sentences(say("worksheet.marking"), legend),
            " · ".join(filter(None, self._recipe(say, first))),
            [_question(say, at, *each) for at, each in enumerate(dealt, 1)],
            answers,
        )

    def pdf(self, dealt: Questions, language: str) -> bytes:
        from bot.drawing.pdf import pdf  # late, since only the process that draws needs ReportLab

        return pdf(self.printout(dealt, language))

    def _own_target(self, first: Puzzle) -> str:
        """If it is the teacher's choice."""
        is_chosen = Fields(self.rules).word("target") and not PRESETS[self.kind].settled
        return value(first.settings["target"]) if is_chosen else ""

    def _recipe(self, say: Words, first: Puzzle) -> list[str]:
        """In the words of the menus."""
        rules, target = Fields(self.rules), self._own_target(first)
        signs = rules.word("operations") and first.as_fields["operations"].replace(",", " ")
        return [
            "Tenstick",
            say(f"kind.{self.kind}"),
            say(f"level.{self.difficulty}"),
            say("worksheet.count", count=self.count),
            target and f"{say('web.target')} {target}",
            signs and say("worksheet.only", signs=pretty(signs)),
            say("web.whole") if rules.flag("whole") else "",
            say("seven.3") if self.seven == 3 else "",
            say("worksheet.seed", seed=str(self.seed)),
        ]

    def _levels(self, at: int) -> list[Level]:
        """To try in turn. Under strict rules a climb may lack some, and takes the nearest."""
        if self.difficulty != CLIMBING:
            return [Level(self.difficulty)]
        return levels_near(at * len(Level) // max(self.count - 1, 1))


def _question(say: Words, number: int, level: Level, puzzle: Puzzle) -> Cell:
    label, scene = say(f"level.{level}"), on_paper(puzzle.scene())
    # A figure's answer is drawn on it.
    return Cell(number, label, [puzzle.task(say)], scene, puzzle.alt(say), not puzzle.is_drawn)


def _answer(say: Words, number: int, puzzle: Puzzle) -> Iterator[Cell]:
    """Tricks that would crowd its picture go on into more cells."""
    (ways, scenes, tricks), heading = puzzle.answer_key(say), say("worksheet.tricks")
    if len(ways) > LINES_A_CELL:
        ways = [
            *ways[: LINES_A_CELL - 1],
            say("worksheet.others", count=len(ways) - LINES_A_CELL + 1),
        ]
    if tricks and len(ways) + len(tricks) <= _WAYS_OVER_A_PICTURE:
        ways, tricks = [*ways, heading, *tricks], []
    scene = on_paper(together(scenes)) if scenes else None
    yield Cell(number, "", ways, scene, say(f"alt.{puzzle.name}-solution"), has_blank=False)
    for start in range(0, len(tricks), LINES_A_CELL):
        yield Cell(number, heading, tricks[start : start + LINES_A_CELL], None, "", has_blank=False)
