"""`/stats` and `/leaderboard`."""

import math

from discord import app_commands

from bot.chat.announcements import duels_button
from bot.chat.call import Call, handles
from bot.chat.controls import Control, button, pager
from bot.chat.message import Message, heading, lines, name_of, small
from bot.chat.slash import choices, slash
from bot.drawing.files import still
from bot.drawing.progress import RECENT, Band, progress_scene
from bot.game import duels, members, ratings, standings, streaks, weeks
from bot.game.standings import Period, Standing
from bot.i18n.words import Words
from bot.puzzles.registry import MIXED, PRESETS
from bot.workers.pool import Lane

_PAGE = 10


@slash("stats", anywhere=True)
async def stats(call: Call) -> None:
    await call.reply(_stats)


@slash("leaderboard")
@app_commands.choices(period=choices("period", Period))
async def leaderboard(call: Call, period: str = "week", private: bool = False) -> None:
    await call.reply(_table, Period(period), 0, 0, private=private)


@handles(Control.STANDINGS)
async def _turn(call: Call, owner: str, period: str, page: str, _: str, back: str = "0") -> None:
    await call.update(_table, Period(period), int(page), int(back), allowed=call.owns(owner))


async def _stats(call: Call) -> Message:
    say, database = call.say, call.database
    history = await ratings.history(database, call.user_id, call.now)
    has_declined = await duels.has_declined(database, call.user_id)
    undoing = [duels_button(say, decline=False)] if has_declined else []
    if not history:
        practise = button(say("button.practise"), Control.PRACTISE.id(MIXED))
        return Message(say("stats.none"), [[practise, *undoing]])
    text, bands = [heading(say("stats.title"))], []
    for kind, past in ((kind, history[kind]) for kind in PRESETS if kind in history):
        solved, rating = sum(bool(step.won) for step in past), f"{past[-1].rating:.0f}"
        text.append(
            say(
                "stats.kind",
                kind=say(f"kind.{kind}"),
                rating=rating,
                solved=solved,
                played=len(past),
            )
        )
        recent = tuple((step.won, round(step.rating)) for step in past[-RECENT:])
        bands.append(Band(PRESETS[kind].emblem(), recent))
    server = await call.server()
    if server.id and (total := await members.points_of(database, server.id, call.user_id)):
        record = await streaks.record(database, server.id, call.user_id, call.now)
        text.append(say("stats.server", points=total, streak=record.running))
        text.append(say("stats.record", best=record.best, count=record.missed))
        for period in Period.WEEK, Period.ALL:
            table = await standings.leaderboard(
                database, server, period, call.player, range(0), call.now
            )
            if table.mine:
                text.append(
                    say(
                        "stats.place",
                        period=say(f"period.{period}"),
                        place=table.mine.place,
                        count=table.players,
                    )
                )
    picture = await call.workers.run(Lane.STEADY, still, progress_scene, tuple(bands))
    legend = small(say("stats.legend")) if call.may_attach else ""
    return Message(lines(*text, legend), [undoing], picture, say("alt.stats"))


async def _table(call: Call, period: Period, page: int, back: int) -> Message:
    server_id = call.server_id
    server, database = (await call.cached_server()).server, call.database
    say, rows = call.say, range(page * _PAGE, (page + 1) * _PAGE)
    table = await standings.leaderboard(database, server, period, call.player, rows, call.now, back)
    text = [_line(say, standing) for standing in table.standings] or [say("leaderboard.empty")]
    if table.mine and table.mine not in table.standings:
        text += ["⋯", _line(say, table.mine)]
    elif table.players and not table.mine:
        text.append(small(say("leaderboard.unplaced", name=name_of(call.player))))
    if streak := await database.shared(streaks.longest, server_id, None, call.now):
        text.append(small(say("reveal.streak", count=streak)))

    def leading_to(period: Period, page: int, label: str, back: int = 0) -> str:
        return Control.STANDINGS.id(call.user_id, period, page, label, back)

    pages, name = math.ceil(table.players / _PAGE), say(f"period.{period}")
    turning = pager(
        page,
        pages,
        leading_to(period, page - 1, "<", back),
        leading_to(period, page + 1, ">", back),
    )
    if period in {Period.LAST_WEEK, Period.LAST_MONTH} and (
        span := standings.span_of(server, period, call.now, back)
    ):
        name = (
            say("period.week-of", day=say.date(weeks.monday_of(server, span.start)))
            if period == Period.LAST_WEEK
            else say.date(weeks.day_of(server, span.start), "yMMMM")
        )
        turning.append(button(say("button.older"), leading_to(period, 0, "o", back + 1)))
    periods = [
        button(say(f"period.{p}"), leading_to(p, 0, "p"), disabled=p == period and not back)
        for p in Period
    ]
    return Message(lines(heading(say("leaderboard.title", period=name)), *text), [turning, periods])


def _line(say: Words, standing: Standing) -> str:
    place, player, points, solved = standing
    return say("leaderboard.line", place=place, name=name_of(player), points=points, solved=solved)
