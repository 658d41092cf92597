"""`/today`: the three puzzles that everyone gets."""

import discord

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.runs.endings import ends, illustrated, letters, share_button, shares
from bot.chat.runs.screen import screen
from bot.chat.ui.buttons import sprint_button, today_button, yesterday_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import COLOUR, Message, from_now, lines
from bot.game.runs import today
from bot.game.runs.run import Run
from bot.game.scores.leaderboard import Period
from bot.play import run_text
from bot.play.runner import Runner, answered
from bot.play.values import streak_news
from bot.puzzles.protocol import Puzzle, Reply
from solver import BadInput


@slash("today", anywhere=True)
async def command(call: Call) -> None:
    await call.reply(_play)


@handles(Control.TODAY)
async def _pressed(call: Call, past: str = "") -> None:
    await (call.reply(_answers, int(past)) if past else call.reply(_play))


async def _play(call: Call) -> Message:
    zone = call.services.day_zone
    number, home = today.number_at(call.now, zone), await call.home()
    fresh = today.new(
        number, await today.puzzles(call.database, call.workers, number), zone, call.now
    )
    run = await today.begin(call.database, fresh._replace(user_id=call.user_id, server_id=home.id))
    return await screen(call, Runner(call.workers, call.ledger, run))


@ends("today")
async def _ending(call: Call, run: Run, said: str, missed: list[str]) -> Message:
    """Its text is the result alone, so that Copy Text gets nothing else."""
    say, number = call.say, run.number or 0
    next_at = today.ends_at(number, call.services.day_zone)
    streak = await today.streak(call.database, call.user_id, number)
    text = lines(
        said,
        *(run_text.leg_line(say, run, at) for at in range(len(run.legs))),
        *missed,
        *streak_news(say, streak),
        say("today.next", when=from_now(next_at)) if next_at > call.now else say("today.newer"),
    )
    here = button(say("button.server-today"), Control.LEADERBOARD.id(0, Period.TODAY, 0, "t"))
    return Message(
        run_text.to_paste(say, run, streak, call.services.public_url),
        [
            [share_button(say, run, main=True), *([here] if call.is_with_the_bot else [])],
            [*yesterday_button(say, number), sprint_button(say)],
        ],
        embed=discord.Embed(title=run_text.name(say, run), description=text, colour=COLOUR),
    )


@shares("today")
async def _shared(call: Call, run: Run) -> tuple[str, Item]:
    streak = await today.streak(call.database, call.user_id, run.number or 0)
    return run_text.to_paste(call.say, run, streak, None), today_button(call.say, "button.play")


async def _answers(call: Call, number: int) -> Message:
    if not 0 < number < today.number_at(call.now, call.services.day_zone):
        raise BadInput("bad-code")
    begun = await today.run_of(call.database, call.user_id, number)
    if begun and not begun.is_over(call.sent_ms):
        raise BadInput("day-unfinished")
    say, dealt = call.say, await today.puzzles(call.database, call.workers, number)
    puzzles = [await answered(call.workers, call.ledger, each) for each in dealt]
    embed = discord.Embed(title=say("today.answers", number=str(number)), colour=COLOUR)
    for letter, each in zip(letters(puzzles), puzzles, strict=True):
        name = f"{letter}{say(f'kind.{each.dealt.kind}')} · {each.puzzle.title(say)}"
        embed.add_field(
            name=name, value=f"{each.puzzle.task(say)}\n**{run_text.answer_line(say, each)}**"
        )
    return await illustrated(call, Message(embed=embed), puzzles)


async def is_todays(call: Call, puzzle: Puzzle, reply: Reply) -> bool:
    """Whether the reply to it answers one of Today's."""
    services = call.services
    for secret in await services.server_cache.todays(call.workers, services.day_zone, call.now):
        if puzzle.gives_away(secret) or await secret.is_answered_in(call.workers, reply):
            return True
    return False
