"""A puzzle's ending in a message: its words, its button and its picture."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.calls.call import Call
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import COLOUR, Message, lines, small
from bot.drawing.files import still
from bot.drawing.sheet import LETTERS
from bot.errors import Busy
from bot.i18n.words import Words
from bot.play.endings import Ending
from bot.puzzles.lessons import answer_still, answers_sheet
from bot.puzzles.protocol import Puzzle
from bot.workers.pool import Lane, Workers
from solver import Verdict

Answer = tuple[Puzzle, str]

_CROWD = 20  # replies being made, beyond which a verdict does not wait for its picture


def bold(text: str) -> str:
    return f"**{text}**"


def lettered(at: int, text: str) -> str:
    """To match it with its small picture."""
    return f"{LETTERS[at]} · {text}"


async def message(
    call: Call, ending: Ending, title: str, said: str = "", touch: str = ""
) -> Message:
    """`said` is the verdict, if the puzzle has only just been solved."""
    say = call.say
    answer = said if ending.is_own and said else lines(said, ending.answer_line(say, bold))
    legend = small(say("ending.letters")) if ending.drawn[1:] else ""
    text = lines(answer, *ending.lesson_lines(say, bold), legend)
    embed = discord.Embed(title=title, description=text, colour=COLOUR)
    embed.set_footer(text=ending.puzzle.question(say))
    return await drawn(call, Message(rows=[like_button(say, ending, touch)], embed=embed), ending)


def like_button(
    say: Words, ending: Ending, touch: str = "", *, replaces: bool = False
) -> list[Item]:
    if not ending.likeness:
        return []
    return [button(say("button.like"), Control.LIKE.id(*ending.likeness, touch, "next" * replaces))]


async def drawn(call: Call, message: Message, ending: Ending) -> Message:
    """An answer that the player did not find moves. Their own is still, and so is quick."""
    answers = [(ending.puzzle, right.answer) for right in ending.drawn]
    if not ending.is_own or answers[1:]:
        return await with_answers(call.workers, call.say, message, answers)
    if call.services.underway.working > _CROWD:
        return message
    ((puzzle, answer),) = answers
    try:
        picture = await call.workers.run(Lane.STEADY, answer_still, puzzle, answer)
    except Busy:
        return message
    return _with_one(call.say, message._replace(picture=picture), puzzle, answer)


async def with_answers(
    workers: Workers, say: Words, message: Message, answers: Sequence[Answer]
) -> Message:
    """One moves, and several are a sheet."""
    if len(answers) != 1:
        return await with_sheet(workers, say, message, answers)
    ((puzzle, answer),) = answers
    picture = await workers.urgent().run(Lane.STEADY, puzzle.answer_picture, answer)
    return _with_one(say, message._replace(picture=picture), puzzle, answer)


async def with_sheet(
    workers: Workers, say: Words, message: Message, answers: Sequence[Answer]
) -> Message:
    if not (answers := tuple(answers[: len(LETTERS)])):
        return message
    picture = await workers.urgent().run(Lane.STEADY, still, answers_sheet, answers)
    # As text, a message has room for only one.
    figures = ((LETTERS[at], *answer) for at, answer in enumerate(answers) if answer[0].is_drawn)
    art = next((partial(_art, *figure) for figure in figures), None)
    return message._replace(picture=picture, alt=say("alt.answers"), art=art)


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


def _with_one(say: Words, message: Message, puzzle: Puzzle, answer: str) -> Message:
    art = partial(puzzle.answer_art, answer)
    return message._replace(alt=say(f"alt.{puzzle.name}-solution"), art=art)


def _art(letter: str, puzzle: Puzzle, answer: str) -> list[str]:
    return [letter, *puzzle.answer_art(answer)]
