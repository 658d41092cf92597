"""The buttons and the form of a run, whether it is Today, a sprint or a duel."""

import discord

from bot.chat.calls.call import Call, handles
from bot.chat.rounds import inputs, share
from bot.chat.rounds.endings import with_verdict
from bot.chat.runs import results
from bot.chat.runs.screen import onward, picture_of, screen
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import (
    COLOUR,
    Message,
    heading,
    inert,
    lines,
    name_of,
    verbatim,
    verbatim_in,
)
from bot.game.runs.run import Run
from bot.play import run_text
from bot.play.runner import Runner
from bot.play.values import Tapped, Typed
from bot.play.view import puzzle_in
from bot.puzzles.registry import puzzle_of
from solver import BadInput


@handles(Control.LEG_ANSWER)
async def _open_form(call: Call, ref: str, at: str, kind: str, code: str, step: str = "") -> None:
    if (puzzle := puzzle_of(kind, code)).numbered_illustration() and not step:
        return await _pressed(call, "numbers", ref, at)
    return await inputs.open_form(call, puzzle, Control.LEG_SUBMIT.id(ref, at))


@handles(Control.LEG_SUBMIT)
async def _submitted(call: Call, ref: str, at: str, *_: str) -> None:
    await _pressed(call, "answer", ref, at)


@handles(Control.LEG)
async def _pressed(
    call: Call, action: str, ref: str, leg: str, taps: str | None = None, _: str = ""
) -> None:
    async def work(call: Call) -> Message:
        runner, at = Runner(call.workers, call.ledger, await call.access.run(ref)), int(leg)
        if action != "answer":
            await runner.resume()
        if action == "go":
            return await screen(call, runner, taps=taps)
        if not runner.is_on(at):  # it was pressed twice, or on a message that is out of date
            return await onward(call, runner, taps=_afresh(taps))
        if action == "numbers":
            typed = verbatim(verbatim_in(call.interaction.message))
            return await screen(call, runner, typed, is_typing=True)
        if action == "ask":
            return _confirmation(call, runner.run, taps)
        if action == "skip":
            await runner.skip(at)
            seconds = runner.run.rules.skip_seconds
            said = call.say("run.skipped", seconds=seconds) if seconds else ""
            return await onward(call, runner, said, _afresh(taps))
        if action == "hint":
            await runner.play(at).hint(runner.run.round(at), taps or "")
            return await screen(call, runner, taps=taps)
        return await _answered(call, runner, at, taps, call.typed)

    await call.update(work, allowed=call.on_private_message)


async def typed_answer(call: Call, run: Run, at: int, typed: str) -> Message:
    runner = Runner(call.workers, call.ledger, run)
    return await (
        _answered(call, runner, at, None, typed) if runner.is_on(at) else onward(call, runner)
    )


@handles(Control.RUN)
async def _chosen(call: Call, action: str, ref: str) -> None:
    # Before the reply, which cannot be made private once it is begun.
    runner = Runner(call.workers, call.ledger, await call.access.run(ref))
    if action == "open":
        return await call.reply(inputs.board_link, f"r{runner.run.id}")
    if action == "review":
        return await call.reply(_review, runner, int(call.chosen or 0))
    if not runner.is_over:
        raise BadInput("not-solved")
    return await share.once(call, runner.set_shared, _shared, runner.run)


async def _answered(call: Call, runner: Runner, at: int, taps: str | None, typed: str) -> Message:
    say, round, play = call.say, runner.run.round(at), runner.play(at)
    try:
        result = await play.answer(round, Typed(typed) if taps is None else Tapped(taps))
    except BadInput as unreadable:
        said = lines(inert(say.refusal(unreadable)), verbatim(typed))
        return await screen(call, runner, said, is_typing=True)
    if not result or not result.counted:
        return await onward(call, runner, taps=taps if runner.is_on(at) else _afresh(taps))
    puzzle, verdict = puzzle_in(round), result.text(say)
    if result.verdict.correct:
        return await onward(call, runner, heading(verdict), _afresh(taps))
    cost = run_text.cost(say, runner.run.rules.wrong_seconds) if result.is_a_miss else ""
    message = await screen(call, runner, lines(say.sentences(verdict, cost), verbatim(typed)), taps)
    if taps is not None or not runner.is_on(at):  # a keypad has traced it already
        return message
    return await with_verdict(call.workers, say, message, puzzle, result.verdict)


async def _review(call: Call, runner: Runner, at: int) -> Message:
    if at not in runner.run.ended(call.sent_ms):
        raise BadInput("bad-code")
    message = await results.ending(call, runner, at)
    (buttons,), is_missed = message.rows, at in runner.run.missed(call.sent_ms)
    again = [results.retry_button(runner.run, at, call.say("button.again"))] * is_missed
    return message._replace(rows=[[*again, *buttons]])


def _afresh(taps: str | None) -> str | None:
    """A player who is on the keypad stays on it."""
    return None if taps is None else ""


def _confirmation(call: Call, run: Run, taps: str | None) -> Message:
    say, place = call.say, (run.ref, run.at, *([] if taps is None else [taps]))
    back = button(say("button.keep-trying"), Control.LEG.id("go", *place), main=True)
    sure = button(say("button.give-up"), Control.LEG.id("skip", *place), danger=True)
    return Message(say("run.sure"), [[back, sure]])


async def _shared(call: Call, run: Run) -> Message:
    """With its first puzzle, unsolved, which says what the game is better than words do."""
    say, shared = call.say, await results.SHARINGS[run.mode.called](call, run)
    if call.is_private:
        return share.to_copy(say, shared.result)
    puzzle = puzzle_in(run.round(0))
    text = lines(f"**{puzzle.bare(say)}**", puzzle.task(say), shared.pitch)
    embed = discord.Embed(title=shared.title, description=text, colour=COLOUR)
    return Message(
        lines(f"**{name_of(call.player)}**", shared.result),
        [[shared.play]],
        await picture_of(call, run.legs[0]),
        puzzle.alt(say),
        embed.set_footer(text=shared.legend or None),
    )
