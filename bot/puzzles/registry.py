"""Every puzzle and preset. A preset's name is stored, and is in buttons: never change one."""

from bot.puzzles.make10.puzzle import Make10
from bot.puzzles.matchstick.crib import crib_scene
from bot.puzzles.matchstick.puzzle import Matchstick
from bot.puzzles.presets import Preset
from bot.puzzles.protocol import Puzzle
from solver import BadInput

PRESETS = {
    "matchstick": Preset(Matchstick),
    "make10": Preset(Make10),
    "24": Preset(Make10, target="24"),
    "ticket": Preset(Make10, target="10", keep_order="1"),
    "countdown": Preset(Make10, countdown="1"),
}
PUZZLES = {preset.puzzle.name: preset.puzzle for preset in PRESETS.values()}
DEAL_OPTIONS = [*dict.fromkeys(o for puzzle in PUZZLES.values() for o in puzzle.deal_options)]

MIXED = "mixed"
ROTATIONS = {MIXED: ("matchstick", "make10"), "variety": tuple(PRESETS)}
KINDS = (*PRESETS, *ROTATIONS)

# What a newcomer is shown first: on the page, and by `/help`.
SHOWCASE = Matchstick.from_code("6+4=4;m1c4")
LESSON_SCENE = crib_scene


def preset_for(kind: str, earlier_rounds: int) -> str:
    if kind not in KINDS:
        raise BadInput("bad-code")
    turns = ROTATIONS.get(kind, (kind,))
    return turns[earlier_rounds % len(turns)]


def preset_after(kind: str, preset: str) -> str:
    turns = ROTATIONS.get(kind, ())
    return preset_for(kind, turns.index(preset) + 1 if preset in turns else 0)


def puzzle_of(preset: str, code: str) -> Puzzle:
    if preset not in PRESETS:
        raise BadInput("bad-code")
    return PRESETS[preset].puzzle.from_code(code)
