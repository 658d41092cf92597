"""Answering a round: `/daily`, `/answer`, the form, and the link to its board."""

import asyncio
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

from discord import TextStyle, app_commands, ui

from bot.chat import announcements
from bot.chat.call import Call, handles
from bot.chat.controls import MENU_OPTIONS, MENUS, Control, button, link, menu
from bot.chat.features import archive
from bot.chat.message import (
    Message,
    heading,
    inert,
    lines,
    moment,
    verbatim,
    verbatim_in,
)
from bot.chat.slash import slash
from bot.chat.verdicts import outcome, try_again
from bot.game import links, members, rounds
from bot.game.schedules import admin
from bot.i18n.words import DEFAULT_LANGUAGE, Words
from bot.play.service import puzzle_in
from bot.play.values import Typed
from bot.play.view import title
from bot.puzzles.registry import MIXED, puzzle_of
from bot.store.models import Round, Schedule, State
from solver import BadInput
from solver.normalise import MAX_LENGTH

_FORM_PATIENCE = 0.5  # seconds


@slash("daily")
async def daily(call: Call) -> None:
    await call.reply(_in_the_round_meant, "")


@slash("answer")
async def answer(call: Call, answer: app_commands.Range[str, 1, MAX_LENGTH]) -> None:
    async def work(call: Call) -> Message:
        with call.answering():
            return await _in_the_round_meant(call, answer)

    await call.reply(work)


@handles(Control.PICK_ROUND)
async def _picked(call: Call, *in_id: str) -> None:
    typed = ":".join(in_id) or verbatim_in(call.interaction.message)

    async def work(call: Call) -> Message:
        with call.answering() if typed else nullcontext():
            return await _in_round(call, await call.access.round_to_play(call.chosen or "0"), typed)

    await call.update(work, allowed=call.on_private_message)


@handles(Control.PICK_OLDER_ROUND)
async def _picked_older(call: Call, _: str) -> None:
    await _picked(call)


@handles(Control.ANSWER)
async def _open_form(call: Call, ref: str, kind: str, code: str) -> None:
    await _refuse_early(call, ref, code)
    say, puzzle = call.say, puzzle_of(kind, code)
    form = ui.Modal(title=say("form.title"), custom_id=Control.SUBMIT.id(ref))
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="answer",
        style=TextStyle.paragraph if puzzle.takes_steps else TextStyle.short,
        placeholder=say(f"form.{puzzle.name}"),
        default=verbatim_in(call.interaction.message) or None,
        max_length=MAX_LENGTH,
    )
    task = puzzle.task(say)
    about = task if len(task) <= 100 else puzzle.question(say)[:100]  # house rules are wordy
    form.add_item(ui.Label(text=puzzle.shown()[:45], description=about, component=field))
    form.stop()
    await call.interaction.response.send_modal(form)


async def _refuse_early(call: Call, ref: str, code: str) -> None:
    """Before anything is typed. A form cannot be deferred, so it opens if the database is slow."""

    async def refusal() -> BadInput | None:
        try:
            round = await call.access.round_to_play(ref)
        except BadInput as refused:
            return refused
        except Exception:  # the answer is checked again, and handed back if this fails then
            return None
        return None if round.puzzle == code else BadInput("round-gone")

    done, _ = await asyncio.wait([asyncio.create_task(refusal())], timeout=_FORM_PATIENCE)
    if done and (refused := done.pop().result()):
        raise refused


@handles(Control.SUBMIT)
async def _submitted(call: Call, ref: str) -> None:
    async def work(call: Call) -> Message:
        with call.answering():
            return await _attempt(call, await call.access.round_to_play(ref), call.typed)

    await call.reply(work)


@handles(Control.BEGIN)
async def _begin(call: Call, ref: str) -> None:
    async def work(call: Call) -> Message:
        if rounds.is_over(await call.access.round(ref), call.now):
            return await archive.replay(call, ref)
        return await _in_round(call, await call.access.round_to_play(ref), "")

    await call.reply(work)


