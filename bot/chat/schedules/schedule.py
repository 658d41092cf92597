"""`/schedule`: setting up the daily challenge."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any

import discord
from discord import app_commands

from bot.chat.calls import posting
from bot.chat.calls.call import Call, Client, Interaction
from bot.chat.calls.slash import admin_group, choices, slash
from bot.chat.schedules import report
from bot.chat.ui.buttons import missing_button
from bot.chat.ui.message import Message, lines, small
from bot.errors import Busy
from bot.game.schedules import admin, opening
from bot.game.schedules.admin import Choices
from bot.game.schedules.levels import DIFFICULTIES
from bot.game.schedules.reading import read_days, read_duration, read_time
from bot.game.servers.zone_reading import read_zone, suggest_zones
from bot.game.servers.zones import shown, zone
from bot.puzzles.registry import KINDS
from bot.store.models import TODAY, Schedule
from bot.workers.pool import Lane
from solver import BadInput
from solver.normalise import excerpt, plain

group = admin_group("schedule")

_CHAT_NAMES = "text news forum voice stage_voice news_thread public_thread private_thread"
CHATS = [discord.ChannelType[name] for name in _CHAT_NAMES.split()]
SCHEDULED_KINDS = TODAY, *KINDS


class _AnyChat(app_commands.Transformer[Client]):
    """discord.py's own refuses what is not in its cache, such as an archived thread."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return CHATS

    async def transform(self, interaction: Interaction, value: Any, /) -> int:
        return int(value.id)


Channel = app_commands.Transform[int, _AnyChat]
_with_choices = app_commands.choices(
    kind=choices("kind", SCHEDULED_KINDS), difficulty=choices("level", DIFFICULTIES)
)


@slash("add", group=group)
@_with_choices
async def add(
    call: Call,
    time: str,
    kind: str = TODAY,
    timezone: str | None = None,
    channel: Channel | None = None,
    difficulty: str | None = None,
    days: str | None = None,
    open_for: str | None = None,
    role: discord.Role | None = None,
    thread: bool | None = None,
    clock: bool | None = None,
) -> None:
    here = Choices(
        channel_id=call.interaction.channel_id or 0, locale=call.interaction.locale.value
    )
    given = here | _read(kind, channel, difficulty, days, open_for, role, thread, clock)

    await call.reply(start, given, time, timezone, role)


async def start(
    call: Call, given: Choices, time: str, timezone: str | None, role: discord.Role | None = None
) -> Message:
    chosen = given | await _timing(call, time, timezone)
    await posting.require_postable(
        call, chosen["channel_id"], thread=chosen.get("thread", False), role=role
    )
    schedule = await admin.add(call.database, call.server_id, call.user_id, chosen, call.now)
    guessed = (
        "" if "zone" in chosen else call.say("schedule.zone-guessed", zone=shown(schedule.zone))
    )
    text = lines(call.say("schedule.added"), guessed, small(call.say("schedule.will-tell")))
    return await report.report(call, text, [schedule])


@slash("edit", group=group)
@_with_choices
async def edit(
    call: Call,
    schedule: str | None = None,
    kind: str | None = None,
    time: str | None = None,
    timezone: str | None = None,
    channel: Channel | None = None,
    difficulty: str | None = None,
    days: str | None = None,
    open_for: str | None = None,
    role: discord.Role | None = None,
    no_role: bool = False,
    thread: bool | None = None,
    clock: bool | None = None,
) -> None:
    given = _read(kind, channel, difficulty, days, open_for, role, thread, clock)
    if no_role:
        given["role_id"] = None
    if not given and time is None and timezone is None:
        raise BadInput("nothing-to-change")

    async def change(held: Schedule) -> Schedule:
        chosen = given | await _timing(call, time, timezone)
        if channel or role or thread:
            await posting.require_postable(
                call,
                chosen.get("channel_id", held.channel_id),
                thread=chosen.get("thread", held.thread),
                role=role,
            )
        return await admin.edit(call.database, held, call.user_id, chosen, call.now)

    await _apply(call, schedule, change, "schedule.edited", small(call.say("schedule.will-tell")))


@slash("list", group=group)
async def list_(call: Call) -> None:
    await call.reply(_overview, "schedule.listed", False)


@slash("check", group=group)
async def check(call: Call) -> None:
    await call.reply(_overview, "schedule.checked", True)


@slash("pause", group=group)
async def pause(call: Call, schedule: str | None = None) -> None:
    await _apply(call, schedule, lambda held: admin.pause(call.database, held), "schedule.paused")


@slash("resume", group=group)
async def resume(call: Call, schedule: str | None = None) -> None:

    async def change(held: Schedule) -> Schedule:
        await posting.require_postable(call, held.channel_id)
        return await admin.resume(call.database, held, call.now)

    await _apply(call, schedule, change, "schedule.resumed")


