"""Whether a round's hints or answers may be shown. `play.secrets` guards the solving doors."""

from bot.game import modes
from bot.game.rounds import rounds
from bot.puzzles.registry import puzzle_of
from bot.store.database import Database
from bot.store.models import Round


async def secret_until(
    database: Database, server_id: int | None, round: Round, now: int
) -> int | None:
    """If they would give away another round that the server is playing, when that closes."""
    if not server_id:
        return None
    puzzle = puzzle_of(round.kind, round.puzzle)
    spoiled = (
        other.closes_at or now
        for other in await database.shared(rounds.open_in, server_id, now)
        if other.id != round.id
        and modes.of(other).is_protected
        and puzzle.gives_away(puzzle_of(other.kind, other.puzzle))
    )
    return max(spoiled, default=None)
