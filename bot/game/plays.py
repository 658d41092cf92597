"""What a player does in a round. The daily, practice and races all come through here."""

from typing import NamedTuple

from bot.game import jobs, turns
from bot.game.members import Player
from bot.game.turns import Progress, Turn
from bot.store.database import Database
from bot.store.models import Mode, Round
from bot.workers.pool import Lane, Workers
from solver import BadInput, Hint, Verdict


class Attempt(NamedTuple):
    """With no `progress`, the round was over and nothing was stored."""

    verdict: Verdict
    progress: Progress | None = None
    first: bool = False  # this answer solved the round
    repeat: bool = False  # its idea was already found


class Hints(NamedTuple):
    given: list[Hint]
    total: int
    charged: bool


async def answer(
    database: Database, workers: Workers, round: Round, player: Player, typed: str, now: int
) -> Attempt:
    judging = workers.urgent().run(Lane.QUICK, jobs.judge, round.kind, round.puzzle, typed)
    verdict, idea = await judging

    def step(held: Progress) -> Progress:
        if held.gave_up_at:
            return held
        if not held.solved_at:
            held = held._replace(tries=held.tries + 1, solved_at=now if idea else None)
        return held._replace(ideas=held.ideas | {idea}) if idea else held

    change = await turns.take(database, round, Turn(player, now, step, verdict.answer))
    if change is None or change.after.gave_up_at:
        return Attempt(verdict)
    return Attempt(verdict, change.after, change.solves, idea in change.before.ideas)


async def hint(
    database: Database, workers: Workers, round: Round, player: Player, seen: int, now: int
) -> Hints:
    """The rung after the first `seen`, so that a double click is charged once."""
    if round.mode == Mode.RACE:
        raise BadInput("no-race-hints")
    ladder = await workers.run(Lane.QUICK, jobs.hints, round.kind, round.puzzle)
    rungs = min(seen + 1, len(ladder))

    def step(held: Progress) -> Progress:
        return held if _is_finished(held) else held._replace(hints=max(held.hints, rungs))

    change = await turns.take(database, round, Turn(player, now, step))
    if change is None or _is_finished(change.after):
        return Hints(ladder[:rungs], len(ladder), charged=False)
    return Hints(ladder[: change.after.hints], len(ladder), charged=True)


async def give_up(database: Database, round: Round, player: Player, now: int) -> None:
    if round.mode != Mode.PRACTICE:
        raise BadInput("bad-code")

    def step(held: Progress) -> Progress:
        return held._replace(gave_up_at=held.gave_up_at or now)

    await turns.take(database, round, Turn(player, now, step))


def _is_finished(progress: Progress) -> bool:
    return bool(progress.solved_at or progress.gave_up_at)
