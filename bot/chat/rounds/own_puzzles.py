"""What `/challenge` and `/schedule queue` share: somebody's own puzzle, of any kind."""

from bot.chat.calls.call import Call
from bot.chat.ui.message import Message, heading, lines, small
from bot.game.rounds.dealing import Dealt
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.registry import puzzle_of

_OFFERED = 3  # answers under the least change


async def as_here(call: Call, puzzle: Puzzle) -> Puzzle:
    return puzzle.with_usual_seven((await call.server()).seven)


def as_read(call: Call, dealt: Dealt) -> str:
    return small(puzzle_of(dealt.kind, dealt.puzzle).question(call.say))


def refusal(call: Call, reply: Reply) -> Message:
    """Of one with no answer. The least change that would give it one comes with that answer."""
    say = call.say
    verdict, *rest = (
        line for line in reply.listing(say, Fields(), _OFFERED).lines if line[:1].strip()
    )
    return Message(lines(heading(verdict), *rest, small(*reply.footer(say)), say("pose.refused")))
