import time

import pytest

from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.limits import SHARED, Allowance
from bot.puzzles.make10.reply import solve
from bot.puzzles.reader import read_any
from bot.workers.pool import Lane
from solver import ten
from solver.budget import OutOfBudget


class Hasty:
    """Workers whose clock gains a millisecond at each look, so that every search is long."""

    def __init__(self, monkeypatch):
        self.now, self._monkeypatch = 0, monkeypatch

    async def run(self, lane, job, *arguments):
        with self._monkeypatch.context() as patch:
            patch.setattr(time, "monotonic", self._look)
            return job(*arguments)

    def _look(self):
        self.now += 0.001
        return self.now


def endless(limits):
    budget = limits.for_extras()
    with pytest.raises(OutOfBudget):
        while True:
            budget.spend(1)


async def test_searches_get_what_is_left_of_the_replys_time(monkeypatch):
    workers = Hasty(monkeypatch)
    allowance, spent = Allowance(workers), []
    for _ in range(3):
        await allowance.run(Lane.HEAVY, endless)
        spent.append(allowance.spent)
    assert spent == [1, SHARED.seconds, SHARED.seconds]


@pytest.mark.parametrize(
    "typed",
    [
        "hexagon make 9",
        "3x3 make 13",
        "111+1+1+1=88888",
        "9001 9002 9003 9004 9005 9006 = 952",
    ],
)
async def test_a_whole_reply_with_its_advice_keeps_to_one_allowance(monkeypatch, typed):
    puzzle = read_any(typed, Fields())
    await puzzle.solve_in(workers := Hasty(monkeypatch))
    assert workers.now < SHARED.seconds + 0.1
    reply = await puzzle.verdict_in(workers := Hasty(monkeypatch))
    if getattr(reply, "awaits_advice", False):
        await reply.advised_in(workers)
    assert workers.now < SHARED.seconds + 0.1


def test_a_whole_number_is_not_called_the_nearest_unless_fractions_were_ruled_out():
    reply = solve(ten.read("7 7 8 9"), SHARED)._replace(nearest=())
    assert [line.partition(":")[0] for line in reply.advice(Words())] == ["Nearest whole"] * 2