@slash("remove", group=group)
async def remove(call: Call, schedule: str) -> None:

    async def work(call: Call) -> Message:
        removed = await admin.remove(call.database, await picked(call, schedule))
        return Message(call.say("schedule.removed", schedule=report.summary(call.say, removed)))

    await call.reply(work)


@slash("post-now", group=group)
async def post_now(call: Call, schedule: str | None = None) -> None:

    async def change(held: Schedule) -> Schedule:
        await posting.require_postable(call, held.channel_id)
        return await opening.post_now(
            call.database, call.workers, held, (await call.server()).seven, call.now
        )

    await _apply(call, schedule, change, "schedule.posting")


@add.autocomplete("timezone")
@edit.autocomplete("timezone")
async def _suggest_zones(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    call = Call(interaction)
    try:
        found = await call.workers.run(Lane.DEALING, suggest_zones, typed[:100])
    except (Busy, BadInput):
        return []
    return [
        app_commands.Choice(
            name=f"{name} ({datetime.fromtimestamp(call.now, zone(name)):%H:%M})", value=name
        )
        for name in found
    ]


@edit.autocomplete("schedule")
@pause.autocomplete("schedule")
@resume.autocomplete("schedule")
@remove.autocomplete("schedule")
@post_now.autocomplete("schedule")
async def suggest_schedules(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    call = Call(interaction)
    try:
        call.require_admin()
    except BadInput:
        return []
    found = []
    for schedule in await admin.of_server(call.database, call.server_id):
        channel = call.interaction.guild and call.interaction.guild.get_channel_or_thread(
            schedule.channel_id
        )
        name = report.summary(call.say, schedule) + (f" · #{channel.name}" if channel else "")
        if typed.strip().lower() in name.lower():
            found.append(app_commands.Choice(name=name[:100], value=str(schedule.number)))
    return found


async def _timing(call: Call, time: str | None, timezone: str | None) -> Choices:
    chosen, zones = Choices(), []
    if timezone is not None:
        zones.append(await call.workers.run(Lane.DEALING, read_zone, timezone))
    if time is not None:
        chosen["minute"], beside = read_time(time)
        try:
            zones += [await call.workers.run(Lane.DEALING, read_zone, beside)] if beside else []
        except BadInput as refusal:
            if refusal.reason != "unknown-zone":
                raise
            raise BadInput("bad-time", text=excerpt(time)) from None
    if len(set(zones)) > 1:
        raise BadInput("two-zones", first=zones[1], second=zones[0])
    if zones:
        chosen["zone"] = zones[0]
    return chosen


def _read(
    kind: str | None,
    channel_id: int | None,
    difficulty: str | None,
    days: str | None,
    open_for: str | None,
    role: discord.Role | None,
    thread: bool | None,
    clock: bool | None,
) -> Choices:
    """Only the options that were given."""
    chosen = Choices()
    if kind:
        chosen["kind"] = kind
    if channel_id:
        chosen["channel_id"] = channel_id
    if difficulty:
        chosen["difficulty"] = difficulty
    if days is not None:
        chosen["days"] = read_days(days)
    if open_for is not None:
        chosen["open_minutes"] = read_duration(open_for)
    if role:
        chosen["role_id"] = role.id
    if thread is not None:
        chosen["thread"] = thread
    if clock is not None:
        chosen["clock"] = clock
    return chosen


async def picked(call: Call, typed: str | None) -> Schedule:
    """Autocomplete only suggests, so the number is looked up among this server's own."""
    own = await admin.of_server(call.database, call.server_id)
    if not own:
        raise BadInput("no-schedules")
    if typed is None:
        if len(own) > 1:
            raise BadInput("which-schedule")
        return own[0]
    number = plain(typed).lstrip("#").partition(" ")[0]
    if found := [schedule for schedule in own if str(schedule.number) == number]:
        return found[0]
    raise BadInput("no-such-schedule")


async def with_own_puzzles(call: Call, typed: str | None) -> Schedule:
    """For the queue and the preview."""
    own = [
        each for each in await admin.of_server(call.database, call.server_id) if not each.is_today
    ]
    schedule = own[0] if typed is None and len(own) == 1 else await picked(call, typed)
    if schedule.is_today:
        raise BadInput("today-has-no-queue")
    return schedule


async def _apply(
    call: Call,
    typed: str | None,
    change: Callable[[Schedule], Awaitable[Schedule]],
    done: str,
    note: str = "",
) -> None:
    async def work(call: Call) -> Message:
        changed = await change(await picked(call, typed))
        return await report.report(call, lines(call.say(done), note), [changed])

    await call.reply(work)


async def _overview(call: Call, title: str, verdicts: bool) -> Message:
    own = await admin.of_server(call.database, call.server_id)
    if not own:
        raise BadInput("no-schedules")
    text = call.say(title, count=len(own))
    listed = await report.report(call, text, own, verdicts=verdicts)
    return listed._replace(rows=[[missing_button(call.say)]])
