"""`/help`: what to try, and one puzzle's lesson at a time."""

import discord

from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import slash
from bot.chat.ui.buttons import sprint_button, today_button
from bot.chat.ui.controls import Control, button, menu
from bot.chat.ui.message import COLOUR, Message, heading, lines, small
from bot.drawing.files import still
from bot.puzzles.registry import LESSON_SCENE, PRESETS, SHOWCASE, preset_of
from bot.workers.pool import Lane
from solver import BadInput

_FIRST = preset_of(SHOWCASE)
_GENERAL = "scoring", "commands"


@slash("help", anywhere=True)
async def command(call: Call) -> None:
    await call.reply(_help, _FIRST)


@handles(Control.LESSON)
async def _picked(call: Call) -> None:
    await call.update(_help, call.chosen or _FIRST, allowed=True)


async def _help(call: Call, topic: str) -> Message:
    names = {kind: call.say(f"kind.{kind}") for kind in PRESETS} | {
        other: call.say(f"help.{other}-title") for other in _GENERAL
    }
    if topic not in names:
        raise BadInput("bad-code")
    say, picture = call.say, None
    text = say.sentences(
        say(f"help.{topic}"), say(f"in-discord.{topic}") if topic in PRESETS else ""
    )
    lesson = discord.Embed(colour=COLOUR, title=names[topic], description=text)
    if topic == _FIRST:
        lesson.add_field(name=say("help.tricks-title"), value=say("help.tricks"))
        lesson.set_footer(text=say("help.crib") if call.may_attach else None)
        seven = (await call.cached_server()).server.seven
        picture = await call.workers.run(Lane.STEADY, still, LESSON_SCENE, seven)
    trying = [today_button(say), sprint_button(say)]
    if topic in PRESETS:
        trying.append(button(say("help.try", kind=names[topic]), Control.PRACTISE.id(topic)))
    others = [(name, other) for other, name in names.items() if other != topic]
    return Message(
        lines(heading(say("help.game")), say("help.first"), small(say("help.more"))),
        [trying, [menu(say("help.others"), Control.LESSON.id(), others)]],
        picture,
        say("alt.crib"),
        lesson,
    )
