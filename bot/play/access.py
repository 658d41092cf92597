"""Who may see and answer what."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.game import modes, races, rounds
from bot.game.modes import Players, Series
from bot.play.server_cache import ServerCache
from bot.puzzles.protocol import Puzzle
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.store.models import Round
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

    async def round(self, round_id: int) -> Round:
        round = await self.database.shared(rounds.get, round_id)
        if round is None or round.server_id not in {None, self.server_id}:
            raise BadInput("round-gone")
        if round.owner_id not in {None, self.user_id}:
            raise BadInput("not-yours")
        if round.channel_id and not await self.sees(round.channel_id):
            raise BadInput("round-hidden")
        # Only a race's rounds are stored early. Any other opened by a clock that has stepped back.
        if modes.of(round).series is Series.RACE and round.opens_at > self.now:
            raise BadInput("round-not-open")
        return round

    async def round_to_play(self, round_id: int) -> Round:
        round = await self.round(round_id)
        is_duel = modes.of(round).players is Players.OPPONENT
        if is_duel and self.user_id not in {round.opponent_id, round.author_id}:
            raise BadInput("not-your-challenge")
        return round

    async def past_round(self, round_id: int) -> Round:
        """One to replay, which must not give away any that is open."""
        round = await self.round(round_id)
        if not rounds.is_over(round, self.now):
            raise BadInput("open-round")
        await self.refuse_spoiler(puzzle_of(round.kind, round.puzzle), of_challenges=False)
        return round

    async def meant(self, *, late: bool) -> list[Round]:
        """The rounds that a command could mean: this channel's, else the server's.

        With none open, a `late` answer is for the last that closed.
        """
        shared, server_id, now = self.database.shared, self.server_id, self.now
        if not server_id:
            return []
        if racing := await shared(races.current, server_id, self.here[0], now):
            return [racing]
        running = await shared(rounds.open_in, server_id, now)
        daily = [r for r in running if r.schedule_id and await self.sees(r.channel_id)]
        for channel_id in self.here:
            if local := [round for round in daily if round.channel_id == channel_id]:
                return local
        posed = (r for r in running if not modes.of(r).series and r.channel_id in self.here)
        if late and (challenges := [r for r in posed if r.opponent_id in {None, self.user_id}]):
            return challenges
        if daily or not late:
            return daily
        last = await shared(rounds.last_closed, server_id, self.here[0], now)
        return [last] if last and await self.sees(last.channel_id) else []

    async def sees(self, channel_id: int | None) -> bool:
        return channel_id in self.here or bool(channel_id and await self.sees_elsewhere(channel_id))

    async def refuse_spoiler(self, puzzle: Puzzle, *, of_challenges: bool = True) -> None:
        running = (await self.server_cache.at(self.server_id, self.now)).running
        spoiled = {
            modes.of(round).is_protected
            for other, round in running
            if not rounds.is_over(round, self.now) and puzzle.gives_away(other)
        }
        if any(spoiled):
            raise BadInput("open-round")
        if spoiled and of_challenges:
            raise BadInput("open-challenge")
