"""`/stats`: a player's card."""

import discord

from bot.chat.calls.call import Call
from bot.chat.calls.slash import slash
from bot.chat.challenges import duel_card
from bot.chat.records import attendance
from bot.chat.ui.buttons import (
    decline_button,
    missing_button,
    own_day_button,
    sprint_button,
    today_button,
)
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import COLOUR, Message, inert, lines
from bot.drawing.files import still
from bot.drawing.profile import Bar, profile_scene
from bot.game.challenges import duels, pings
from bot.game.records import stats
from bot.game.records.stats import Stats
from bot.game.schedules import admin
from bot.game.scores import leaderboard, streaks
from bot.game.scores.leaderboard import Period
from bot.game.scores.streaks import Streak
from bot.game.servers import members, zones
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play import misses
from bot.play.endings import theme_name
from bot.play.run_text import kind_name
from bot.puzzles.registry import MIXED, PRESETS
from bot.workers.pool import Lane
from solver import BadInput


@slash("stats", anywhere=True)
async def command(call: Call, member: discord.User | None = None) -> None:
    if member is None or member.id == call.user_id:
        return await call.reply(_card)
    if not call.is_admin:
        raise BadInput("own-stats-only")
    return await call.reply(attendance.of_member, Player(member.id, member.display_name))


async def _card(call: Call) -> Message:
    say, database = call.say, call.database
    calendar = await call.calendar()
    profile = await stats.of(database, call.user_id, calendar, call.now)
    practise = button(say("button.practise"), Control.PRACTISE.id(MIXED))
    rows = [[today_button(say), sprint_button(say), practise], [own_day_button(say)]]
    if await pings.has_declined(database, call.user_id):
        rows.append([decline_button(say, decline=False)])
    if call.is_with_the_bot and call.is_admin:
        rows.append([missing_button(say)])
    to_work_on, buttons = _misses(say, await misses.of(call.access, call.workers))
    rows.insert(1, buttons)
    lately = await duels.lately(database, call.user_id, call.sent_ms)
    dueled = [duel_card.line(say, state, call.user_id, call.sent_ms) for state in lately]
    if profile.is_empty and not buttons:
        return Message(lines(say("stats.none"), *dueled), rows)
    daily, here = await _in_this_server(call)
    sections = {
        "stats.streaks": [
            _streak(say, "stats.today", profile.streak),
            _streak(say, "stats.daily", daily),
            "" if calendar.is_guess else say("today.zone", zone=inert(zones.shown(calendar.zone))),
        ],
        "stats.bests": _bests(say, profile),
        "stats.strongest": [
            say(
                "stats.kind",
                kind=say(f"kind.{preset}"),
                rating=str(rating),
                solved=solved,
                played=played,
            )
            for preset, rating, solved, played in profile.strongest
        ],
        "stats.misses": to_work_on,
        "stats.duels": dueled,
        "stats.server": here,
    }
    embed = discord.Embed(title=say("stats.title"), colour=COLOUR)
    for name, texts in sections.items():
        if value := lines(*texts):
            embed.add_field(name=say(name), value=value)
    embed.set_footer(text=say("stats.legend") if call.may_attach else None)
    longest = max(profile.streak, daily)
    picture = await call.workers.run(
        Lane.STEADY,
        still,
        profile_scene,
        (longest.length, longest.freezes, max(profile.sprints.values(), default=0)),
        tuple((day.day, solves) for day, solves in profile.solves.items()),
        tuple(Bar(PRESETS[preset].emblem(), rating) for preset, rating, *_ in profile.strongest),
    )
    played = sum(map(bool, profile.solves.values()))
    return Message("", rows, picture, say("alt.stats", count=played), embed)


def _misses(say: Words, missed: misses.Misses) -> tuple[list[str], list[Item]]:
    if not (weakness := missed.weakness):
        return [], []
    latest, times = weakness
    buttons = [button(say("button.practise-theme"), Control.LIKE.id(*latest))]
    if left := missed.unmended:
        label = say("button.retry-missed", count=len(left))
        buttons.append(button(label, Control.RETRY.id(left[0].kind, left[0].puzzle)))
    return [say("stats.weakness", theme=theme_name(say, latest.theme), count=times)], buttons


def _streak(say: Words, key: str, streak: Streak) -> str:
    held = say("stats.freezes", count=streak.freezes) if streak.freezes else ""
    text = say(key, streak=streak.length, best=streak.best)
    return " · ".join(filter(None, [text, held])) if streak.best else ""


def _bests(say: Words, profile: Stats) -> list[str]:
    quickest = profile.quickest_ms and say("stats.quickest", time=say.duration(profile.quickest_ms))
    ranked = sorted(profile.sprints.items(), key=lambda best: -best[1])[: stats.STRONGEST]
    return [
        quickest or "",
        *(say("stats.sprint", kind=kind_name(say, kind), count=best) for kind, best in ranked),
    ]


async def _in_this_server(call: Call) -> tuple[Streak, list[str]]:
    say, database, server = call.say, call.database, await call.server()
    if not server.id or not (points := await members.points_of(database, server.id, call.user_id)):
        return Streak(), []
    own = await admin.of_server(database, server.id)
    if own and all(schedule.is_today for schedule in own):  # then Today's streak is the only one
        streak, text = Streak(), [say("today.points-of", count=points)]
    else:
        record = await streaks.record(database, server.id, call.user_id, call.now)
        streak = record.running._replace(best=record.best)
        text = [say("stats.record", points=points, count=record.missed)]
    for period in Period.WEEK, Period.ALL:
        page = await leaderboard.page(database, server, period, call.player, range(0), call.now)
        if page.mine:
            name = say(f"period.{period}")
            text.append(say("stats.place", period=name, place=page.mine.place, count=page.players))
    return streak, text
