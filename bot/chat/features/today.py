"""`/today`: the three puzzles that everyone gets."""

import discord

from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import COLOUR, Message
from bot.chat.runs.endings import illustrated, letters
from bot.chat.runs.legs import screen
from bot.chat.slash import slash
from bot.game.runs import today as days
from bot.play import run_text
from bot.play.runner import Runner, answered
from solver import BadInput


@slash("today", anywhere=True)
async def today(call: Call) -> None:
    await call.reply(_play)


@handles(Control.TODAY)
async def _pressed(call: Call, past: str = "") -> None:
    await (call.reply(_answers, int(past)) if past else call.reply(_play))


async def _play(call: Call) -> Message:
    zone = call.services.day_zone
    number, home = days.number_at(call.now, zone), await call.home()
    fresh = days.new(
        number, await days.puzzles(call.database, call.workers, number), zone, call.now
    )
    run = await days.begin(call.database, fresh._replace(user_id=call.user_id, server_id=home.id))
    return await screen(call, Runner(call.workers, call.ledger, run))


async def _answers(call: Call, number: int) -> Message:
    if not 0 < number < days.number_at(call.now, call.services.day_zone):
        raise BadInput("bad-code")
    begun = await days.run_of(call.database, call.user_id, number)
    if begun and not begun.is_over(call.sent_ms):
        raise BadInput("day-unfinished")
    say, dealt = call.say, await days.puzzles(call.database, call.workers, number)
    puzzles = [await answered(call.workers, call.ledger, each) for each in dealt]
    embed = discord.Embed(title=say("today.answers", number=str(number)), colour=COLOUR)
    for letter, each in zip(letters(puzzles), puzzles, strict=True):
        name = f"{letter}{say(f'kind.{each.dealt.kind}')} · {each.puzzle.title(say)}"
        embed.add_field(
            name=name, value=f"{each.puzzle.task(say)}\n**{run_text.answer_line(say, each)}**"
        )
    return await illustrated(call, Message(embed=embed), puzzles)
