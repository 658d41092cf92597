"""A schedule in words, and what is wrong with it."""

from collections.abc import Sequence

import discord

from bot.chat.api.permissions import REFUSED, ChannelPermissions, named
from bot.chat.calls.call import Call
from bot.chat.calls.posting import permissions_in
from bot.chat.ui.message import COLOUR, Message, lines, moment
from bot.game.rounds import posts
from bot.game.schedules import adapting
from bot.game.schedules.admin import resume
from bot.game.schedules.levels import ADAPTIVE
from bot.game.schedules.timing import EVERY_DAY
from bot.game.servers import zones
from bot.i18n.words import Words
from bot.puzzles.registry import presets_in
from bot.store.models import Schedule, State
from solver import Difficulty

_EMBED_CHARACTERS = 6_000
_LATELY = 10  # rounds


def summary(say: Words, schedule: Schedule) -> str:
    days = say("list.comma").join(
        say(f"weekday.{day}") for day in range(7) if schedule.days >> day & 1
    )
    return say(
        "schedule.summary",
        id=str(schedule.number),
        kind=say(f"kind.{schedule.kind}"),
        days=say("schedule.every-day") if schedule.days == EVERY_DAY else days,
        time="{:02}:{:02}".format(*divmod(schedule.minute, 60)),
        zone=zones.shown(schedule.zone),
    )


def problems(
    say: Words, schedule: Schedule, guild: discord.Guild, there: ChannelPermissions
) -> list[str]:
    """Each with its fix."""
    role = guild.get_role(schedule.role_id) if schedule.role_id else None
    found = []
    if there.fault:
        found.append(say(f"fault.{there.fault}"))
    elif lacking := there.lacking(thread=schedule.thread, role=role):
        found.append(say("fault.lacking", permissions=named(say, lacking)))
    elif not there.granted.read_message_history:
        found.append(say("fault.no-history"))
    if schedule.thread and there.why_no_threads and not there.fault:
        found.append(say(f"error.{there.why_no_threads}"))
    if schedule.role_id and not role:
        found.append(say("fault.role-gone"))
    if _is_faulted(schedule) and there.blocker:
        found.append(say("fault.then-resumes"))
    elif _is_faulted(schedule):
        found += [say(f"fault.{schedule.fault}"), say("fault.tried-hourly")]
    return found


async def report(
    call: Call, text: str, schedules: Sequence[Schedule], *, verdicts: bool = False
) -> Message:
    """With `verdicts`, a schedule with nothing wrong says so. A mended one resumes here and now."""
    say, guild, embed = call.say, call.interaction.guild, discord.Embed(colour=COLOUR)
    assert guild
    for schedule in schedules:
        there = await permissions_in(call, schedule.channel_id)
        is_mended = _is_faulted(schedule) and not there.blocker and schedule.fault != REFUSED
        if is_mended:
            schedule = await resume(call.database, schedule, call.now, mended=True)
        found = problems(say, schedule, guild, there)
        if retrying := await posts.retrying(call.database, schedule.id):
            found.append(say("fault.retrying", count=retrying))
        if await posts.dropped(call.database, schedule):
            found.append(say("fault.dropped"))
        when = (
            say("schedule.next", when=moment(schedule.next_at))
            if schedule.next_at
            else say("schedule.is-paused")
        )
        verdict = f"✅ {say('schedule.healthy')}" if verdicts else ""
        if found:
            verdict = f"⚠️ {say.sentences(*found)}"
        adapts = schedule.difficulty == ADAPTIVE and not schedule.is_today
        value = lines(
            say("schedule.mended") if is_mended else "",
            when,
            verdict,
            _details(say, schedule),
            await _adapted_level(call, schedule) if adapts else "",
        )
        room = _EMBED_CHARACTERS // len(schedules) - len(summary(say, schedule))
        embed.add_field(name=summary(say, schedule), value=value[: min(room, 1024)], inline=False)
    return Message(text, embed=embed)


def _is_faulted(schedule: Schedule) -> bool:
    return schedule.state == State.PAUSED and bool(schedule.fault)


def _details(say: Words, schedule: Schedule) -> str:
    hours, minutes = divmod(schedule.open_minutes or 0, 60)
    span = say.sentences(
        say("schedule.hours", count=hours) if hours else "",
        say("schedule.minutes", count=minutes) if minutes else "",
    )
    details = [f"<#{schedule.channel_id}>"]
    if not schedule.is_today:
        lasting = say("schedule.open-for", span=span) if span else say("schedule.open-until-next")
        details += [say(f"level.{schedule.difficulty}"), lasting]
    if schedule.role_id:
        role = "@everyone" if schedule.role_id == schedule.server_id else f"<@&{schedule.role_id}>"
        details.append(say("schedule.pings", role=role))
    if schedule.thread:
        details.append(say("schedule.thread"))
    if schedule.clock and not schedule.is_today:
        details.append(say("schedule.clock"))
    return " · ".join(details)


async def _adapted_level(call: Call, schedule: Schedule) -> str:
    """Where an adaptive level stands."""
    say, presets = call.say, presets_in(schedule.kind)
    past = await adapting.results(call.database, schedule.server_id, schedule.channel_id, call.now)
    if not past:
        return say("schedule.not-adapted")
    aims, lately = adapting.Aims(past), past[-_LATELY:]
    stands = (
        say(
            "schedule.stands",
            kind=say(f"kind.{preset}"),
            level=say(f"level.{Difficulty(aims[preset]).level}"),
            score=round(100 * aims[preset]),
        )
        for preset in presets
    )
    share = sum(result.won for result in lately) / sum(result.tried for result in lately)
    success = say("schedule.success", percent=round(100 * share), count=len(lately))
    return lines(*stands, success)
