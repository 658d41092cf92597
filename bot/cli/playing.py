"""`play`: practice in a terminal. The rating lasts for the sitting."""

from argparse import Namespace
from collections import defaultdict
from random import Random

from bot.game.scoring import FIRST_RATING, level_for, mark, rated
from bot.replies.views import VIEWS
from bot.text.words import Words
from solver import BadInput, Level
from solver.kinds import KINDS


class Quit(Exception):
    pass


def play(options: Namespace, say: Words) -> int:
    random = Random(options.seed)
    ratings: dict[str, float] = defaultdict(lambda: FIRST_RATING)
    seen: set[str] = set()
    print(say("terminal.welcome"))
    try:
        while True:
            name = options.kind or random.choice(list(KINDS))
            level = Level(options.difficulty or level_for(ratings[name]))
            if not (code := next(KINDS[name].deal(level, random, options.seven, seen), None)):
                raise BadInput("pool-used-up", count=len(seen))
            seen.add(code)
            print("", *VIEWS[name].art(code), sep="\n")
            print(f"{VIEWS[name].rule(say, code)} · {say(f'level.{level}')}")
            won, difficulty = _round(say, name, code), KINDS[name].grade(code)
            if won is not None and difficulty:
                ratings[name] = rated(ratings[name], difficulty.score, won)
                print(say("play.rating", rating=str(round(ratings[name]))))
    except Quit:
        return 0


def _round(say: Words, name: str, code: str) -> float | None:
    """The mark won, or None for a puzzle that was skipped."""
    kind, view = KINDS[name], VIEWS[name]
    ideas, ladder = kind.ideas(code), kind.hints(code)
    found: set[str] = set()
    hints, won = 0, None
    while not found.issuperset(ideas):
        typed = _ask()
        if typed in {"next", "n", "次へ"}:
            break
        if typed in {"give up", "giveup", "g", "あきらめる"}:
            print(*(view.answer(code, idea) for idea in ideas), sep="\n")
            return won or 0
        if typed in {"help", "?"}:
            print(say("terminal.welcome"))
            continue
        if typed in {"hint", "h", "ヒント"}:
            hints = min(hints + 1, len(ladder))
            print(view.hint(say, code, ladder[hints - 1]))
            continue
        try:
            verdict = kind.judge(code, typed)
        except BadInput as error:
            print(say.refusal(error))
            continue
        print(view.verdict(say, verdict))
        if verdict.correct:
            won = won or mark(True, hints)
            found.add(kind.idea_of(code, verdict.answer))
            count = len(found.intersection(ideas))
            tally = say("play.found", found=count, count=len(ideas))
            print(say.sentences(tally, say("terminal.more") if count < len(ideas) else ""))
    return won


def _ask() -> str:
    try:
        typed = input("> ").strip().lower()
    except EOFError:
        raise Quit from None
    if typed in {"quit", "q", "exit", "終了"}:
        raise Quit
    return typed or _ask()