@handles(Control.BOARD)
async def _open_board(call: Call, ref: str) -> None:
    async def work(call: Call) -> Message:
        round, say = await call.access.round_to_play(ref), call.say
        if not call.services.public_url:
            raise BadInput("no-page")
        if round.server_id:
            await members.meet(call.database, round.server_id, call.player)
        seat = links.Seat(call.user_id, round.id, call.player.name or "")
        token = await links.sign(call.database, seat, call.now)
        query = "" if say.language == DEFAULT_LANGUAGE else f"?lang={say.language}"
        # After the #, which a browser sends to no server and so to no log.
        board = link(say("button.board"), f"{call.services.public_url}/board{query}#{token}")
        return Message(say("board.link", when=f"<t:{call.now + links.LIFETIME}:R>"), [[board]])

    await call.reply(work)


async def _in_the_round_meant(call: Call, typed: str) -> Message:
    say, server_id = call.say, call.server_id
    meant = await call.access.meant(late=bool(typed))
    if len(meant) > 1:
        return _picker(say, meant, typed)
    if meant:
        return await _in_round(call, meant[0], typed)
    own = await call.database.shared(admin.of_server, server_id)
    if coming := [schedule.next_at for schedule in own if schedule.next_at]:
        text = say("round.next", when=moment(min(coming)))
    else:
        text = "" if own else say("round.unscheduled")
    return Message(
        lines(say.sentences(say("round.none"), text), await _pauses(call, own)),
        [[button(say("button.practise"), Control.PRACTISE.id(MIXED))]],
    )


def _picker(say: Words, meant: Sequence[Round], typed: str) -> Message:
    shown = meant[: MENUS * MENU_OPTIONS]
    options = [(f"{title(say, r)} · {puzzle_in(r).shown()}", r.ref) for r in shown]
    menus = [[menu(say("round.pick"), Control.PICK_ROUND.id(), options)]]
    for at in range(MENU_OPTIONS, len(options), MENU_OPTIONS):
        menus.append([menu(say("round.pick-older"), Control.PICK_OLDER_ROUND.id(at), options[at:])])
    cut = say("round.only-newest", count=len(shown)) if len(shown) < len(meant) else ""
    return Message(lines(say("round.which"), cut, verbatim(typed)), menus)


async def _in_round(call: Call, round: Round, typed: str) -> Message:
    if typed:
        return await _attempt(call, round, typed)
    own = await call.database.shared(admin.of_server, call.server_id)
    nearby = [s for s in own if s.id == round.schedule_id or s.channel_id in call.access.here]
    view, note = await call.play.view(round), await _pauses(call, nearby)
    if not view.is_scheduled and (dailies := await call.access.dailies()):
        where = call.say("round.daily-elsewhere", channel=f"<#{dailies[-1].channel_id}>")
        note = lines(note, where)
    if not view.progress.solved_at:
        return await announcements.shown_to(call, round, note, view.progress)
    say = call.say
    shown = await announcements.shown_to(call, round, lines(heading(say("round.solved")), note))
    more = announcements.answer_button(say, round, "button.another")
    return shown._replace(rows=[[more, button(say("button.share"), Control.SHARE.id(round.ref))]])


async def _attempt(call: Call, round: Round, typed: str) -> Message:
    try:
        result = await call.play.answer(round, Typed(typed))
    except BadInput as unreadable:
        return try_again(call.say, round, inert(call.say.refusal(unreadable)), typed)
    return outcome(call.say, result, typed)


async def _pauses(call: Call, own: Sequence[Schedule]) -> str:
    notes = []
    for schedule in own:
        if schedule.state == State.PAUSED:
            is_seen = await call.access.sees(schedule.channel_id)
            which = call.say("round.daily-in", channel=f"<#{schedule.channel_id}>")
            why = "round.paused-by-fault" if schedule.fault else "round.paused"
            notes.append(call.say(why, daily=which if is_seen else call.say("round.a-daily")))
    return lines(*dict.fromkeys(notes))
