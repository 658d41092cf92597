"""The searches that make the reply to a board."""

from contextlib import suppress
from dataclasses import replace

from bot.errors import Busy
from bot.puzzles.limits import Allowance, Limits
from bot.puzzles.matchstick.reply import Drawn, Reply
from bot.workers.pool import Lane, Workers
from solver import Budget, sticks
from solver.sticks.meaning import differences, plainest_reading, under_other_seven

_CHANGE_LIMIT = 100


def solve(puzzle: sticks.Puzzle, limits: Limits) -> Reply:
    result = sticks.solve(puzzle, budget=limits.for_search(), limit=limits.solutions)
    return _with_extras(puzzle, result, limits.for_extras(), limits.solutions)


def with_change(reply: Reply, limits: Limits) -> Reply:
    """For JSON, whose `change` never alters the action."""
    if not reply.impossible:
        return reply
    change = sticks.smallest_change(reply.puzzle, budget=limits.for_extras(), limit=_CHANGE_LIMIT)
    return replace(reply, change=change)


def as_meant(reply: Reply, unstated: frozenset[str], limits: Limits) -> Reply:
    """With no answer as it was put: the reply to its plainest reading, or an offer of that."""
    if not reply.impossible:
        return reply
    unstated, budget = frozenset() if reply.puzzle.goal else unstated, limits.for_extras()
    if not (other := plainest_reading(reply.puzzle, unstated, budget, limits.solutions)):
        return reply
    if differences(reply.puzzle, other.puzzle) <= unstated:
        meant = _with_extras(other.puzzle, other.result, budget, limits.solutions)
        return replace(meant, as_put=reply)
    tried = sticks.Rules.OPEN if "rules" in unstated else reply.puzzle.rules
    return replace(reply, offer=other, tried=tried, answers=_drawn(other))


def is_light(puzzle: sticks.Puzzle) -> bool:
    classic = {sticks.Genre.DIGITS: 3, sticks.Genre.ROMAN: 2, sticks.Genre.NUMBER: 4}[puzzle.genre]
    sticks_at_most = classic if puzzle.rules == sticks.Rules.CLASSIC else 1
    return len(puzzle.equation) <= 11 and puzzle.count <= sticks_at_most


async def solve_in(
    workers: Workers, puzzle: sticks.Puzzle, unstated: frozenset[str], *, with_json: bool
) -> Reply:
    light, allowance = is_light(puzzle), Allowance(workers)
    reply = await allowance.run(Lane.QUICK if light else Lane.HEAVY, solve, puzzle)
    if reply.impossible:
        lane = Lane.STEADY if light else Lane.HEAVY
        with suppress(Busy):
            if with_json:
                reply = await allowance.run(lane, with_change, reply)
            reply = await allowance.run(lane, as_meant, reply, unstated)
    return reply


def _with_extras(
    puzzle: sticks.Puzzle, result: sticks.Result, budget: Budget, limit: int | None
) -> Reply:
    gradable = result.solutions and result.complete
    difficulty = sticks.grade(puzzle, budget=budget) if gradable else None
    reply = Reply(puzzle, result, difficulty, puzzle.rules, _drawn(sticks.Change(puzzle, result)))
    if puzzle.goal and result.solutions:
        freer = replace(puzzle, rules=sticks.Rules.OPEN)
        better = sticks.solve(freer, budget=budget)
        records = sticks.Change(freer, replace(better, solutions=better.solutions[::-1]))
        return replace(reply, answers=_drawn(records)) if better.complete else reply
    if gradable and (other := under_other_seven(puzzle)):
        known = {answer.equation for answer in result.solutions}
        found = sticks.solve(other, budget=budget, limit=limit).solutions
        added = (Drawn(other, answer) for answer in found if answer.equation not in known)
        return replace(reply, answers=(*reply.answers, *added))
    return reply


def _drawn(change: sticks.Change) -> tuple[Drawn, ...]:
    """Where every answer needs a trick, the plainest that a reader would meet first leads."""
    answers = list(change.result.solutions)
    if answers and answers[0].tricks and not change.puzzle.goal:
        plainest = sum(len(answer.tricks) == len(answers[0].tricks) for answer in answers)
        answers[:plainest] = sorted(answers[:plainest], key=lambda answer: min(answer.changes))
    return tuple(Drawn(change.puzzle, answer) for answer in answers)
