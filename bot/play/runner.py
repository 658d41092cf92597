"""What a player does in a run. Each leg is played through the play service, as a round is."""

import random

from bot.game.rounds.progress import Change, Progress, Step
from bot.game.runs import sprints
from bot.game.runs.run import REOPENING_MS, THINKING_MS, Leg, Run, RunStep
from bot.play.endings import Ending
from bot.play.ledgers import History, Ledger, MemoryLedger
from bot.play.service import PlayService
from bot.play.view import View
from bot.store.models import Round
from bot.workers.pool import Lane, Workers

AHEAD = 2  # legs that an endless run keeps ready, after the one that is being played
_DEALT_AT_ONCE = 4  # for one write
_NOTED_MS = 60_000  # a shorter silence is not worth a write


class Runner:
    """`run` follows each change that is made through it."""

    def __init__(self, workers: Workers, ledger: Ledger, run: Run) -> None:
        self.workers, self.ledger, self.run = workers, ledger, run

    @property
    def is_over(self) -> bool:
        return self.run.is_over(self.ledger.sent_ms)

    def is_on(self, at: int) -> bool:
        return self.run.is_on(at, self.ledger.sent_ms)

    def view(self, at: int) -> View:
        return View(self.run.round(at), self.ledger.now, self.run.legs[at].progress)

    def play(self, at: int) -> PlayService:
        return PlayService(self.workers, _OnLeg(self, at))

    async def see(self, at: int, at_ms: int) -> None:
        """The leg has reached the player, which starts its clock."""
        if not self.run.legs[at].progress.seen_ms:
            await self.change(lambda run: run.after(at, lambda held: held.seen(at_ms), at_ms))

    async def resume(self, *, is_reopened: bool = False) -> None:
        """The player is here, so that a break before this is taken off the clock."""
        sent_ms, patience_ms = self.ledger.sent_ms, REOPENING_MS if is_reopened else THINKING_MS
        if self.run.silent_ms(sent_ms) > _NOTED_MS:
            await self.change(lambda run: run.resumed(sent_ms, patience_ms))

    async def skip(self, at: int) -> None:
        now, sent_ms = self.ledger.now, self.ledger.sent_ms
        await self.take(at, lambda held: held.given_up(now, sent_ms))

    async def stock(self, ahead: int = AHEAD) -> None:
        """Deal an endless run its present leg, and so many more."""
        run, known = self.run, len(self.run.legs)
        if run.rules.is_endless and not self.is_over and known <= run.at + ahead:
            count, dealt = _DEALT_AT_ONCE if ahead else 1, tuple(leg.dealt for leg in run.legs)
            earlier = await self.ledger.sprinted()
            job = run.kind, run.seven, earlier, dealt, count, random.getrandbits(64)
            more = tuple(
                map(Leg, await self.workers.urgent().run(Lane.DEALING, sprints.deal, *job))
            )
            await self.change(
                lambda held: (
                    held._replace(legs=held.legs + more) if len(held.legs) == known else held
                )
            )

    async def ending(self, at: int) -> Ending:
        """Of one of the run's `ended` legs."""
        return await self.play(at).ending(self.view(at))

    async def settle(self) -> None:
        """Before the player is shown the end, which no time that an outage gives back may undo."""
        sent_ms = self.ledger.sent_ms
        if self.run.settled(sent_ms) != self.run:
            await self.change(lambda run: run.settled(sent_ms))

    async def set_shared(self, is_shared: bool) -> bool:
        """False if it already was so."""
        return (await self._before(lambda run: run._replace(shared=is_shared))).shared != is_shared

    async def take(self, at: int, step: Step) -> Change | None:
        """None if that leg was not being played, or had not been shown."""
        sent_ms = self.ledger.sent_ms

        def is_shown(run: Run) -> bool:
            """A server's post shows a day's first puzzle, with no clock."""
            return bool(run.running_since_ms) or (run.rules.has_streak and not at)

        before = await self._before(
            lambda run: run.after(at, step, sent_ms) if is_shown(run) else run
        )
        if not before.is_on(at, sent_ms) or not is_shown(before):
            return None
        return Change(before.legs[at].progress, self.run.legs[at].progress)

    async def change(self, step: RunStep) -> None:
        self.run = await self.ledger.change(self.run, step)

    async def _before(self, step: RunStep) -> Run:
        """Take the step, and return the run as it found it."""
        found = []

        def noting(run: Run) -> Run:
            found.append(run)
            return step(run)

        await self.change(noting)
        return found[0]


class _OnLeg(MemoryLedger):
    """The ledger of one leg, whose turns are kept in its run."""

    def __init__(self, runner: Runner, at: int) -> None:
        super().__init__(History(), lambda: runner.ledger.sent_ms)
        self._runner, self._at = runner, at

    async def take(self, round: Round, step: Step, answer: str = "") -> Change | None:
        return await self._runner.take(self._at, step)

    async def progress(self, round: Round) -> Progress:
        return self._runner.run.legs[self._at].progress

    async def is_secret(self, round: Round) -> bool:
        return await self._runner.ledger.is_secret(round)
