"""`/schedule queue` and `/schedule preview`: choosing what a schedule posts."""

import math

import discord
from discord import app_commands

from bot.chat.calls import asking
from bot.chat.calls.call import Call, handles
from bot.chat.calls.slash import choices, slash
from bot.chat.rounds import own_puzzles
from bot.chat.schedules import queue_lists
from bot.chat.schedules.schedule import group, suggest_schedules, with_own_puzzles
from bot.chat.ui.controls import Control, button, menu, pager
from bot.chat.ui.message import COLOUR, Message, lines, moment, name_of
from bot.errors import Busy
from bot.game.rounds import carryover
from bot.game.schedules import admin, dealer, queues
from bot.game.servers import members
from bot.game.servers.members import Player
from bot.play.own_puzzles import vet
from bot.play.secrets import guard_reply
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import read_for, read_in
from bot.puzzles.registry import puzzle_of
from bot.store.models import Schedule
from bot.workers.pool import Lane
from solver import BadInput

_PAGE = 15


@slash("queue", group=group)
@app_commands.choices(rules=choices("rules", ["classic", "open"]))
async def queue(
    call: Call,
    puzzle: str | None = None,
    file: discord.Attachment | None = None,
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
    options = Fields.of(target=target, keep_order=keep_order, allow=allow, countdown=countdown)
    options |= Fields.of(moves=moves, add=add, remove=remove, rules=rules, make=make)
    credited = Player(author.id, author.display_name) if author else call.player
    if file and puzzle:
        raise BadInput("puzzle-or-file")

    async def work(call: Call) -> Message:
        held = await with_own_puzzles(call, schedule)
        if file:
            return await queue_lists.add_file(call, held, file, credited, options)
        if puzzle is None:
            return await _listing(call, held, 0)
        try:
            own = await read_in(call.workers, read_for, puzzle, options, held.kind)
            return await _add_one(call, held, own, credited)
        except BadInput as refusal:
            question = asking.question(call, refusal, Control.QUEUE_AS, held.number, credited.id)
            await members.meet(call.database, call.server_id, credited)
            return question

    await call.reply(work)


@handles(Control.QUEUE_AS)
async def _chose(call: Call, reading: str, name: str, schedule: str, author: str) -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        held, puzzle = await with_own_puzzles(call, schedule), asking.chosen(call, reading, name)
        named = await members.named(call.database, call.server_id, [int(author)])
        return await _add_one(call, held, puzzle, named[int(author)])

    await call.reply(work)


async def _add_one(call: Call, schedule: Schedule, puzzle: Puzzle, author: Player) -> Message:
    puzzle = await own_puzzles.as_here(call, puzzle)
    reply, dealt = await vet(call.workers, puzzle)
    if not dealt:
        await guard_reply(call.workers, await call.access.secrets(), reply)
        return own_puzzles.refusal(call, reply)
    (place,) = await queue_lists.add(call, schedule, [dealt], author)
    if isinstance(place, BadInput):
        raise place
    level = call.say(f"level.{dealt.level}")
    done = call.say("queue.added", place=place, level=level, name=name_of(author))
    return Message(
        lines(done, own_puzzles.as_read(call, dealt)), [queue_lists.buttons(call.say, schedule)]
    )


@slash("preview", group=group)
async def preview(call: Call, schedule: str | None = None) -> None:
    await call.reply(_preview, schedule, False)


queue.autocomplete("schedule")(suggest_schedules)
preview.autocomplete("schedule")(suggest_schedules)


@handles(Control.QUEUE_PAGE)
async def _turn(call: Call, schedule: str, page: str) -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        return await _listing(call, await with_own_puzzles(call, schedule), int(page))

    # A report of the lines that were left out must not be replaced by the list.
    is_listing = bool(call.interaction.message and call.interaction.message.embeds)
    await call.update(work, allowed=call.on_private_message and is_listing)


@handles(Control.UNQUEUE)
async def _unqueue(call: Call, schedule: str, page: str = "0") -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        held = await with_own_puzzles(call, schedule)
        queued_id, _, code = (call.chosen or "0").partition(":")
        await queues.remove(call.database, held, int(queued_id), code)
        return await _listing(call, held, int(page))

    await call.update(work, allowed=call.on_private_message)


@handles(Control.CLEAR_QUEUE)
async def _clear(call: Call, schedule: str, last_id: str = "") -> None:
    call.require_admin()

    async def work(call: Call) -> Message:
        say, held = call.say, await with_own_puzzles(call, schedule)
        if last_id:
            await queues.clear(call.database, held, int(last_id))
        if last_id or not (waiting := await queues.of(call.database, held)):
            return await _listing(call, held, 0)
        agree = Control.CLEAR_QUEUE.id(schedule, waiting[-1].id)
        answers = [
            button(say("button.keep-queue"), Control.QUEUE_PAGE.id(schedule, 0)),
            button(say("button.clear-queue"), agree, danger=True),
        ]
        question = say("queue.clear", count=len(waiting))
        return Message(rows=[answers], embed=discord.Embed(description=question, colour=COLOUR))

    await call.update(work, allowed=call.on_private_message)


@handles(Control.PREVIEW)
async def _another(call: Call, schedule: str) -> None:
    call.require_admin()
    await call.update(_preview, schedule, True, allowed=call.on_private_message)


async def _listing(call: Call, schedule: Schedule, page: int) -> Message:
    say, waiting = call.say, await queues.of(call.database, schedule)
    paste = queue_lists.paste_button(say, schedule)
    if not waiting:
        return Message(say("queue.empty"), [[paste]])
    pages = math.ceil(len(waiting) / _PAGE)
    page = min(max(page, 0), pages - 1)
    shown = waiting[page * _PAGE : (page + 1) * _PAGE]
    await _look_at(call, schedule, *(queued.puzzle for queued in shown))
    author_ids = [queued.author_id for queued in shown if queued.author_id]
    authors = await members.named(call.database, schedule.server_id, author_ids)
    rows, options, days = [], [], queues.days(schedule, len(waiting))
    for at, queued in enumerate(shown, page * _PAGE + 1):
        puzzle = puzzle_of(queued.kind, queued.puzzle)
        facts = [
            puzzle.question(say),
            say(f"level.{queued.level}"),
            name_of(authors[queued.author_id]) if queued.author_id else "",
            say.date(days[at - 1], "MMMEd") if days else "",
        ]
        rows.append(f"**{at}.** {' · '.join(filter(None, facts))}")
        options.append((f"{at}. {puzzle.title(say)}", f"{queued.id}:{queued.puzzle}"))
    title, number = say("queue.title", count=len(waiting)), schedule.number
    embed = discord.Embed(title=title, description=lines(*rows)[:4_096], colour=COLOUR)
    turning = pager(page, pages, *(Control.QUEUE_PAGE.id(number, page + by) for by in (-1, 1)))
    clear = button(say("button.clear-queue"), Control.CLEAR_QUEUE.id(number))
    trimming = menu(say("queue.remove"), Control.UNQUEUE.id(number, page), options)
    return Message(rows=[[trimming], [*turning, paste, clear]], embed=embed)


async def _preview(call: Call, typed: str | None, another: bool) -> Message:
    say, schedule = call.say, await with_own_puzzles(call, typed)
    if not schedule.next_at:
        raise BadInput("schedule-paused")
    own = next(iter(await queues.of(call.database, schedule)), None)
    if not own and (another or not admin.can_show_next(schedule)):
        await dealer.deal_alone(
            call.database, call.workers, schedule, (await call.server()).seven, call.now
        )
        schedule = await with_own_puzzles(call, str(schedule.number))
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
    await carryover.look_ahead(call.database, schedule, puzzles, call.user_id, call.sent_ms)
