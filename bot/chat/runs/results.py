"""The message of a run that is over. Each mode's own file registers how it ends."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.chat.calls.call import Call
from bot.chat.rounds import endings
from bot.chat.ui.controls import Control, Item, button, menu
from bot.chat.ui.message import Message
from bot.game.runs.run import Run
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.endings import Ending
from bot.play.runner import Runner
from bot.play.view import puzzle_in


class Shared(NamedTuple):
    """A result as text, with what tells a stranger of the game and lets them play."""

    result: str
    title: str
    pitch: str
    play: Item
    legend: str = ""


# It is given the ending of the run's last puzzle, unless the run is endless; and the touch.
Writing = Callable[[Call, Runner, Message, str], Awaitable[Message]]
Sharing = Callable[[Call, Run], Awaitable[Shared]]

RESULTS: dict[str, Writing] = {}  # by what a mode is `called`
SHARINGS: dict[str, Sharing] = {}

_DRAWN = 6  # of a list of endings. The rest are a line each, so that it fits in a message.


def ends(called: str) -> Callable[[Writing], Writing]:
    def register(writing: Writing) -> Writing:
        RESULTS[called] = writing
        return writing

    return register


def shares(called: str) -> Callable[[Sharing], Sharing]:
    def register(sharing: Sharing) -> Sharing:
        SHARINGS[called] = sharing
        return sharing

    return register


async def result(call: Call, runner: Runner, said: str, touch: str) -> Message:
    await runner.settle()
    ended, last = runner.run.ended(call.sent_ms), Message()
    if ended and not runner.run.rules.is_endless:
        last = await ending(call, runner, ended[-1], said, touch)
    return await RESULTS[runner.run.mode.called](call, runner, last, touch)


async def ending(call: Call, runner: Runner, at: int, said: str = "", touch: str = "") -> Message:
    dealt, say = runner.run.legs[at].dealt, call.say
    title = f"{say(f'kind.{dealt.kind}')} · {say(f'level.{dealt.level}')}"
    return await endings.message(call, await runner.ending(at), title, said, touch)


def look_back(call: Call, run: Run) -> list[Item]:
    """A menu of its puzzles, with those that were missed first."""
    say, ended = call.say, run.ended(call.sent_ms)

    def label(at: int) -> str:
        dealt, progress = run.legs[at]
        name = f"{say(f'kind.{dealt.kind}')} · {puzzle_in(run.round(at)).bare(say)}"
        return f"{run_text.mark(progress)} {name}"

    in_order = dict.fromkeys([*run.missed(call.sent_ms), *ended]) if run.rules.is_endless else ended
    options = [(label(at), at) for at in in_order]
    if not (ended[1:] or (ended and run.rules.is_endless)):  # the message shows its only one
        return []
    return [menu(say("run.look-back"), Control.RUN.id("review", run.ref), options)]


def listed(say: Words, several: list[Ending]) -> tuple[list[str], list[endings.Answer]]:
    """A few lines for each, and the answers that their letters stand for."""
    texts, drawn = [], list[endings.Answer]()
    for each in several:
        question, answer = each.puzzle.question(say), each.answer_line(say, endings.bold)
        if each.answer and len(drawn) < _DRAWN:
            lesson = each.lesson_lines(say, endings.bold)
            texts.append(
                "\n".join([f"\n{endings.lettered(len(drawn), question)}", answer, *lesson])
            )
            drawn.append((each.puzzle, each.answer.answer))
        else:
            texts.append(f"\n{question}\n{answer}")
    return texts, drawn


def retry_button(run: Run, at: int, label: str, touch: str = "") -> Item:
    dealt = run.legs[at].dealt
    return button(label, Control.RETRY.id(dealt.kind, dealt.puzzle, touch))


def share_button(say: Words, run: Run, *, main: bool = False) -> Item:
    return button(say("button.share"), Control.RUN.id("share", run.ref), main=main)
