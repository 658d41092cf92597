"""`/daily` and `/answer`, which have to work out which puzzle is meant."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from datetime import date
from typing import NamedTuple

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.last_shown import leg_ref
from bot.chat.calls.slash import slash
from bot.chat.rounds.answering import in_round, pauses
from bot.chat.runs import presses
from bot.chat.runs import today as playing
from bot.chat.ui.buttons import today_button
from bot.chat.ui.controls import MENU_OPTIONS, MENUS, Control, button, menu
from bot.chat.ui.message import Message, lines, moment, verbatim, verbatim_in
from bot.clock import HOUR
from bot.game import unfinished
from bot.game.runs import today
from bot.game.runs.run import Run
from bot.game.schedules import admin
from bot.play import run_text
from bot.play.view import View, puzzle_in, title
from bot.puzzles import days
from bot.puzzles.registry import MIXED, puzzle_of
from bot.store.models import Round, Schedule
from solver import BadInput
from solver.normalise import MAX_LENGTH


class _Option(NamedTuple):
    ref: str  # a round's, a leg's, or d and a day's number for the puzzle on that day's post
    label: str
    posted_at: int = 0


@slash("daily")
async def daily(call: Call) -> None:
    await call.reply(_daily)


@slash("answer")
async def answer(call: Call, answer: app_commands.Range[str, 1, MAX_LENGTH]) -> None:
    async def work(call: Call) -> Message:
        with call.answering():
            return await _answer(call, answer)

    await call.reply(work)


@handles(Control.PICK_ROUND)
async def _picked(call: Call, *in_id: str) -> None:
    typed = ":".join(in_id) or verbatim_in(call.interaction.message)

    async def work(call: Call) -> Message:
        with call.answering() if typed else nullcontext():
            return await _in_puzzle(call, call.chosen or "0", typed)

    await call.update(work, allowed=call.on_private_message)


@handles(Control.PICK_OLDER_ROUND)
async def _picked_older(call: Call, _: str) -> None:
    await _picked(call)


async def _daily(call: Call) -> Message:
    meant, own = await call.access.meant(late=False), await _schedules(call)
    if await _posting_today(call, own, meant):
        return await playing.door(call)
    if len(meant) > 1:
        return _picker(call, [_of_round(call, round) for round in meant], "")
    return await (in_round(call, meant[0], "") if meant else _nothing_open(call, own))


async def _answer(call: Call, typed: str) -> Message:
    """A post counts as shown to everybody, so after a new one it is no longer clear."""
    meant, own = await call.access.meant(late=False), await _schedules(call)
    schedule = await _posting_today(call, own, meant)
    options = [_of_round(call, round) for round in meant]
    options += await _on_its_post(call, schedule) if schedule else []
    last, is_unsure = call.services.last_shown.of(call.user_id), False
    if last and all(option.posted_at <= last.at for option in options):
        is_listed = any(option.ref == last.ref for option in options)
        is_open = is_listed or (call.now - last.at < HOUR and await _is_open(call, last.ref))
        if is_open or (is_open is None and not options and not schedule):
            return await _in_puzzle(call, last.ref, typed, meant)
        is_unsure = is_open is None
    if not (meant and View(meant[0], call.now).is_raced):
        held = (await unfinished.of(call.database, call.user_id, call.now)).runs
        running = (run for run in held if run.running_since_ms and run.user_id == call.user_id)
        options += [_of_leg(call, run) for run in running]
    if len(options) + is_unsure > 1:
        return _picker(call, options, typed)
    if options:
        return await _in_puzzle(call, options[0].ref, typed, meant)
    if schedule:
        text = lines(call.say("round.none-shown"), verbatim(typed))
        return Message(text, [[today_button(call.say)]])
    late = await call.access.meant(late=True)
    return await (in_round(call, late[0], typed) if late else _nothing_open(call, own))


async def _is_open(call: Call, ref: str) -> bool | None:
    """None if the player has finished it, and False if it is not theirs to play here."""
    with suppress(BadInput):
        if ref.startswith("r"):
            run_ref, _, at = ref[1:].partition(":")
            return (await call.access.run(run_ref)).is_on(int(at), call.sent_ms) or None
        view = await call.play.view(await call.access.round_to_play(ref))
        return None if view.is_settled else True
    return False


async def _in_puzzle(call: Call, ref: str, typed: str, known: Sequence[Round] = ()) -> Message:
    if ref.startswith("d"):
        run = await playing.begin(call, int(ref[1:]))
        return await presses.typed_answer(call, run, 0, typed)
    if ref.startswith("r"):
        run_ref, _, at = ref[1:].partition(":")
        return await presses.typed_answer(call, await call.access.run(run_ref), int(at), typed)
    round = next((round for round in known if round.ref == ref), None)
    return await in_round(call, round or await call.access.round_to_play(ref), typed)


async def _schedules(call: Call) -> Sequence[Schedule]:
    return await call.database.shared(admin.of_server, call.server_id)


async def _posting_today(
    call: Call, own: Sequence[Schedule], meant: Sequence[Round]
) -> Schedule | None:
    """The schedule of Today, unless a race or this channel's own puzzle comes before it."""
    schedule, here = next((each for each in own if each.is_today), None), call.access.here
    if not schedule or any(View(round, call.now).is_raced for round in meant):
        return None
    if schedule.channel_id not in here and any(round.channel_id in here for round in meant):
        return None
    return schedule if await call.access.sees(schedule.channel_id) else None


