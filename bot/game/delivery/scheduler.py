"""The loop that opens rounds and sends posts: each one once, and on time."""

import asyncio
import logging
import math
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from itertools import groupby

from bot.clock import HOUR
from bot.game.challenges import invitations, pings
from bot.game.challenges.duels import DuelState
from bot.game.delivery import outbox
from bot.game.delivery.courier import Courier, Lost, NotYet, Postponed
from bot.game.delivery.heartbeat import BEAT_SECONDS, Heartbeat
from bot.game.delivery.outbox import ClaimedPost, PostOutcome
from bot.game.delivery.repairs import Repairs
from bot.game.rounds import carryover, posts, spoilers
from bot.game.runs import today
from bot.game.schedules import opening, reminders, week_ends
from bot.game.schedules.dealer import Dealer
from bot.game.servers import calendars, servers
from bot.game.servers.servers import Shards
from bot.store.database import Database
from bot.store.models import PostState, Purpose
from bot.workers.pool import Workers

log = logging.getLogger(__name__)

Now = Callable[[], int]

_IDLE_SECONDS, _BUSY_SECONDS = 1, 0.2
_IN_FLIGHT = 60  # about a second of Discord's global limit
_SLOW_SECONDS = 3  # a post that takes longer stops counting, so it holds up no other
_MAX_CLAIMED = 1_000  # slow ones included: that many means that Discord itself is stuck
_MAX_BACK_OFF, _MAX_CLAIMS = 120, 720  # about a day of trying
_VITAL = {Purpose.PUZZLE, Purpose.REVEAL, Purpose.PODIUM, Purpose.RECAP}  # a fault pauses for these
_NO_MESSAGE = {Purpose.COUNT, Purpose.ROLES}
_STANDING_ALONE = {Purpose.HELLO, Purpose.PODIUM, Purpose.RECAP, Purpose.ROLES}
_SUMMING_UP = {Purpose.PODIUM, Purpose.RECAP}
_PENDING = {PostState.WAITING, PostState.TRIED}


