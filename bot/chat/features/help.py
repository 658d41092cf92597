"""`/help`: every puzzle on one screen."""

import discord

from bot.chat.call import Call
from bot.chat.controls import Control, button
from bot.chat.message import COLOUR, Message, heading, lines, small
from bot.chat.slash import slash
from bot.drawing.files import still
from bot.puzzles.registry import LESSON_SCENE, PRESETS
from bot.workers.pool import Lane


@slash("help", anywhere=True)
async def help(call: Call) -> None:
    await call.reply(_help)


async def _help(call: Call) -> Message:
    say, server = call.say, (await call.cached_server()).server
    lessons = discord.Embed(colour=COLOUR)
    for kind in PRESETS:
        lessons.add_field(name=say(f"kind.{kind}"), value=say(f"help.{kind}"), inline=False)
    lessons.add_field(name=say("help.tricks-title"), value=say("help.tricks"), inline=False)
    game = heading(say("help.game")), say("help.commands"), say("help.points"), say("help.streaks")
    return Message(
        lines(*game, small(say("help.more"))),
        [
            [
                button(say("help.try", kind=say(f"kind.{kind}")), Control.PRACTISE.id(kind))
                for kind in PRESETS
            ]
        ],
        await call.workers.run(Lane.STEADY, still, LESSON_SCENE, server.seven),
        say("alt.crib"),
        lessons,
    )
