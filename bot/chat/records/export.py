"""`/export`: a server's results, for a spreadsheet."""

from discord import app_commands

from bot.chat.calls.call import Call
from bot.chat.calls.slash import choices, slash
from bot.chat.ui.message import Message
from bot.drawing.files import Picture
from bot.game.records import export
from bot.game.rounds import rounds
from bot.game.scores import leaderboard
from bot.game.scores.leaderboard import Period
from bot.workers.pool import Lane
from solver import BadInput


@slash("export", admin=True)
@app_commands.choices(period=choices("period", leaderboard.SPANS))
async def command(call: Call, period: str = "all") -> None:
    await call.reply(_file, Period(period))


async def _file(call: Call, period: Period) -> Message:
    if not call.may_attach:
        raise BadInput("cannot-attach")
    server = await call.server()
    seen = await call.access.channels(of_dailies=False)
    span = leaderboard.span_of(server, period, call.now)
    rows = await export.rows(call.database, server.id, seen, span, call.now)
    if not rows:
        raise BadInput("nothing-to-export")
    running = await rounds.open_in(call.database, server.id, call.now)
    data, count = await call.workers.run(
        Lane.BULK,
        export.as_csv,
        tuple(rows[: export.MAX_ROWS]),
        server.zone or "UTC",
        tuple((round.kind, round.puzzle) for round in running),
    )
    text = call.say("export.cut" if count < len(rows) else "export.whole", count=count)
    return Message(text, picture=Picture(data, "csv"), alt=text)