class Scheduler:
    def __init__(
        self, database: Database, workers: Workers, courier: Courier, shards: Shards, clock: Now
    ) -> None:
        self._database, self._courier, self._shards, self._clock = database, courier, shards, clock
        self._workers, self._dealt_days = workers, set[int]()
        self._dealer = Dealer(database, workers, shards)
        self._heartbeat = Heartbeat(database, shards)
        self._repairs = Repairs(database, courier, shards)
        self._claimed_at: dict[int, float] = {}  # post ids, with when they were claimed
        self._outcomes: list[PostOutcome] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._renewed_at, self._is_behind = 0, False
        self.ticked_at = 0

    async def run(self) -> None:
        """Three loops, so that a post and a claim's renewal wait for no deal and no probe."""
        with suppress(Exception):  # a reveal's streak must know of the outage that just ended
            await self._beat()
        await asyncio.gather(
            _repeat(self.maintain, idle=BEAT_SECONDS),
            _repeat(self.deal, idle=_IDLE_SECONDS),
            _repeat(self.tick, idle=_IDLE_SECONDS, busy=_BUSY_SECONDS),
        )

    async def deal(self) -> bool:
        # While posts are queueing, tomorrow's puzzles, reminders and recaps can wait.
        has_dealt = await self._dealer.deal_ahead(self._clock(), only_soon=self._is_behind)
        if self._is_behind:
            return has_dealt
        has_planned = await reminders.plan_todays(self._database, self._clock())
        has_ended = await week_ends.plan(self._database, self._shards, self._clock())
        for state in await invitations.claim_over(self._database, self._shards, self._clock()):
            self._start(self._close_invitation(state))
        return has_dealt or has_planned or has_ended

    async def maintain(self) -> None:
        if discord_time := await self._beat():
            await self._repairs.resume_mended(self._clock())
            # Erasing cannot be undone, so both clocks must agree that it is time.
            now = min(self._clock(), discord_time)
            await servers.purge(self._database, self._shards, now)
            await carryover.sweep(self._database, now)
            await today.sweep(self._database, now)
            await pings.sweep(self._database, now)

    async def tick(self) -> bool:
        """Do what is due now, without waiting for Discord, and say whether anything was."""
        await self._record()
        now = self._clock()
        self._heartbeat.saw(now)
        if self._claimed_at and abs(now - self._renewed_at) >= outbox.CLAIM_SECONDS / 3:
            await outbox.renew(self._database, list(self._claimed_at), now)
            self._renewed_at = now
        opened = await opening.open_due(self._database, self._shards, now)
        room = _IN_FLIGHT - sum(
            time.monotonic() - at < _SLOW_SECONDS for at in self._claimed_at.values()
        )
        room = min(room, _MAX_CLAIMED - len(self._claimed_at))
        due = await outbox.claim(
            self._database, self._shards, self._clock(), room, list(self._claimed_at)
        )
        self._claimed_at |= {claimed.post.id: time.monotonic() for claimed in due}
        due.sort(
            key=lambda p: (
                p.post.user_id or p.post.channel_id,
                p.post.purpose in _SUMMING_UP,
                p.round.id,
                list(Purpose).index(Purpose(p.post.purpose)),
            )
        )
        for _, in_order in groupby(due, lambda p: p.post.user_id or p.post.channel_id):
            self._start(self._deliver_in_order(list(in_order)))
        self.ticked_at, self._is_behind = now, len(self._claimed_at) >= _IN_FLIGHT
        return bool(opened or self._claimed_at)

    async def settle(self) -> None:
        """Deal and tick until nothing is due or on its way."""
        while await self.deal() or await self.tick() or self._tasks:
            await asyncio.gather(*self._tasks)

    async def stop(self, grace: float) -> None:
        """Let posts on their way land. Any that are cut off are found again at the next start."""
        try:
            for _ in "posts", "the warnings that they led to":
                if self._tasks:
                    await asyncio.wait(self._tasks, timeout=grace / 2)
                await self._record()
        finally:
            for task in self._tasks:
                task.cancel()

    async def _beat(self) -> int | None:
        discord_time = await self._courier.time()
        await self._heartbeat.beat(self._clock(), discord_time)
        return discord_time

    async def _close_invitation(self, state: DuelState) -> None:
        try:
            with suppress(Lost):  # it is deleted, or out of the bot's sight
                await self._courier.close_invitation(state)
            await invitations.closed(self._database, state.duel)
        except Exception as error:
            log.warning("Could not close the invitation to duel %s: %r", state.duel.id, error)

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _record(self) -> None:
        if outcomes := list(self._outcomes):
            paused = await outbox.record(self._database, outcomes, self._clock())
            del self._outcomes[: len(outcomes)]
            for outcome in outcomes:
                del self._claimed_at[outcome.claimed.post.id]
                if outcome.message_id and outcome.claimed.schedule:
                    self._repairs.posted(outcome.claimed.schedule)
            for schedule in paused:
                log.warning(
                    "Paused schedule %s of server %s: %s",
                    schedule.id,
                    schedule.server_id,
                    schedule.fault,
                )
                if schedule.fault == servers.REMOVED:
                    await servers.left(self._database, schedule.server_id, self._clock())
                if not self._repairs.is_known(schedule):
                    self._start(self._courier.warn(schedule))

    async def _deliver_in_order(self, due: list[ClaimedPost]) -> None:
        for claimed in due:
            post = claimed.post
            try:
                # No timeout here: cancelling discord.py inside a global rate limit jams it.
                outcome = await self._deliver(claimed)
            except NotYet as turn:
                retry_at = self._clock() + math.ceil(turn.seconds)
                outcome = PostOutcome(claimed, retry_at=retry_at, is_put_off=True)
            except Lost as lost:
                is_vital = post.purpose in _VITAL and not post.message_id
                outcome = PostOutcome(claimed, fault=lost.fault if is_vital else None)
            except Exception as error:
                log.warning("Try %s at post %s failed: %r", post.claims, post.id, error)
                asked = math.ceil(error.seconds) if isinstance(error, Postponed) else 0
                retry_at = self._clock() + max(min(2**post.claims, _MAX_BACK_OFF), asked)
                outcome = PostOutcome(
                    claimed, retry_at=retry_at if post.claims < _MAX_CLAIMS else None
                )
            self._outcomes.append(outcome)

    async def _deliver(self, claimed: ClaimedPost) -> PostOutcome:
        post, now = claimed.post, self._clock()
        if post.message_id:
            await self._courier.publish(claimed)
            return PostOutcome(claimed)
        may_be_out = post.claims > 1 and post.purpose not in _NO_MESSAGE
        if not (sent := (may_be_out and await self._courier.find(claimed)) or None):
            if post.id != claimed.puzzle.id and claimed.puzzle.state in _PENDING:
                # Everything else follows the puzzle.
                return PostOutcome(claimed, retry_at=now + min(post.claims, _MAX_BACK_OFF))
            if not await self._is_wanted(claimed, now):
                return PostOutcome(claimed)
            if at := await self._put_off_until(claimed, now):
                return PostOutcome(claimed, retry_at=at, is_put_off=True)
            sent = await self._courier.send(claimed)
        is_published = self._courier.will_publish(claimed)
        return PostOutcome(
            claimed,
            sent,
            retry_at=now if sent and post.purpose in _VITAL and is_published else None,
            is_public=self._courier.is_public(claimed),
            is_published=is_published,
        )

    async def _put_off_until(self, claimed: ClaimedPost, now: int) -> int | None:
        """A reveal waits for any round or day that it would spoil, and a summing up for reveals."""
        post, database = claimed.post, self._database
        if post.purpose == Purpose.REVEAL:
            for number in set(calendars.live(now)) - self._dealt_days:
                await today.puzzles(database, self._workers, number)
                self._dealt_days.add(number)
            until = await spoilers.hidden_until(database, claimed.round, now)
            return until and min(until, now + HOUR)  # since that round may close early
        if post.purpose in _SUMMING_UP:
            done = (o for o in self._outcomes if o.message_id or o.is_put_off or not o.retry_at)
            unrecorded = {outcome.claimed.post.id for outcome in done}
            if await posts.reveals_owed(database, post, now) - unrecorded:
                return now + _IDLE_SECONDS
        return None

    async def _is_wanted(self, claimed: ClaimedPost, now: int) -> bool:
        post, is_open = claimed.post, now < (claimed.round.closes_at or 0)
        if post.purpose == Purpose.PUZZLE:
            return is_open
        if post.purpose in _STANDING_ALONE:
            return True
        if claimed.puzzle.id != post.id and claimed.puzzle.state != PostState.SENT:
            return False
        if post.purpose == Purpose.REMINDER:
            return is_open and await reminders.is_wanted(
                self._database, claimed.round, post.user_id
            )
        return True


async def _repeat(step: Callable[[], Awaitable[bool | None]], idle: float, busy: float = 0) -> None:
    """`step` says whether it found work, and so which pause follows."""
    failures = 0
    while True:
        try:
            worked, failures = await step(), 0
        except Exception:
            worked, failures = False, failures + 1
            log.exception("The scheduler could not %s; it will try again", step.__name__)
        await asyncio.sleep(busy if worked else min(idle + failures, BEAT_SECONDS))
