"""A sheet of puzzles to print, with its answer key. Dealing and drawing one are a worker's jobs."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.drawing.paper import on_paper
from bot.drawing.printout import Cell, Printout
from bot.i18n.words import DEFAULT_LANGUAGE, Words
from bot.puzzles.fields import ON, Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import CLIMBING, PRESETS, VARIETY, presets_in, require_dealt_by
from solver import BadInput, Level

DIFFICULTIES = (*Level, CLIMBING)
USUAL_COUNT, MAX_COUNT = 8, 40

_LEVELS = list(Level)
_MAX_SEED = 10**15 - 1  # Discord takes little more
_WAYS = 3  # to one puzzle, in the key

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
        streams: dict[tuple[str, Level], Iterator[Puzzle]] = {}
        dealt, gists = list[tuple[Level, Puzzle]](), set[str]()
        for at in range(self.count):
            preset, level = turn = presets[at % len(presets)], self._level(at)
            if turn not in streams:
                fields = Fields(self.rules, seven=str(self.seven))
                streams[turn] = PRESETS[preset].deal(level, chance.getrandbits(64), fields)
            if not (puzzle := next((p for p in streams[turn] if p.gist not in gists), None)):
                count = sum(earlier == level for earlier, _ in dealt)
                raise BadInput("pool-used-up" if count else "pool-empty", count=count)
            gists.add(puzzle.gist)
            dealt.append((level, puzzle))
        return tuple(dealt)

    def printout(self, dealt: Questions, language: str) -> Printout:
        say = Words(language)
        recipe = [
            "Tenstick",
            self.kind,
            self.difficulty,
            say("worksheet.count", count=self.count),
            say("worksheet.seed", seed=str(self.seed)),
            say("seven.the-3") if self.seven == 3 else "",
            *(name if value in ON else f"{name} {value}" for name, value in self.rules),
        ]
        title = say("worksheet.title" if len(presets_in(self.kind)) > 1 else f"kind.{self.kind}")
        answers = [_answer(say, at, puzzle) for at, (_, puzzle) in enumerate(dealt, 1)]
        legend = say("worksheet.legend") if any(answer.scene for answer in answers) else ""
        return Printout(
            title,
            say("worksheet.key", title=title),
            (say("worksheet.name"), say("worksheet.date")),
            say.sentences(say("worksheet.marking"), legend),
            " · ".join(filter(None, recipe)),
            [_question(say, at, *each) for at, each in enumerate(dealt, 1)],
            answers,
        )

    def pdf(self, dealt: Questions) -> bytes:
        """In English, since a Japanese font would be larger than the rest of the bot."""
        from bot.drawing.pdf import pdf  # late, since only the process that draws needs ReportLab

        return pdf(self.printout(dealt, DEFAULT_LANGUAGE))

    def _level(self, at: int) -> Level:
        if self.difficulty != CLIMBING:
            return Level(self.difficulty)
        return _LEVELS[min(at * len(_LEVELS) // max(self.count - 1, 1), len(_LEVELS) - 1)]


def _question(say: Words, number: int, level: Level, puzzle: Puzzle) -> Cell:
    label, scene = say(f"level.{level}"), on_paper(puzzle.scene())
    # A figure's answer is drawn on it.
    return Cell(number, label, [puzzle.task(say)], scene, puzzle.alt(say), not puzzle.is_drawn)


def _answer(say: Words, number: int, puzzle: Puzzle) -> Cell:
    ways, scene = puzzle.key_texts(say), puzzle.key_scene()
    shown = ways[: 1 if puzzle.is_drawn else _WAYS]
    others = len(ways) - len(shown)
    texts = [*shown, *([say("worksheet.others", count=others)] if others else [])]
    alt = say(f"alt.{puzzle.name}-solution")
    return Cell(number, "", texts, scene and on_paper(scene), alt, has_blank=False)
