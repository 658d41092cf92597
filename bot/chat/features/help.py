"""`/help`: both puzzles on one screen."""

from bot.chat.call import Call
from bot.chat.controls import Control, button
from bot.chat.message import Message, heading, lines, small
from bot.chat.slash import slash
from bot.pictures.crib import crib_scene
from bot.replies.drawing import still
from bot.workers.pool import Lane
from solver.kinds import KINDS


@slash("help", anywhere=True)
async def help(call: Call) -> None:
    await call.reply(_help(call))


async def _help(call: Call) -> Message:
    say, server = call.say, (await call.cached_server()).server
    lessons = (lines(heading(say(f"kind.{kind}")), say(f"help.{kind}")) for kind in KINDS)
    game = heading(say("help.game")), say("help.commands"), say("help.points"), say("help.streaks")
    return Message(
        lines(*lessons, *game, small(say("help.more"))),
        [
            [
                button(say("help.try", kind=say(f"kind.{kind}")), Control.PRACTISE.id(kind))
                for kind in KINDS
            ]
        ],
        await call.workers.run(Lane.STEADY, still, crib_scene, server.seven),
        say("alt.crib"),
    )
