"""Playing in a terminal. Nothing is stored, so it has a rating but no streak."""

import asyncio
import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.game.runs import today
from bot.game.servers.calendars import Calendar
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.ledgers import History, MemoryLedger
from bot.play.runner import Runner
from bot.play.service import PlayService
from bot.play.values import Typed
from bot.play.view import puzzle_in
from bot.puzzles.protocol import Puzzle
from bot.store.models import Round
from bot.workers.pool import Workers
from solver import Level
from solver.results import Refusal


class _Quit(Exception):
    pass


@contextmanager
def _terminal(say: Words) -> Iterator[tuple[asyncio.Runner, Workers]]:
    """The loop runs only for each step, so that Ctrl-C is heard at the prompt."""
    workers = Workers()
    print(say("terminal.welcome"))
    with asyncio.Runner() as loop, suppress(_Quit):
        try:
            yield loop, workers
        finally:
            loop.run(workers.close())


def practise(say: Words, kind: str, level: Level | None, seven: int, seed: int | None) -> None:
    with _terminal(say) as (loop, workers):
        play = PlayService(workers, MemoryLedger(History()))
        for next_seed in itertools.repeat(None) if seed is None else itertools.count(seed):
            _round(say, loop, play, loop.run(play.practise(kind, level, seven, next_seed)))


def play_today(say: Words, number: int, zone_name: str) -> None:
    ledger = MemoryLedger(History())
    with _terminal(say) as (loop, workers):
        dealt = loop.run(today.puzzles(None, workers, number))
        runner = Runner(workers, ledger, today.new(number, dealt, Calendar(zone_name), ledger.now))
        for at in range(len(dealt)):
            print(f"\n{run_text.status(say, runner.run, at)}", end="")
            loop.run(runner.see(at, ledger.sent_ms))
            _round(say, loop, runner.play(at), runner.run.round(at))
            loop.run(runner.skip(at))  # if it was passed over
        print(f"\n{run_text.to_paste(say, runner.run, None, None)}")


def _round(say: Words, loop: asyncio.Runner, play: PlayService, round: Round) -> None:
    puzzle, taken = puzzle_in(round), 0
    print("", *puzzle.art(), f"{puzzle.task(say)} · {say(f'level.{round.level}')}", sep="\n")
    while (typed := _ask()) not in {"next", "n", "次へ"}:
        if typed in {"give up", "giveup", "g", "あきらめる"}:
            answers, more = loop.run(play.give_up(round))
            for answer in answers:
                print(puzzle.answer_text(say, answer), *puzzle.answer_art(answer), sep="\n")
            if more:
                print(say("reveal.more", count=more))
            if (reward := loop.run(play.reward(loop.run(play.view(round))))).rating:
                print(reward.text(say))
            return
        if typed in {"help", "?"}:
            print(say("terminal.welcome"))
        elif typed in {"hint", "h", "ヒント"}:
            hints = loop.run(play.hint(round, seen=taken))
            taken = hints.taken
            print(*(puzzle.hint_text(say, hint) for hint in hints.given[-1:]))
        elif loop.run(_answer(say, play, round, _with_further_steps(puzzle, typed))):
            return


def _with_further_steps(puzzle: Puzzle, typed: str) -> str:
    """An empty line ends the working where it stands."""
    with suppress(Refusal, EOFError):
        while puzzle.awaits_more(typed) and (line := input("… ").strip()):
            typed += f"\n{line}"
    return typed


async def _answer(say: Words, play: PlayService, round: Round, typed: str) -> bool:
    """Give the verdict, and say whether that ends the round."""
    try:
        result = await play.answer(round, Typed(typed))
    except Refusal as error:
        print(say.refusal(error))
        return False
    puzzle, verdict = puzzle_in(round), result.verdict
    print(*puzzle.answer_art(verdict.answer), result.text(say), sep="\n")
    if not result.verdict.correct:
        return False
    if result.reward:
        print(result.reward.text(say))
    if result.view.has_stopwatch:
        return True
    print(
        say.sentences(
            result.left_to_find(say), say("terminal.more") if result.found < result.ideas else ""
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
