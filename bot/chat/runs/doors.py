"""`/daily` and `/answer`, which have to work out which puzzle is meant."""

from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.last_shown import leg_in, leg_ref
from bot.chat.calls.slash import slash
from bot.chat.rounds.answering import in_round, pauses
from bot.chat.runs import presses
from bot.chat.runs import today as playing
from bot.chat.ui.buttons import today_button
from bot.chat.ui.controls import MENU_OPTIONS, MENUS, Control, button, menu
from bot.chat.ui.message import Message, lines, moment, small, verbatim, verbatim_in
from bot.game import unfinished
from bot.game.rounds import rounds
from bot.game.runs import today
from bot.game.runs.run import Run
from bot.game.schedules import admin
from bot.play import run_text
from bot.play.view import View, puzzle_in, title
from bot.puzzles.registry import MIXED
from bot.store.models import Round, Schedule
from solver import BadInput
from solver.normalise import MAX_LENGTH

_DAY = "d"  # before a day's number, for the puzzle on its post


class _Option(NamedTuple):
    ref: str  # a round's, a leg's or a day's
    label: str
    is_posted: bool = False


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
    """A wrong answer costs something, so it is judged only where there is no doubt."""
    meant, own = await call.access.meant(late=False), await _schedules(call)
    options = [_of_round(call, round) for round in meant]
    posted_at = max((round.opens_at for round in meant), default=0)
    schedule = await _posting_today(call, own, meant)
    posts = await rounds.todays_posts(call.database, call.server_id, call.now) if schedule else []
    if posts:
        posted_at = max(posted_at, posts[-1].opens_at)
        options += await _on_post(call, posts[-1])
    last = call.services.last_shown.of(call.user_id)
    is_last_newest = bool(last and last.at >= posted_at)  # a post is shown to everybody
    if not is_last_newest and any(View(round, call.now).is_raced for round in meant):
        return await in_round(call, meant[0], typed)
    shown = last and await _still_open(call, last.ref, options)
    if shown and is_last_newest:
        return await _in_puzzle(call, shown.ref, typed, meant)
    options = list(dict.fromkeys([*options, *await _under_way(call), *filter(None, [shown])]))
    if not options:
        return await _unplaced(call, own, typed, bool(schedule or (last and leg_in(last.ref))))
    first, *others = options
    is_newest = not is_last_newest and (first.is_posted or not posted_at)
    # Answering Today's post begins the day and joins the server, so a stranger is asked first.
    if is_newest and not others and (last or not first.ref.startswith(_DAY)):
        return await _in_puzzle(call, first.ref, typed, meant)
    return _picker(call, options, typed)


async def _still_open(call: Call, ref: str, listed: Sequence[_Option]) -> _Option | None:
    """The puzzle that the player was shown, unless they have finished it or cannot play it here."""
    if found := next((option for option in listed if option.ref == ref), None):
        return found
    with suppress(BadInput):
        if leg := leg_in(ref):
            run = await call.access.run(leg[0])
            return _of_leg(call, run) if run.is_on(leg[1], call.sent_ms) else None
        view = await call.play.view(await call.access.round_to_play(ref))
        return None if view.is_settled else _of_round(call, view.round)._replace(is_posted=False)
    return None


async def _under_way(call: Call) -> list[_Option]:
    held = (await unfinished.of(call.database, call.user_id, call.now)).runs
    return [_of_leg(call, run) for run in held if run.running_since_ms and run.user_id > 0]


async def _unplaced(call: Call, own: Sequence[Schedule], typed: str, is_for_today: bool) -> Message:
    """With nothing open. It may be a late answer to the server's last daily."""
    if is_for_today:
        text = lines(call.say("round.none-shown"), verbatim(typed))
        return Message(text, [[today_button(call.say)]])
    late = await call.access.meant(late=True)
    return await (in_round(call, late[0], typed) if late else _nothing_open(call, own))


async def _in_puzzle(call: Call, ref: str, typed: str, known: Sequence[Round] = ()) -> Message:
    if ref.startswith(_DAY):
        run, note = await playing.begin(call, int(ref.removeprefix(_DAY)))
        judged = await presses.typed_answer(call, run, 0, typed)
        return judged._replace(content=lines(judged.content, small(note)))
    if leg := leg_in(ref):
        return await presses.typed_answer(call, await call.access.run(leg[0]), leg[1], typed)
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


async def _on_post(call: Call, round: Round) -> list[_Option]:
    """Its puzzle, if that is the one that the player would begin with."""
    if round.number != (await call.calendar()).day_at(call.now):
        return []
    run = await today.run_of(call.database, call.user_id, round.number)
    label = f"{title(call.say, round)} · {puzzle_in(round).title(call.say)}"
    return [] if run and run.has_begun else [_Option(f"{_DAY}{round.number}", label, True)]


def _of_round(call: Call, round: Round) -> _Option:
    label = title(call.say, round)
    if not View(round, call.now).is_covered:
        label += f" · {puzzle_in(round).title(call.say)}"
    return _Option(round.ref, label, is_posted=True)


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
