"""Practice in a terminal. The rating lasts for the sitting."""

import asyncio
import itertools
from contextlib import suppress

from bot.i18n.words import Words
from bot.play.ledgers import History, Sitting
from bot.play.service import PlayService, puzzle_in
from bot.play.values import Typed
from bot.puzzles.protocol import Puzzle
from bot.store.models import Round
from bot.workers.pool import Workers
from solver import Level
from solver.results import Refusal


class _Quit(Exception):
    pass


def practise(say: Words, kind: str, level: Level | None, seven: int, seed: int | None) -> None:
    """The loop runs only for each step, so that Ctrl-C is heard at the prompt."""
    workers = Workers()
    play = PlayService(workers, Sitting(History()))
    print(say("terminal.welcome"))
    with asyncio.Runner() as runner:
        try:
            for next_seed in itertools.repeat(None) if seed is None else itertools.count(seed):
                _round(say, runner, play, runner.run(play.practise(kind, level, seven, next_seed)))
        except _Quit:
            return
        finally:
            runner.run(workers.close())


def _round(say: Words, runner: asyncio.Runner, play: PlayService, round: Round) -> None:
    puzzle, hints = puzzle_in(round), 0
    print("", *puzzle.art(), f"{puzzle.task(say)} · {say(f'level.{round.level}')}", sep="\n")
    while (typed := _ask()) not in {"next", "n", "次へ"}:
        if typed in {"give up", "giveup", "g", "あきらめる"}:
            answers, more = runner.run(play.give_up(round))
            print(*map(puzzle.answer_text, answers), sep="\n")
            if more:
                print(say("reveal.more", count=more))
            print(say("play.rating", rating=f"{runner.run(play.rating(round.kind)):.0f}"))
            return
        if typed in {"help", "?"}:
            print(say("terminal.welcome"))
        elif typed in {"hint", "h", "ヒント"}:
            hints += 1
            print(puzzle.hint_text(say, runner.run(play.hint(round, hints)).given[-1]))
        elif runner.run(_answer(say, play, round, _with_further_steps(puzzle, typed))):
            return


def _with_further_steps(puzzle: Puzzle, typed: str) -> str:
    """An empty line ends the working where it stands."""
    with suppress(Refusal, EOFError):
        while puzzle.awaits_more(typed) and (line := input("… ").strip()):
            typed += f"\n{line}"
    return typed


async def _answer(say: Words, play: PlayService, round: Round, typed: str) -> bool:
    """Give the verdict, and say whether every idea is now found."""
    try:
        result = await play.answer(round, Typed(typed))
    except Refusal as error:
        print(say.refusal(error))
        return False
    print(puzzle_in(round).verdict_text(say, result.verdict))
    if not result.verdict.correct:
        return False
    if result.reward:
        print(say("play.rating", rating=f"{result.reward.rating:.0f}"))
    print(
        say.sentences(
            result.tally(say), say("terminal.more") if result.found < result.ideas else ""
        )
    )
    return result.found == result.ideas


def _ask() -> str:
    typed = ""
    while not typed:
        try:
            typed = input("> ").strip().lower()
        except EOFError:
            raise _Quit from None
    if typed in {"quit", "q", "exit", "終了"}:
        raise _Quit
    return typed
