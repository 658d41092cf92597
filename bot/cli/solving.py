"""`make10`, `matchstick` and `check`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from bot.cli.files import check_format, save_picture, stdin_lines
from bot.pictures.boards import puzzle_scene, solution_scene
from bot.pictures.hands import hand_scene, tree_scene
from bot.replies import make10 as hands
from bot.replies import matchstick as boards
from bot.replies.drawing import moving
from bot.replies.limits import Limits
from bot.replies.views import verdict_json
from bot.text import make10 as hand_text
from bot.text import matchstick as board_text
from bot.text import notation
from bot.text.words import Words
from solver import BadInput, sticks, ten
from solver.ten.checking import tree_of
from solver.ten.reading import read_target

_SHOWN = 40  # without --all


def make10(options: Namespace, say: Words) -> int:
    check_format(options.picture, ".png", ".svg")
    limits = Limits(options.seconds, options.limit, options.megabytes)

    def answer(typed: str) -> Iterable[str]:
        reply = hands.with_change(hands.solve(read_hand(typed, options), limits), limits)
        if options.picture:
            puzzle, ideas = reply.puzzle, reply.ideas
            scene = tree_scene(tree_of(puzzle, ideas[0])) if ideas else hand_scene(puzzle.numbers)
            save_picture(options.picture, scene, hand_text.question(say, puzzle))
        return [json.dumps(reply.json())] if options.json else _hand_lines(say, reply, options)

    return _each_puzzle(options, say, answer)


def matchstick(options: Namespace, say: Words) -> int:
    check_format(options.picture, ".png", ".svg", ".gif")
    limits = Limits(options.seconds, options.limit, options.megabytes)

    def answer(typed: str) -> Iterable[str]:
        reply = boards.with_change(boards.solve(read_board(typed, options), limits), limits)
        if options.picture:
            puzzle, solutions = reply.shown.puzzle, reply.shown.result.solutions
            moves = solutions[0].moves if solutions else ()
            scene = solution_scene(puzzle, moves) if moves else puzzle_scene(puzzle)
            alt = board_text.question(say, puzzle)
            save_picture(options.picture, scene, alt, partial(moving, puzzle, moves))
        return [json.dumps(reply.json())] if options.json else _board_lines(say, reply, options)

    return _each_puzzle(options, say, answer)


def check(options: Namespace, say: Words) -> int:
    typed = " ".join(options.puzzle)
    if options.kind == "make10":
        verdict = ten.check(read_hand(typed, options), options.answer)
    else:
        verdict = sticks.check(read_board(typed, options), options.answer)
    reply = verdict_json(say, options.kind, verdict)
    print(json.dumps(reply) if options.json else reply["message"])
    return 0 if verdict.correct else 1


def read_hand(typed: str, options: Namespace) -> ten.Puzzle:
    return ten.read(
        typed,
        target=None if options.target is None else read_target(options.target),
        keep_order=options.keep_order,
        allow=",".join(options.allow),
        countdown=options.countdown,
    )


def read_board(typed: str, options: Namespace) -> sticks.Puzzle:
    return sticks.read(
        typed,
        moves=options.moves,
        add=options.add,
        remove=options.remove,
        rules=sticks.Rules(options.rules),
        seven=options.seven,
    )


def _each_puzzle(options: Namespace, say: Words, answer: Callable[[str], Iterable[str]]) -> int:
    if options.puzzle != ["-"]:
        _print(answer(" ".join(options.puzzle)), end="")
        return 0
    if options.picture:
        raise BadInput("one-picture")
    status = 0
    for typed in stdin_lines():
        try:
            _print(answer(typed), end="" if options.json else "\n")
        except BadInput as error:
            status = 2
            print(f"{typed[:40]!r}: {say.refusal(error)}", file=sys.stderr)
            if options.json:
                print(json.dumps({"error": say.refusal(error)}), flush=True)
    return status


def _print(lines: Iterable[str], end: str) -> None:
    """One by one, since a long list would take more memory than its search did."""
    for line in lines:
        print(line)
    print(end=end, flush=True)


def _hand_lines(say: Words, reply: hands.Reply, options: Namespace) -> Iterator[str]:
    if options.hints and (ladder := reply.hints(say)):
        yield from [*ladder[: options.hints], *reply.footer(say)]
        return
    if not reply.solutions:
        yield from reply.without_solution(say)
    for solution in reply.solutions if options.all else reply.ideas[:_SHOWN]:
        yield hand_text.equation(solution, reply.puzzle.target)
        if options.steps or options.rpn or options.tree:
            tree = tree_of(reply.puzzle, solution)
            details = [notation.step(step) for step in tree.steps()] if options.steps else []
            if options.rpn:
                details.append(tree.rpn())
            if options.tree:
                details += notation.tree(tree)
            yield from (f"    {line}" for line in details)
    yield from reply.footer(say)
    if not reply.complete:
        yield say("terminal.limits")
    if len(reply.solutions) > len(reply.ideas[:_SHOWN]) and not options.all:
        yield say("terminal.all")


def _board_lines(say: Words, reply: boards.Reply, options: Namespace) -> Iterator[str]:
    yield from board_text.art(reply.puzzle)
    if options.hints and (ladder := reply.hints(say)):
        yield from [*ladder[: options.hints], *reply.footer(say)]
        return
    yield from reply.preface(say)
    answers = reply.shown.result.solutions
    for answer in answers if options.all else answers[:_SHOWN]:
        yield board_text.answer(say, answer)
        yield from (f"    {board_text.move(say, reply.puzzle, move)}" for move in answer.moves)
    yield from reply.footer(say)
    if not reply.result.complete:
        yield say("terminal.limits")
    if len(answers) > _SHOWN and not options.all:
        yield say("terminal.all")