async def _on_its_post(call: Call, schedule: Schedule) -> list[_Option]:
    """The puzzle on the latest post, if that is the one that the player would begin with."""
    number = (await call.calendar()).day_at(call.now)
    if days.number_of(date.fromordinal(schedule.last_day or 1)) != number:
        return []
    run = await today.run_of(call.database, call.user_id, number)
    if run and run.has_begun:
        return []
    first, *_ = await today.puzzles(call.database, call.workers, number)
    name = call.say("run.today", number=str(number))
    shown = puzzle_of(first.kind, first.puzzle).title(call.say)
    return [_Option(f"d{number}", f"{name} · {shown}", schedule.last_at or 0)]


def _of_round(call: Call, round: Round) -> _Option:
    label = title(call.say, round)
    if not View(round, call.now).is_covered:
        label += f" · {puzzle_in(round).title(call.say)}"
    return _Option(round.ref, label, round.opens_at)


def _of_leg(call: Call, run: Run) -> _Option:
    shown = puzzle_in(run.round(run.at)).title(call.say)
    return _Option(leg_ref(run.ref, run.at), f"{run_text.name(call.say, run)} · {shown}")


def _picker(call: Call, meant: Sequence[_Option], typed: str) -> Message:
    say, shown = call.say, meant[: MENUS * MENU_OPTIONS]
    options = [(option.label, option.ref) for option in shown]
    menus = [[menu(say("round.pick"), Control.PICK_ROUND.id(), options)]]
    for at in range(MENU_OPTIONS, len(options), MENU_OPTIONS):
        menus.append([menu(say("round.pick-older"), Control.PICK_OLDER_ROUND.id(at), options[at:])])
    cut = say("round.only-newest", count=len(shown)) if len(shown) < len(meant) else ""
    which = say("round.which" if len(meant) > 1 else "round.this-one")
    return Message(lines(which, cut, verbatim(typed)), menus)


async def _nothing_open(call: Call, own: Sequence[Schedule]) -> Message:
    say = call.say
    if coming := [schedule.next_at for schedule in own if schedule.next_at]:
        text = say("round.next", when=moment(min(coming)))
    else:
        text = "" if own else say("round.unscheduled")
    return Message(
        lines(say.sentences(say("round.none"), text), await pauses(call, own), say("today.offer")),
        [[today_button(say), button(say("button.practise"), Control.PRACTISE.id(MIXED))]],
    )
