"""`/challenge`: your own puzzle, for a channel or a friend. With no puzzle, see `duel`."""

import discord
from discord import app_commands

from bot.chat.calls import asking
from bot.chat.calls.call import Call, handles
from bot.chat.calls.posting import require_postable
from bot.chat.calls.slash import choices, slash
from bot.chat.challenges import duel
from bot.chat.rounds import own_puzzles
from bot.chat.runs import today
from bot.chat.ui.buttons import decline_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import Message, lines
from bot.game.challenges import challenges, pings
from bot.game.schedules.reading import read_duration
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.play.own_puzzles import vet
from bot.play.secrets import guard, guard_reply
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle, Reply
from bot.puzzles.reader import read_any, read_in
from bot.puzzles.registry import CLIMBING, KINDS, MIXED, preset_of, puzzle_of
from solver import BadInput, Level

_USUAL_MINUTES = 24 * 60


@slash("challenge", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", Level))
async def command(
    call: Call,
    puzzle: str | None = None,
    opponent: discord.User | None = None,
    kind: str | None = None,
    difficulty: str | None = None,
    open_for: str | None = None,
) -> None:
    minutes = read_duration(open_for) if open_for else None
    if opponent and (opponent.bot or opponent.id == call.user_id):
        raise BadInput("bad-opponent")
    if puzzle is None:
        rival = Player(opponent.id, opponent.display_name) if opponent else None
        level, minutes = difficulty or CLIMBING, minutes or _USUAL_MINUTES
        return await duel.propose(call, rival, kind or MIXED, level, minutes)
    if kind or difficulty:
        raise BadInput("puzzle-or-kind")
    if not call.is_with_the_bot:
        raise BadInput("own-puzzle-needs-bot")

    opponent_id = opponent.id if opponent else None

    async def work(call: Call) -> Message:
        try:
            own = await read_in(call.workers, read_any, puzzle, Fields(), None)
            return await _challenge(call, own, opponent_id, minutes)
        except BadInput as refusal:
            return asking.question(
                call, refusal, Control.CHALLENGE_AS, opponent_id or 0, minutes or 0
            )

    return await call.reply(work)


@handles(Control.CHALLENGE_AS)
async def _chose_reading(call: Call, reading: str, name: str, opponent: str, minutes: str) -> None:
    puzzle = asking.chosen(call, reading, name)
    await call.reply(_challenge, puzzle, int(opponent) or None, int(minutes) or None)


@handles(Control.CHALLENGE)
async def _offered(call: Call, kind: str, code: str) -> None:
    await call.reply(_challenge, puzzle_of(kind, code), None, None)


@handles(Control.DECLINE)
async def _chose(call: Call, choice: str) -> None:
    async def work(call: Call) -> Message:
        declines = choice == "decline"
        await (pings.decline if declines else pings.allow)(call.database, call.user_id)
        text = call.say("pose.declined" if declines else "pose.allowed")
        return Message(text, [[decline_button(call.say, decline=not declines)]])

    await call.reply(work)


def offer(call: Call, puzzle: Puzzle, reply: Reply) -> list[Item]:
    """For a solving command's reply, if only its asker has seen the answers."""
    if not (call.is_private and call.is_with_the_bot and reply.is_solved and reply.complete):
        return []
    return [
        button(call.say("button.challenge"), Control.CHALLENGE.id(preset_of(puzzle), reply.code))
    ]


async def _challenge(
    call: Call, puzzle: Puzzle, opponent_id: int | None, minutes: int | None
) -> Message:
    server_id, channel_id = call.server_id, call.interaction.channel_id or 0
    call.require_voice()
    await require_postable(call, channel_id, as_text=True)
    guard(secrets := await call.access.secrets(), puzzle := await own_puzzles.as_here(call, puzzle))
    reply, dealt = await vet(call.workers, puzzle)
    await guard_reply(call.workers, secrets, reply)  # as its hints and its reveal would show it
    if not dealt:
        return own_puzzles.refusal(call, reply)
    if await today.is_todays(call, puzzle, reply):
        raise BadInput("todays-puzzle")
    await members.meet(call.database, server_id, call.player)
    now = call.services.clock()
    where = challenges.Where(server_id, channel_id, call.interaction.locale.value)
    span = range(now, now + 60 * (minutes or _USUAL_MINUTES))
    await challenges.challenge(call.database, where, dealt, call.user_id, opponent_id, span)
    return Message(lines(call.say("pose.posted"), own_puzzles.as_read(call, dealt)))
