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
    used = await rounds.channels(call.database, call.server_id, of_dailies=False)
    seen = [channel_id for channel_id in used if await call.access.sees(channel_id)]
    span = standings.span_of(server, period, call.now)
    rows = await results.rows(call.database, server.id, seen, span, call.now)
    if not rows:
        raise BadInput("nothing-to-export")
    kept = tuple(rows[: results.MAX_ROWS])
    data = await call.workers.run(Lane.BULK, results.as_csv, kept, server.zone or "UTC")
    text = call.say("export.cut" if len(kept) < len(rows) else "export.whole", count=len(kept))
    return Message(text, picture=Picture(data, "csv"), alt=text)
