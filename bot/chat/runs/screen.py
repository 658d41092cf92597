"""The message of a run that is under way."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.calls.call import Call
from bot.chat.calls.last_shown import leg_ref
from bot.chat.rounds import inputs
from bot.chat.runs import results
from bot.chat.ui.controls import BY_TOUCH, Control, Item, button
from bot.chat.ui.message import COLOUR, Message, from_now, lines, small
from bot.drawing.files import Picture
from bot.game.runs.run import Leg, Run
from bot.play import run_text
from bot.play.runner import AHEAD, Runner
from bot.play.values import Hints
from bot.play.view import puzzle_in
from bot.puzzles.protocol import Illustration
from bot.puzzles.registry import puzzle_of
from bot.workers.pool import Lane

_LAST_ANSWER_SECONDS = 1.5  # for one that was sent just before the time was up


async def screen(
    call: Call, runner: Runner, said: str = "", taps: str | None = None, *, is_typing: bool = False
) -> Message:
    """The leg that is to be played now, or the run's end. With `taps`, it has a keypad.

    A figure has its numbers only for a player who `is_typing`.
    """
    await runner.stock(ahead=0)
    if runner.is_over:
        call.services.alarms.clear(runner.run.ref)
        return await results.result(call, runner, said, _touch(taps))
    say, run, at = call.say, runner.run, runner.run.at
    call.note_shown(leg_ref(run.ref, at))
    view = runner.view(at)
    puzzle, hints = puzzle_in(view.round), await runner.play(at).hints_so_far(view, taps or "")
    text = [f"**{puzzle.bare(say)}**", puzzle.task(say), _clock(call, run)]
    numbered = puzzle.numbered_illustration() if is_typing else None
    if taps is None:
        picture: Picture | None = await _as_it_stands(call, run.legs[at], hints, numbered)
        rows = _controls(call, run, hints, bool(numbered))
        prompt = [say("play.by-numbers")] if numbered else []
    else:
        picture = await inputs.keypad_picture(call, puzzle, taps, hints.given, is_stored=bool(said))
        prompt, rows = inputs.keypad(say, puzzle, taps, partial(Control.LEG.id, "tap", run.ref, at))
        rows[-1] += [
            _answer_button(call, run, "button.type", main=False),
            *_aids(call, run, hints, taps),
        ]
    embed = discord.Embed(
        title=run_text.status(say, run, at), description=lines(*text, *prompt), colour=COLOUR
    )
    embed.set_footer(text=f"{say(f'kind.{view.round.kind}')} · {say(f'level.{view.round.level}')}")
    return Message(
        lines(said, *inputs.hint_lines(say, hints)),
        rows,
        picture,
        puzzle.alt(say),
        embed,
        puzzle.art,
        delivered=partial(_delivered, call, runner, at),
    )


async def onward(call: Call, runner: Runner, said: str = "", taps: str | None = None) -> Message:
    """After a turn. Between puzzles that have an ending, the clock waits for the player."""
    run, say = runner.run, call.say
    if runner.is_over or run.rules.is_endless or run.running_since_ms or not run.at:
        return await screen(call, runner, said, taps)
    crowds = await call.services.server_cache.crowds(run)
    done = (run_text.leg_line(say, run, at, crowds) for at in range(run.at))
    going = Control.LEG.id("go", run.ref, run.at, *([] if taps is None else [""]))
    note = "" if run.hides_clock else say("run.clock-waits")
    if (left_ms := run.pause_left_ms(call.services.timer())) is not None:
        note = say.sentences(note, run_text.pause_line(say, run))
        _set_alarm(call, run, left_ms)
    last = await results.ending(call, runner, run.at - 1, said, _touch(taps))
    buttons = [button(say("button.next-puzzle"), going, main=True), *last.rows[0]]
    return last._replace(content=lines(*done, small(note)), rows=[buttons])


def _touch(taps: str | None) -> str:
    return "" if taps is None else BY_TOUCH


def _clock(call: Call, run: Run) -> str:
    if run.hides_clock:
        return ""
    now_ms = call.services.timer()
    if (left_ms := run.left_ms(now_ms)) is not None:
        ends = from_now(round((now_ms + left_ms) / 1000))  # which shows seconds only at the end
        return call.say("run.ends", left=call.say.duration(left_ms), when=ends)
    if run.running_since_ms:
        return call.say("round.running-since", when=from_now(run.running_since_ms // 1000))
    return call.say("round.running")


def _controls(call: Call, run: Run, hints: Hints, is_numbered: bool) -> list[list[Item]]:
    way_in = ("button.type-numbers", inputs.FORM) if is_numbered else ("button.answer",)
    first, (*hint, leaving) = [_answer_button(call, run, *way_in)], _aids(call, run, hints, None)
    if puzzle_in(run.round(run.at)).can_be_tapped:
        touch = Control.LEG.id("tap", run.ref, run.at, "")
        first.append(button(call.say("button.touch"), touch))
    return [first + hint, [*board_button(call, run), leaving]]


def _answer_button(call: Call, run: Run, label: str, *step: str, main: bool = True) -> Item:
    kind, code, *_ = run.legs[run.at].dealt
    opening = Control.LEG_ANSWER.id(run.ref, run.at, kind, code, *step)
    return button(call.say(label), opening, main=main)


def _aids(call: Call, run: Run, hints: Hints, taps: str | None) -> Sequence[Item]:
    """Hint, if it has any, and the way out of this leg."""
    say = call.say

    def doing(action: str) -> str:
        return Control.LEG.id(action, run.ref, run.at, *([] if taps is None else [taps]))

    asking = button(say(hints.view.hint_label), doing("hint"), disabled=not hints.has_more)
    hint = [asking] if hints.view.has_hints else []
    if run.rules.is_endless:
        return [*hint, button(say("button.skip", seconds=run.rules.skip_seconds), doing("skip"))]
    return [*hint, button(say("button.give-up"), doing("ask"))]


def board_button(call: Call, run: Run) -> list[Item]:
    opening = button(call.say("button.board"), Control.RUN.id("open", run.ref))
    return [opening] if call.services.public_url else []


async def _delivered(call: Call, runner: Runner, at: int, at_ms: int) -> None:
    await runner.see(at, at_ms)
    if (left_ms := runner.run.left_ms(call.services.timer())) is not None:
        _set_alarm(call, runner.run, left_ms)
    await make_ready(call, runner)


def _set_alarm(call: Call, run: Run, left_ms: int) -> None:
    seconds = left_ms / 1000 + _LAST_ANSWER_SECONDS
    call.services.alarms.set(run.ref, seconds, partial(call.amend, _time_is_up, run.ref))


async def _time_is_up(call: Call, ref: str) -> Message:
    """The player may have gone on elsewhere, so it must start no clock."""
    return await onward(call, Runner(call.workers, call.ledger, await call.access.run(ref)))


async def make_ready(call: Call, runner: Runner) -> None:
    async with call.services.underway.work():
        await runner.stock()
        for leg in runner.run.legs[runner.run.at :][: 1 + AHEAD]:
            await picture_of(call, leg)


async def _as_it_stands(
    call: Call, leg: Leg, hints: Hints, numbered: Illustration | None
) -> Picture:
    puzzle, workers = puzzle_in(hints.view.round), call.workers.urgent()
    if numbered:
        return await numbered.picture(workers)
    marked = await puzzle.hint_picture(workers, "", hints.given) if hints.given else None
    return marked or await picture_of(call, leg)


async def picture_of(call: Call, leg: Leg) -> Picture:
    puzzle, workers = puzzle_of(leg.dealt.kind, leg.dealt.puzzle), call.workers.urgent()
    return await call.services.pictures.get(
        puzzle.code, lambda: workers.run(Lane.STEADY, puzzle.picture)
    )
