"""Playing in a terminal. Nothing is stored, so it has a rating but no streak."""

import asyncio
import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.game.runs import today
from bot.game.servers.calendars import Calendar
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.endings import Ending
from bot.play.ledgers import History, MemoryLedger
from bot.play.runner import Runner
from bot.play.service import PlayService
from bot.play.values import Shortlist, Typed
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
            ending = _round(say, loop, play, loop.run(play.practise(kind, level, seven, next_seed)))
            _more_like(say, loop, play, ending, seven)


def play_today(say: Words, number: int, zone_name: str) -> None:
    ledger = MemoryLedger(History())
    with _terminal(say) as (loop, workers):
        dealt = loop.run(today.puzzles(None, workers, number))
        runner = Runner(workers, ledger, today.new(number, dealt, Calendar(zone_name), ledger.now))
        practice = PlayService(
            workers, MemoryLedger(History(codes=dict.fromkeys(d.puzzle for d in dealt)))
        )
        for at in range(len(dealt)):
            print(f"\n{run_text.status(say, runner.run, at)}", end="")
            loop.run(runner.see(at, ledger.sent_ms))
            ending = _round(say, loop, runner.play(at), runner.run.round(at))
            loop.run(runner.skip(at))  # if it was passed over
            if runner.is_over:
                print(f"\n{run_text.to_paste(say, runner.run, None, None)}")
            _more_like(say, loop, practice, ending, runner.run.seven)


def _more_like(
    say: Words, loop: asyncio.Runner, play: PlayService, ending: Ending | None, seven: int
) -> None:
    """A script has nobody to ask, and its next line is for the next puzzle."""
    while ending and (wanted := ending.likeness) and sys.stdin.isatty():
        print(say("terminal.like"))
        if _ask(may_be_empty=True) not in {"like", "l", "似た問題"}:
            return
        round, note = loop.run(play.practise_like(wanted, seven))
        if note:
            print(say(f"ending.{note}"))
        ending = _round(say, loop, play, round)


def _round(say: Words, loop: asyncio.Runner, play: PlayService, round: Round) -> Ending | None:
    """None if it was passed over."""
    puzzle, taken = puzzle_in(round), 0
    print("", *puzzle.art(), f"{puzzle.task(say)} · {say(f'level.{round.level}')}", sep="\n")
    while (typed := _ask()) not in {"next", "n", "次へ"}:
        if typed in {"give up", "giveup", "g", "あきらめる"}:
            _print_ending(say, ending := loop.run(play.give_up(round)), with_others=True)
            if (reward := loop.run(play.reward(loop.run(play.view(round))))).rating:
                print(reward.text(say))
            return ending
        if typed in {"help", "?"}:
            print(say("terminal.welcome"))
        elif typed in {"hint", "h", "ヒント"}:
            hints = loop.run(play.hint(round, seen=taken))
            taken = hints.taken
            print(*(puzzle.hint_text(say, hint) for hint in hints.given[-1:]))
        elif loop.run(_answer(say, play, round, _with_further_steps(puzzle, typed))):
            break
    if not (view := loop.run(play.view(round))).progress.solved_at:
        return None
    _print_ending(say, ending := loop.run(play.ending(view)), with_others=False)
    return ending


def _print_ending(say: Words, ending: Ending, *, with_others: bool) -> None:
    """An answer of their own was drawn with its verdict."""
    puzzle, lines = ending.puzzle, list[str]()
    if ending.answer and not ending.is_own:
        lines += [*puzzle.answer_art(ending.answer.answer), ending.answer_line(say)]
    lines += ending.lesson_lines(say)
    lines += (line for other in ending.drawn[1:] for line in puzzle.answer_art(other.answer))
    others, more = Shortlist.of(ending.others if with_others else ())
    for other in others:
        lines.append(say("ending.also", answer=puzzle.answer_text(say, other)))
        lines += puzzle.answer_art(other) if puzzle.is_drawn else []
    print(*lines, *[say("reveal.more", count=more)] * bool(more), sep="\n")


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
    art = puzzle.answer_art(verdict.answer) if verdict.correct or puzzle.is_drawn else []
    print(*art, result.text(say), sep="\n")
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


def _ask(*, may_be_empty: bool = False) -> str:
    while True:
        try:
            typed = input("> ").strip().lower()
        except EOFError:
            raise _Quit from None
        if typed in {"quit", "q", "exit", "終了"}:
            raise _Quit
        if typed or may_be_empty:
            return typed
