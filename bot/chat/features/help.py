"""`/help`: the game, and one puzzle's lesson at a time."""

import discord

from bot.chat.call import Call, handles
from bot.chat.controls import Control, button, menu
from bot.chat.message import COLOUR, Message, heading, lines, small
from bot.chat.slash import slash
from bot.drawing.files import still
from bot.puzzles.registry import LESSON_SCENE, PRESETS, SHOWCASE, preset_of
from bot.workers.pool import Lane
from solver import BadInput

_FIRST = preset_of(SHOWCASE)


@slash("help", anywhere=True)
async def help(call: Call) -> None:
    await call.reply(_help, _FIRST)


@handles(Control.LESSON)
async def _picked(call: Call) -> None:
    await call.update(_help, call.chosen or _FIRST, allowed=True)


async def _help(call: Call, kind: str) -> Message:
    if kind not in PRESETS:
        raise BadInput("bad-code")
    say, name, picture = call.say, call.say(f"kind.{kind}"), None
    lesson = discord.Embed(colour=COLOUR, title=name, description=say(f"help.{kind}"))
    if kind == _FIRST:
        lesson.add_field(name=say("help.tricks-title"), value=say("help.tricks"))
        lesson.set_footer(text=say("help.crib") if call.may_attach else None)
        seven = (await call.cached_server()).server.seven
        picture = await call.workers.run(Lane.STEADY, still, LESSON_SCENE, seven)
    game = heading(say("help.game")), say("help.commands"), say("help.points"), say("help.streaks")
    others = [(say(f"kind.{other}"), other) for other in PRESETS if other != kind]
    return Message(
        lines(*game, small(say("help.more"))),
        [
            [button(say("help.try", kind=name), Control.PRACTISE.id(kind), main=True)],
            [menu(say("help.others"), Control.LESSON.id(), others)],
        ],
        picture,
        say("alt.crib"),
        lesson,
    )
