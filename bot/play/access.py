"""Who may see and answer what."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.game import modes
from bot.game.challenges import duels
from bot.game.modes import Players, Series
from bot.game.rounds import races, rounds
from bot.game.runs import runs
from bot.game.runs.run import Run
from bot.play.secrets import OPEN_CHALLENGE, Secret, guard, kept_from
from bot.play.server_cache import ServerCache
from bot.play.view import puzzle_in
from bot.store.database import Database
from bot.store.models import Duel, Round
from solver import BadInput


@dataclass(frozen=True)
class Access:
    """One person's, from where they are now."""

    database: Database
    server_cache: ServerCache
    user_id: int
    server_id: int | None
    here: Sequence[int | None]  # their channel, and then the one that it is a thread of
    sees_elsewhere: Callable[[int], Awaitable[bool]]
    now: int

    async def round(self, ref: str) -> Round:
        round = await self._found(ref)
        # Only a race's rounds are stored early. Any other opened by a clock that has stepped back.
        if modes.of(round).series is Series.RACE and round.opens_at > self.now:
            raise BadInput("round-not-open")
        return round

    async def own_round(self, ref: str) -> Round:
        round = await self.round(ref)
        if modes.of(round).players is not Players.OWNER:
            raise BadInput("round-gone")
        return round

    async def race(self, ref: str) -> Round:
        """One of its rounds, which may be yet to open."""
        try:
            round = await self._found(ref)
        except BadInput:
            raise BadInput("race-over") from None
        if modes.of(round).series is not Series.RACE:
            raise BadInput("race-over")
        return round

    async def round_to_play(self, ref: str) -> Round:
        round = await self.round(ref)
        is_direct_challenge = modes.of(round).players is Players.OPPONENT
        if is_direct_challenge and self.user_id not in {round.opponent_id, round.author_id}:
            raise BadInput("not-your-challenge")
        return round

    async def past_round(self, ref: str) -> Round:
        """One to replay, which must not give away any that is open."""
        round = await self.round(ref)
        if not rounds.is_over(round, self.now):
            raise BadInput("open-round")
        secrets = (secret for secret in await self.secrets() if secret.reason != OPEN_CHALLENGE)
        guard(secrets, puzzle_in(round))
        return round

    async def run(self, ref: str) -> Run:
        run = await runs.get(self.database, _id_in(ref))
        if run is None or run.ref != ref:
            raise BadInput("run-gone")
        if run.user_id != self.user_id:
            raise BadInput("not-yours")
        return run

    async def duel(self, ref: str) -> Duel:
        duel = await duels.get(self.database, _id_in(ref))
        if duel is None or duel.ref != ref:
            raise BadInput("run-gone")
        return duel

    async def meant(self, *, late: bool) -> list[Round]:
        """The rounds that `/daily` and `/answer` could mean, the newest first.

        That is this channel's race, else its dailies and the player's direct challenges, else
        its challenges, else any daily. With none open, a `late` answer is for the last that closed.
        """
        shared, server_id, now = self.database.shared, self.server_id, self.now
        if not server_id:
            return []
        if racing := await shared(races.current, server_id, self.here[0], now):
            return [racing]
        running = (await shared(rounds.open_in, server_id, now))[::-1]
        dailies = await self._dailies_among(running)
        challenges = list(filter(self._is_challenged_by, running))
        for channel_id in self.here:
            if local := [round for round in dailies if round.channel_id == channel_id]:
                return local + [round for round in challenges if round.opponent_id]
        if (found := challenges or dailies) or not late:
            return found
        last = await shared(rounds.last_closed, server_id, self.here[0], now)
        return [last] if last and await self.sees(last.channel_id) else []

    async def dailies(self) -> list[Round]:
        """Those that are open, and that they can see."""
        running = await self.database.shared(rounds.open_in, self.server_id or 0, self.now)
        return await self._dailies_among(running)

    async def channels(self, *, of_dailies: bool) -> list[int]:
        """Those that have had rounds, and that they can see."""
        used = await rounds.channels(self.database, self.server_id or 0, of_dailies=of_dailies)
        return [channel_id for channel_id in used if await self.sees(channel_id)]

    async def sees(self, channel_id: int | None) -> bool:
        return channel_id in self.here or bool(channel_id and await self.sees_elsewhere(channel_id))

    async def secrets(self) -> list[Secret]:
        place = self.user_id, self.server_id, self.now
        return await kept_from(self.database, self.server_cache, *place)

    async def _found(self, ref: str) -> Round:
        """The round that a control was made for, and not a later one that has its id."""
        round = await rounds.get(self.database, _id_in(ref))
        if round is None or round.ref != ref or round.server_id not in {None, self.server_id}:
            raise BadInput("round-gone")
        if round.owner_id not in {None, self.user_id}:
            raise BadInput("not-yours")
        if round.channel_id and not await self.sees(round.channel_id):
            raise BadInput("round-hidden")
        return round

    async def _dailies_among(self, running: Sequence[Round]) -> list[Round]:
        return [r for r in running if r.schedule_id and await self.sees(r.channel_id)]

    def _is_challenged_by(self, round: Round) -> bool:
        is_set_here = not modes.of(round).series and round.channel_id in self.here
        is_open_to_them = round.opponent_id in {None, self.user_id}
        return is_set_here and is_open_to_them and round.author_id != self.user_id


def _id_in(ref: str) -> int:
    return int(ref.partition(".")[0])
