"""What is typed beside the tiles. It goes on from them, and a step that is typed moves them.

A hand that cannot be tapped has no merges, so its taps are the typed steps themselves.
"""

import re

from bot.puzzles.keypad import Typing, split
from bot.puzzles.make10.keypad import steps_of
from solver import ten
from solver.normalise import plain
from solver.ten.checking import results_of
from solver.ten.tiles import MERGE, merges_to

BETWEEN_STEPS = ";"


def awaits_more(hand: ten.Puzzle, typed: str) -> bool:
    said = re.search(r"= ?(-?[\d./]+)[, ]*$", plain(typed))
    if not said or said[1] == str(hand.target):
        return False
    is_unfinished = ten.check(hand, typed).reason == (
        "wrong-value" if hand.countdown else "unused-number"
    )
    return is_unfinished and any(results_of(hand, typed))


def on_tiles(hand: ten.Puzzle, taps: str, typed: str) -> Typing:
    alone, done = ten.check(hand, typed), split(taps, MERGE)[0]
    if alone.correct:
        return Typing(taps, typed)
    working = BETWEEN_STEPS.join([*steps_of(hand, done), typed])
    if done and (merges := merges_for(hand, working, done)) not in {"", done}:
        return Typing(merges)
    # It may also start again from the hand, whatever has been tapped.
    is_one_step = any(len(made[-1].steps()) == 1 for made in results_of(hand, typed))
    if (is_one_step or awaits_more(hand, typed)) and (merges := merges_for(hand, typed)):
        return Typing(merges)
    return Typing(taps, typed if alone.reason == "wrong-value" else working)


def on_text(hand: ten.Puzzle, steps: str, typed: str) -> Typing:
    alone, working = ten.check(hand, typed), BETWEEN_STEPS.join(filter(None, [steps, typed]))
    if alone.correct:
        return Typing(steps, typed)
    if awaits_more(hand, working):
        return Typing(working)
    return Typing(steps, typed if alone.reason == "wrong-value" else working)


def merges_for(hand: ten.Puzzle, working: str, done: str = "") -> str:
    """Those that start with `done` and make what the working does, if any do."""
    found = (merges_to(hand, made, done) for made in results_of(hand, working))
    return next(filter(None, found), "")
