"""`/worksheet`: a sheet to print."""

from discord import app_commands

from bot.chat.calls.call import Call
from bot.chat.calls.slash import choices, slash
from bot.chat.ui.message import Message, lines, small
from bot.drawing.files import Picture
from bot.play.secrets import spoils_any
from bot.puzzles.fields import Fields
from bot.puzzles.registry import KINDS
from bot.puzzles.worksheets import DIFFICULTIES, MAX_COUNT, USUAL_COUNT, Worksheet, new_seed
from bot.workers.pool import Lane
from solver import BadInput, Level

_TRIES = 5


@slash("worksheet", anywhere=True)
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", DIFFICULTIES))
async def command(
    call: Call,
    kind: str,
    count: app_commands.Range[int, 1, MAX_COUNT] = USUAL_COUNT,
    difficulty: str = Level.MEDIUM.value,
    seed: int | None = None,
    target: int | None = None,
    operations: str | None = None,
    whole: bool = False,
) -> None:
    rules = Fields.of(target=target, operations=operations, whole=whole)
    await call.reply(_file, kind, difficulty, count, seed, rules)


async def _file(
    call: Call, kind: str, difficulty: str, count: int, seed: int | None, rules: Fields
) -> Message:
    if not call.may_attach:
        raise BadInput("cannot-attach")
    seeds = [new_seed() for _ in range(_TRIES)] if seed is None else [seed]
    seven = (await call.cached_server()).server.seven
    secrets = await call.access.secrets()
    for each in seeds:
        sheet = Worksheet(kind, difficulty, count, each, seven, tuple(rules.items()))
        dealt = await call.workers.run(Lane.HEAVY, sheet.deal)
        if not spoils_any(secrets, [puzzle for _, puzzle in dealt]):
            data = await call.workers.run(Lane.HEAVY, sheet.pdf, dealt, call.say.language)
            text = call.say("worksheet.here", count=count)
            again = small(call.say("worksheet.again", seed=str(sheet.seed)))
            return Message(lines(text, again), picture=Picture(data, "pdf"), alt=text)
    raise BadInput("sheet-spoils")
