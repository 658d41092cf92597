"""`/export`: a server's results, for a spreadsheet."""

from discord import app_commands

from bot.chat.call import Call
from bot.chat.message import Message
from bot.chat.slash import choices, slash
from bot.drawing.files import Picture
from bot.game import export as results
from bot.game import rounds, standings
from bot.game.standings import Period
from bot.workers.pool import Lane
from solver import BadInput


@slash("export", admin=True)
@app_commands.choices(period=choices("period", standings.SPANS))
async def export(call: Call, period: str = "all") -> None:
    await call.reply(_file, Period(period))


async def _file(call: Call, period: Period) -> Message:
    if not call.may_attach:
        raise BadInput("cannot-attach")
    server = await call.server()
    seen = await call.access.channels(of_dailies=False)
    span = standings.span_of(server, period, call.now)
    rows = await results.rows(call.database, server.id, seen, span, call.now)
    if not rows:
        raise BadInput("nothing-to-export")
    running = await rounds.open_in(call.database, server.id, call.now)
    data, count = await call.workers.run(
        Lane.BULK,
        results.as_csv,
        tuple(rows[: results.MAX_ROWS]),
        server.zone or "UTC",
        tuple((round.kind, round.puzzle) for round in running),
    )
    text = call.say("export.cut" if count < len(rows) else "export.whole", count=count)
    return Message(text, picture=Picture(data, "csv"), alt=text)
