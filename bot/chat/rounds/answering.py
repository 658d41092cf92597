"""Answering a round: its form, its verdict, and the link to its board."""

import asyncio
from collections.abc import Sequence
from functools import partial

from bot.chat.calls.call import Call, handles
from bot.chat.rounds import archive, inputs, messages
from bot.chat.rounds.verdicts import judged, try_again
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import Message, heading, inert, lines, verbatim, verbatim_in
from bot.game.rounds import rounds
from bot.game.schedules import admin
from bot.game.servers import members
from bot.play.values import Typed
from bot.play.view import View, puzzle_in
from bot.puzzles.protocol import Illustration
from bot.puzzles.registry import puzzle_of
from bot.store.models import Round, Schedule, State
from solver import BadInput

_FORM_PATIENCE = 0.5  # seconds


@handles(Control.ANSWER)
async def _open_form(call: Call, ref: str, kind: str, code: str, step: str = "") -> None:
    """A form cannot hold a picture, so a figure's numbers are shown first."""
    puzzle = puzzle_of(kind, code)
    if not step and (numbered := puzzle.numbered_illustration()):
        return await call.reply(_numbers, ref, code, numbered)
    await _refuse_early(call, ref, code)
    call.note_shown(ref)
    return await inputs.open_form(call, puzzle, Control.SUBMIT.id(ref))


async def _numbers(call: Call, ref: str, code: str, numbered: Illustration) -> Message:
    if (round := await call.access.round_to_play(ref)).puzzle != code:
        raise BadInput("round-gone")
    call.note_shown(ref)
    say, puzzle = call.say, puzzle_in(round)
    typing = Control.ANSWER.id(ref, round.kind, code, inputs.FORM)
    buttons = [button(say("button.type-numbers"), typing, main=True)]
    if puzzle.can_be_tapped:
        buttons.append(button(say("button.touch"), Control.TOUCH.id(ref)))
    return Message(
        lines(
            puzzle.task(say),
            say("play.by-numbers"),
            verbatim(verbatim_in(call.interaction.message)),
        ),
        [buttons],
        await numbered.picture(call.workers),
        puzzle.alt(say),
        art=numbered.art,
        delivered=partial(call.play.see, View(round, call.now)),
    )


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
async def _submitted(call: Call, ref: str, *_: str) -> None:
    async def work(call: Call) -> Message:
        with call.answering():
            return await _attempt(call, await call.access.round_to_play(ref), call.typed)

    await call.reply(work)


@handles(Control.BEGIN)
async def _begin(call: Call, ref: str, *_: str) -> None:
    async def work(call: Call) -> Message:
        if rounds.is_over(await call.access.round(ref), call.now):
            return await archive.replay(call, ref)
        return await in_round(call, await call.access.round_to_play(ref), "")

    await call.reply(work)


@handles(Control.BOARD)
async def _open_board(call: Call, ref: str) -> None:
    async def work(call: Call) -> Message:
        round = await call.access.round_to_play(ref)
        if round.server_id:
            await members.meet(call.database, round.server_id, call.player)
        return await inputs.board_link(call, str(round.id))

    await call.reply(work)


async def in_round(call: Call, round: Round, typed: str) -> Message:
    if typed:
        return await _attempt(call, round, typed)
    own = await call.database.shared(admin.of_server, call.server_id)
    nearby = [s for s in own if s.id == round.schedule_id or s.channel_id in call.access.here]
    view, note = await call.play.view(round), await pauses(call, nearby)
    if not view.is_scheduled and (dailies := await call.access.dailies()):
        where = call.say("round.daily-elsewhere", channel=f"<#{dailies[-1].channel_id}>")
        note = lines(note, where)
    if not view.progress.solved_at:
        return await messages.shown_to(call, round, note, view.progress)
    say = call.say
    shown = await messages.shown_to(
        call, round, lines(heading(say("round.solved")), note), view.progress
    )
    more = messages.answer_button(say, round, "button.another")
    return shown._replace(rows=[[more, button(say("button.share"), Control.SHARE.id(round.ref))]])


async def _attempt(call: Call, round: Round, typed: str) -> Message:
    """Its reply names the puzzle, which may be the player's first sight of it."""
    call.note_shown(round.ref)
    try:
        result = await call.play.answer(round, Typed(typed))
        view, reply = result.view, await judged(call, result, typed)
    except BadInput as unreadable:
        view = View(round, call.now)
        reply = try_again(call.say, round, inert(call.say.refusal(unreadable)), typed)
    return reply._replace(delivered=partial(call.play.see, view))


async def pauses(call: Call, own: Sequence[Schedule]) -> str:
    notes = []
    for schedule in own:
        if schedule.state == State.PAUSED:
            is_seen = await call.access.sees(schedule.channel_id)
            which = call.say("round.daily-in", channel=f"<#{schedule.channel_id}>")
            why = "round.paused-by-fault" if schedule.fault else "round.paused"
            notes.append(call.say(why, daily=which if is_seen else call.say("round.a-daily")))
    return lines(*dict.fromkeys(notes))
