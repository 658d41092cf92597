"""The JSON and the lines that every puzzle shares."""

from bot.i18n.words import Words
from bot.puzzles.protocol import Puzzle, Values
from solver import Difficulty, Verdict


def difficulty_json(difficulty: Difficulty | None) -> Values | None:
    return {"level": difficulty.level, "score": difficulty.score} if difficulty else None


def verdict_json(say: Words, puzzle: Puzzle, verdict: Verdict) -> Values:
    message = puzzle.verdict_text(say, verdict)
    reply = {"correct": verdict.correct, "reason": verdict.reason, "message": message}
    return reply | {
        key: verdict.details[key] for key in ("tricks", "away") if key in verdict.details
    }


def dealt_json(preset: str, puzzle: Puzzle) -> Values:
    difficulty, theme = difficulty_json(puzzle.grade()), puzzle.theme()
    about = {"difficulty": difficulty, "preset": preset, "theme": theme and theme.name}
    return puzzle.dealt_json() | about


def dealt_line(say: Words, puzzle: Puzzle) -> str:
    return f"{puzzle.shown() if puzzle.is_drawn else puzzle.bare(say)}    {puzzle.task(say)}"
