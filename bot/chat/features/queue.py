"""`/schedule queue` and `/schedule preview`: choosing what a schedule posts."""

import discord

from bot.chat.call import Call, handles
from bot.chat.controls import Control, button, menu
from bot.chat.features import posing
from bot.chat.features.schedule import group, picked, suggest_schedules
from bot.chat.message import COLOUR, Message, lines, moment, name_of, small
from bot.chat.slash import slash
from bot.errors import Busy
from bot.game import members, remnants
from bot.game.members import Player
from bot.game.schedules import admin, dealer, queues
from bot.play.posing import Unsolvable, vet
from bot.puzzles.registry import puzzle_of
from bot.store.models import Schedule
from bot.workers.pool import Lane
from solver import BadInput


@slash("queue", group=group)
@posing.with_rules
async def queue(
    call: Call,
    puzzle: str | None = None,
    schedule: str | None = None,
    author: discord.User | None = None,
    target: int | None = None,
    keep_order: bool = False,
    allow: str | None = None,
    countdown: bool = False,
    moves: int | None = None,
    add: int | None = None,
    remove: int | None = None,
    rules: str | None = None,
    make: int | None = None,
) -> None:
    async def work(call: Call) -> Message:
        held = await picked(call, schedule)
        if puzzle is None:
            return await _listing(call, held)
        read = await posing.read(call, puzzle)
        if isinstance(dealt := await vet(call.workers, read), Unsolvable):
            await call.access.refuse_spoiler(read)  # the least change comes with its answer
            return posing.refusal(call, dealt)
        credited = Player(author.id, author.display_name) if author else call.player
        await members.meet(call.database, call.server_id, credited)
        place = await queues.add(call.database, held, dealt, credited.id)
        await _look_at(call, held, dealt.puzzle)
        level = call.say(f"level.{dealt.level}")
        done = call.say("queue.added", place=place, level=level, name=name_of(credited))
        return Message(lines(done, posing.as_read(call, read, dealt), small(call.say("queue.how"))))

    await call.reply(work)


@slash("preview", group=group)
async def preview(call: Call, schedule: str | None = None) -> None:
    await call.reply(_preview, schedule, False)


queue.autocomplete("schedule")(suggest_schedules)
preview.autocomplete("schedule")(suggest_schedules)


@handles(Control.UNQUEUE)
async def _unqueue(call: Call, schedule: str) -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        held = await picked(call, schedule)
        queued_id, _, code = (call.chosen or "0").partition(":")
        await queues.remove(call.database, held, int(queued_id), code)
        return await _listing(call, held)

    await call.update(work, allowed=call.on_private_message)


@handles(Control.PREVIEW)
async def _another(call: Call, schedule: str) -> None:
    call.require_admin()
    await call.update(_preview, schedule, True, allowed=call.on_private_message)


async def _listing(call: Call, schedule: Schedule) -> Message:
    say, waiting = call.say, await queues.of(call.database, schedule)
    if not waiting:
        return Message(say("queue.empty"))
    await _look_at(call, schedule, *(queued.puzzle for queued in waiting))
    author_ids = [queued.author_id for queued in waiting if queued.author_id]
    authors = await members.named(call.database, schedule.server_id, author_ids)
    rows, options = [], []
    for at, queued in enumerate(waiting, 1):
        shown = puzzle_of(queued.kind, queued.puzzle).title(say)
        credit = f" · {name_of(authors[queued.author_id])}" if queued.author_id else ""
        rows.append(f"**{at}.** {shown} · {say(f'level.{queued.level}')}{credit}")
        options.append((f"{at}. {shown}", f"{queued.id}:{queued.puzzle}"))
    embed = discord.Embed(title=say("queue.title"), description=lines(*rows)[:4_096], colour=COLOUR)
    trimming = menu(say("queue.remove"), Control.UNQUEUE.id(schedule.number), options)
    return Message(rows=[[trimming]], embed=embed)


async def _preview(call: Call, typed: str | None, another: bool) -> Message:
    say, schedule = call.say, await picked(call, typed)
    if not schedule.next_at:
        raise BadInput("schedule-paused")
    own = next(iter(await queues.of(call.database, schedule)), None)
    if not own and (another or not admin.can_show_next(schedule)):
        await dealer.deal_alone(
            call.database, call.workers, schedule, (await call.server()).seven, call.now
        )
        schedule = await picked(call, str(schedule.number))
    kind, code, level = (
        (own.kind, own.puzzle, own.level)
        if own
        else (schedule.next_kind, schedule.next_puzzle, schedule.next_level)
    )
    if not kind or not code or not (own or admin.can_show_next(schedule)):  # changed meanwhile
        raise Busy("busy")
    await _look_at(call, schedule, code)
    puzzle = puzzle_of(kind, code)
    text = lines(
        f"**{puzzle.bare(say)}**",
        puzzle.task(say),
        say("schedule.next", when=moment(schedule.next_at or 0)),
    )
    embed = discord.Embed(
        title=f"{say(f'kind.{kind}')} · {say(f'level.{level}')}", description=text, colour=COLOUR
    )
    rows = (
        [] if own else [[button(say("button.deal-another"), Control.PREVIEW.id(schedule.number))]]
    )
    picture = await call.workers.run(Lane.STEADY, puzzle.picture)
    note = say("queue.is-next") if own else ""
    return Message(note, rows, picture, puzzle.alt(say), embed, puzzle.art)


async def _look_at(call: Call, schedule: Schedule, *puzzles: str) -> None:
    await remnants.look_ahead(call.database, schedule, puzzles, call.user_id, call.sent_ms)
