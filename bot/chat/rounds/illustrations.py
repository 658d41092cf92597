"""Pictures of answers, for the puzzles whose answers words cannot show."""

from collections.abc import Sequence
from functools import partial

from bot.chat.ui.message import Message
from bot.drawing.files import still
from bot.drawing.scene import Scene
from bot.drawing.sheet import LETTERS, sheet
from bot.errors import Busy
from bot.i18n.words import Words
from bot.puzzles.protocol import Puzzle
from bot.workers.pool import Lane, Workers
from solver import Verdict

Answer = tuple[Puzzle, str | None]  # None where it is a secret


def letters(answers: Sequence[Answer]) -> list[str]:
    """What starts each one's line, to match it with its small picture."""
    drawn = _drawn(answers)
    lettered = dict(zip(drawn, LETTERS, strict=False)) if len(drawn) > 1 else {}
    return [f"{lettered[at]} · " if at in lettered else "" for at in range(len(answers))]


async def with_answers(
    workers: Workers, say: Words, message: Message, answers: Sequence[Answer]
) -> Message:
    """One is its puzzle's first answer, and moves. Several are a sheet."""
    if not (drawn := tuple(_drawn(answers).values())):
        return message
    (first, _), *rest = drawn
    if rest:
        picture = await workers.urgent().run(Lane.STEADY, still, _sheet, drawn)
    else:
        picture = await workers.urgent().run(Lane.STEADY, first.solution_picture)
    alt = say("alt.sheet" if rest else f"alt.{first.name}-solution")
    return message._replace(picture=picture, alt=alt, art=partial(_art, drawn))


async def with_verdict(
    workers: Workers, say: Words, message: Message, puzzle: Puzzle, verdict: Verdict
) -> Message:
    """With the figure that the player left. The verdict stands without, if the bot is busy."""
    if not (illustration := puzzle.answer_illustration(verdict.answer)):
        return message
    try:
        picture = await illustration.picture(workers)
    except Busy:
        return message
    return message._replace(picture=picture, alt=say("alt.answer"), art=illustration.art)


def _drawn(answers: Sequence[Answer]) -> dict[int, tuple[Puzzle, str]]:
    drawn = [(at, (p, a)) for at, (p, a) in enumerate(answers) if a and p.answer_illustration(a)]
    return dict(drawn[: len(LETTERS)])


def _sheet(drawn: Sequence[tuple[Puzzle, str]]) -> Scene:
    small = (puzzle.answer_illustration(answer, is_small=True) for puzzle, answer in drawn)
    return sheet([illustration.scene() for illustration in small if illustration])


def _art(drawn: Sequence[tuple[Puzzle, str]]) -> list[str]:
    """Only the first, since one message has no room for them all."""
    (puzzle, answer), *rest = drawn
    return [*(LETTERS[:1] if rest else ""), *puzzle.answer_art(answer)]
