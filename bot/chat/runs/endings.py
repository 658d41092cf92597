"""The message of a run that is over. Each mode's own file registers how it ends."""

from collections.abc import Awaitable, Callable

from bot.chat.calls.call import Call
from bot.chat.rounds import illustrations
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import Message
from bot.game.runs.run import Run
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.runner import Answered, Runner

# It is given what was just said, and the lines that answer the missed puzzles.
Ending = Callable[[Call, Run, str, list[str]], Awaitable[Message]]
# The result as text, and a button by which a reader can play too.
Sharing = Callable[[Call, Run], Awaitable[tuple[str, Item]]]

ENDINGS: dict[str, Ending] = {}  # by what a mode is `called`
SHARINGS: dict[str, Sharing] = {}


def ends(called: str) -> Callable[[Ending], Ending]:
    def register(ending: Ending) -> Ending:
        ENDINGS[called] = ending
        return ending

    return register


def shares(called: str) -> Callable[[Sharing], Sharing]:
    def register(sharing: Sharing) -> Sharing:
        SHARINGS[called] = sharing
        return sharing

    return register


async def ending(call: Call, runner: Runner, said: str) -> Message:
    say, missed, run = call.say, await runner.missed(), runner.run
    answers = [
        f"{letter}{each.puzzle.question(say)}\n⇒ **{run_text.answer_line(say, each)}**"
        for letter, each in zip(letters(missed), missed, strict=True)
    ]
    message = await ENDINGS[run.mode.called](call, run, said, _titled(say("run.missed"), answers))
    return await illustrated(call, message, missed)


async def illustrated(call: Call, message: Message, puzzles: list[Answered]) -> Message:
    return await illustrations.with_answers(call.workers, call.say, message, _simplest(puzzles))


def letters(puzzles: list[Answered]) -> list[str]:
    return illustrations.letters(_simplest(puzzles))


def _simplest(puzzles: list[Answered]) -> list[illustrations.Answer]:
    return [(each.puzzle, next(iter(each.shortlist.answers), None)) for each in puzzles]


def share_button(say: Words, run: Run, *, main: bool = False) -> Item:
    return button(say("button.share"), Control.RUN.id("share", run.ref), main=main)


def _titled(title: str, texts: list[str]) -> list[str]:
    return [f"\n**{title}**", *texts[:-1], f"{texts[-1]}\n"] if texts else []
