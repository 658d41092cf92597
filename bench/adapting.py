"""How an adaptive schedule follows simulated groups.

python -m bench.adapting [KIND]
"""

import sys
from functools import cache
from itertools import pairwise
from statistics import fmean, pstdev, quantiles

from bot.game.rounds.dealing import Seen, deal_near
from bot.game.schedules.adapting import Aims, GroupResult
from bot.puzzles.registry import preset_for
from solver import Difficulty
from tests.bot.game.schedules.groups import GROUPS, Group

RUNS, DAYS, SETTLED = 200, 84, 14


@cache
def dealt(preset: str, aim: float, seed: int) -> float:
    return deal_near(preset, aim, 100 * seed, 4, Seen()).score


def run(kind: str, group: Group) -> list[tuple[float, float, float]]:
    """Each day's aim, the score that was dealt, and the success to be expected from it."""
    days, results = [], list[GroupResult | None]()
    for day in range(DAYS):
        preset = preset_for(kind, day)
        # A puzzle is dealt while the round before it is still open.
        aim = Aims(filter(None, results[:-1]))[preset]
        score = dealt(preset, round(aim * 40) / 40, group.random.randrange(6))
        days.append((aim, score, group.success_at(score)))
        won = group.play(score)
        results.append(GroupResult(preset, score, len(won), sum(won.values())) if won else None)
    return days


def main(kind: str = "matchstick") -> None:
    print("| group | fixed at medium | day 14 | days 15 to 84 | wander | changes of level |")
    for name, (size, ability, gain) in GROUPS.items():
        runs = [run(kind, Group(size, ability, seed, gain)) for seed in range(RUNS)]
        fixed = Group(size, ability + gain * DAYS, 0).success_at(0.375)
        at_two_weeks = [days[SETTLED - 1][2] for days in runs]
        low, *_, high = quantiles(at_two_weeks, n=10)
        later = [days[SETTLED:] for days in runs]
        success = fmean(success for days in later for *_, success in days)
        wander = fmean(pstdev(aim - gain * at for at, (aim, *_) in enumerate(d)) for d in later)
        levels = ([Difficulty(score).level for _, score, _ in days] for days in later)
        changes = fmean(sum(a != b for a, b in pairwise(each)) for each in levels)
        print(
            f"| {name} | {fixed:.0%} | {fmean(at_two_weeks):.0%} ({low:.0%} to {high:.0%}) "
            f"| {success:.0%} | {wander:.3f} | {changes:.1f} |"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
