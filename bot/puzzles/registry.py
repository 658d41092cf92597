"""Every puzzle and preset. A preset's name is stored, and is in buttons: never change one."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from bot.puzzles.fields import Fields, Takes
from bot.puzzles.make10.puzzle import Make10
from bot.puzzles.matchstick.crib import crib_scene
from bot.puzzles.matchstick.puzzle import Matchstick
from bot.puzzles.presets import Preset
from bot.puzzles.protocol import Puzzle
from bot.puzzles.shapes.puzzle import Squares, Triangles
from solver import BadInput, Level

PRESETS = {
    "matchstick": Preset(Matchstick),
    "make10": Preset(Make10),
    "24": Preset(Make10, target="24"),
    "ticket": Preset(Make10, target="10", keep_order="1"),
    "countdown": Preset(Make10, countdown="1", own_target="1"),
    "roman": Preset(Matchstick, genre="roman"),
    "largest": Preset(Matchstick, genre="number"),
    "squares": Preset(Squares),
    "triangles": Preset(Triangles),
}
PUZZLES = {preset.puzzle.name: preset.puzzle for preset in PRESETS.values()}
DEAL_OPTIONS = [*dict.fromkeys(o for puzzle in PUZZLES.values() for o in puzzle.deal_options)]
HAND_OPTIONS = Make10.deal_options

MIXED, VARIETY = "mixed", "variety"
CLIMBING = "climbing"  # in place of a level
_FAVOURITE, *_OTHERS = PRESETS
# The puzzle that people know is every third of a variety.
_PAIRS = zip((_OTHERS * 2)[::2], (_OTHERS * 2)[1::2], strict=True)
ROTATIONS = {
    MIXED: ("matchstick", "make10"),
    VARIETY: tuple(preset for pair in _PAIRS for preset in (_FAVOURITE, *pair)),
}
KINDS = (*PRESETS, *ROTATIONS)

PLAINEST = Make10  # what text is taken for when it looks like no puzzle
# What a newcomer is shown first: on the page, and by `/help`.
SHOWCASE = Matchstick.from_code("6+4=4;m1c4")
LESSON_SCENE = crib_scene
SAMPLER = "roman", "make10", "triangles"  # whose emblems stand for the whole game


def require_dealt_by(kind: str, fields: Fields) -> None:
    """An option that a puzzle would ignore must not seem to hold for it."""
    for preset in presets_in(kind):
        honoured = PRESETS[preset].puzzle.deal_options
        for option in HAND_OPTIONS:
            is_given = fields.flag if option.takes == Takes.NOTHING else fields.word
            if option not in honoured and is_given(option.name):
                raise BadInput("only-for-hands", name=option.name)


def hand_options_of(kind: str) -> list[str]:
    """Those that its dealers let anyone choose."""
    taken = []
    for name, sample in ("target", "7"), ("operations", "+"), ("whole", "1"):
        with suppress(BadInput):
            require_dealt_by(kind, fields := Fields({name: sample}))
            PRESETS[preset_for(kind, 0)].deal(Level.EASY, 0, fields)  # which deals nothing yet
            taken.append(name)
    return taken


def presets_in(kind: str) -> list[str]:
    return list(dict.fromkeys(ROTATIONS.get(kind, [kind])))


def preset_for(kind: str, earlier_rounds: int) -> str:
    if kind not in KINDS:
        raise BadInput("bad-code")
    turns = ROTATIONS.get(kind, (kind,))
    lap, turn = divmod(earlier_rounds, len(turns))
    # Later laps start anywhere, or a preset could be tied to one weekday and its level.
    start = Random(lap).randrange(len(turns)) if lap and kind == VARIETY else 0
    return turns[(start + turn) % len(turns)]


def dealt(
    kind: str, count: int, level: Level, seed: int | None, fields: Fields
) -> Iterator[tuple[str, Puzzle]]:
    """Each with its preset; or all that there are, and then a refusal."""
    require_dealt_by(kind, fields)
    streams: dict[str, Iterator[Puzzle]] = {}
    for so_far in range(count):
        if (preset := preset_for(kind, so_far)) not in streams:
            streams[preset] = PRESETS[preset].deal(level, seed, fields)
        if not (puzzle := next(streams[preset], None)):
            raise BadInput("pool-used-up" if so_far else "pool-empty", count=so_far)
        yield preset, puzzle


def turn_of(kind: str, preset: str) -> int:
    """How many rounds come before that preset's first."""
    turns = ROTATIONS.get(kind, ())
    return turns.index(preset) if preset in turns else -1


def preset_of(puzzle: Puzzle) -> str:
    return max(PRESETS, key=lambda name: PRESETS[name].fit(puzzle))


def puzzle_of(preset: str, code: str) -> Puzzle:
    if preset not in PRESETS:
        raise BadInput("bad-code")
    return PRESETS[preset].puzzle.from_code(code)
