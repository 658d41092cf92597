"""Where one player's game is kept: in the database, or in memory."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Protocol

from bot.clock import Timer, milliseconds
from bot.game import unfinished
from bot.game.rounds import practice, rounds, spoilers, turns
from bot.game.rounds.dealing import Seen
from bot.game.rounds.progress import Change, Progress, Step
from bot.game.rounds.scoring import FIRST_RATING, rated, win_share
from bot.game.rounds.turns import Turn
from bot.game.runs import runs, sprints
from bot.game.runs.run import Run, RunStep
from bot.game.scores import ratings, streaks
from bot.game.scores.streaks import Streak
from bot.game.servers import calendars
from bot.game.servers.members import Player
from bot.store.database import Database
from bot.store.models import Round


class Ledger(Protocol):
    @property
    def now(self) -> int: ...

    @property
    def sent_ms(self) -> int:
        """When the player acted, which is earlier than now if the bot is busy."""

    async def past(self) -> tuple[int, Seen]:
        """How many practice rounds the player has had, and what the next must not be."""

    async def sprinted(self) -> tuple[str, ...]:
        """The codes that their next sprint must not repeat, oldest first."""

    async def keep(self, round: Round) -> None:
        """A practice round that has just opened."""

    async def take(self, round: Round, step: Step, answer: str = "") -> Change | None:
        """What the step changed, once that is safe. None if the round was over."""

    async def change(self, run: Run, step: RunStep) -> Run:
        """The run after the step, once that is safe."""

    async def progress(self, round: Round) -> Progress: ...

    async def last_answer(self, round: Round) -> str | None:
        """The text of their latest new way, where answers are kept."""

    async def is_secret(self, round: Round) -> bool:
        """Whether its hints or answers would give away a round that the server is playing."""

    async def rating(self, preset: str) -> float: ...

    async def streak(self, round: Round) -> Streak | None: ...


@dataclass(frozen=True)
class DatabaseLedger:
    database: Database
    player: Player
    server_id: int | None
    now: int
    sent_ms: int

    async def past(self) -> tuple[int, Seen]:
        count, codes = await practice.past(self.database, self.player.id)
        seen = Seen(codes)
        if self.server_id:  # giving up on a copy of an open round would spoil it
            for round in await self.database.shared(rounds.open_in, self.server_id, self.now):
                seen = seen.plus(round.kind, round.puzzle)
        live = await self.database.shared(spoilers.days_puzzles, calendars.live(self.now))
        held = await unfinished.of(self.database, self.player.id, self.now)
        coming = [dealt for _, dealt in live] + [leg.dealt for run in held.runs for leg in run.legs]
        for kind, code in *held.puzzles, *((dealt.kind, dealt.puzzle) for dealt in coming):
            seen = seen.plus(kind, code)
        return count, seen

    async def sprinted(self) -> tuple[str, ...]:
        return await sprints.sprinted(self.database, self.player.id)

    async def keep(self, round: Round) -> None:
        round.owner_id = self.player.id
        await practice.keep(self.database, round)

    async def take(self, round: Round, step: Step, answer: str = "") -> Change | None:
        return await turns.take(self.database, round, Turn(self.player, self.now, step, answer))

    async def change(self, run: Run, step: RunStep) -> Run:
        return await runs.change(self.database, run, step, self.now)

    async def progress(self, round: Round) -> Progress:
        return await turns.progress_of(self.database, round, self.player.id)

    async def last_answer(self, round: Round) -> str | None:
        return await turns.last_answer(self.database, round, self.player.id)

    async def is_secret(self, round: Round) -> bool:
        return bool(await spoilers.secret_until(self.database, self.server_id, round, self.now))

    async def rating(self, preset: str) -> float:
        return await ratings.rating(self.database, self.player.id, preset, self.now)

    async def streak(self, round: Round) -> Streak | None:
        if not round.schedule_id:
            return None
        return await streaks.streak(self.database, round.schedule_id, self.player.id, self.now)


@dataclass
class History:
    """The rounds that somebody without an account has had."""

    rounds: int = 0
    codes: dict[str, None] = field(default_factory=dict)  # oldest first
    run: Run | None = None  # the latest
    sprinted: tuple[str, ...] = ()  # the codes of the runs before that one

    def begin(self, run: Run) -> None:
        codes = (dealt.puzzle for dealt in self.run.seen) if self.run else ()
        self.run, self.sprinted = run, (*self.sprinted, *codes)[-sprints.REMEMBERED :]

    def add(self, round: Round) -> None:
        self.rounds = max(self.rounds, round.number)
        self.codes.pop(round.puzzle, None)
        self.codes[round.puzzle] = None
        if len(self.codes) > practice.REMEMBERED:
            del self.codes[next(iter(self.codes))]


class MemoryLedger:
    """One round at a time, with ratings that last as long as it does."""

    def __init__(self, history: History, timer: Timer = milliseconds) -> None:
        self._history, self._timer, self._progress = history, timer, Progress()
        self._ratings: dict[str, float] = defaultdict(lambda: FIRST_RATING)

    @property
    def now(self) -> int:
        return self.sent_ms // 1000

    @property
    def sent_ms(self) -> int:
        return self._timer()

    async def past(self) -> tuple[int, Seen]:
        return self._history.rounds, Seen(tuple(self._history.codes))

    async def sprinted(self) -> tuple[str, ...]:
        return self._history.sprinted

    async def keep(self, round: Round) -> None:
        self._history.add(round)
        self._progress = Progress()

    async def take(self, round: Round, step: Step, answer: str = "") -> Change | None:
        before, after = change = Change(self._progress, step(self._progress))
        if after.is_finished and not before.is_finished:
            won = win_share(change.solves, after.hints)
            self._ratings[round.kind] = rated(self._ratings[round.kind], round.score, won)
        self._progress = after
        return change

    async def change(self, run: Run, step: RunStep) -> Run:
        held = self._history.run
        if held and held.ref != run.ref:  # another has been begun since
            return step(run)
        self._history.run = step(held or run)
        return self._history.run

    async def progress(self, round: Round) -> Progress:
        return self._progress

    async def last_answer(self, round: Round) -> str | None:
        return (await self.progress(round)).answer

    async def is_secret(self, round: Round) -> bool:
        return False

    async def rating(self, preset: str) -> float:
        return self._ratings[preset]

    async def streak(self, round: Round) -> None:
        return None
