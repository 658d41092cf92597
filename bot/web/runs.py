"""The pages of a run, wherever it is kept: its cover, its legs and its end.

The address names the run and the leg that a request is about, so one that comes twice, or from an
older tab, changes nothing and is shown the present.
"""

import asyncio
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from aiohttp import web

from bot.game.runs.day_crowd import Crowd
from bot.game.runs.run import Run
from bot.game.scores.streaks import Streak
from bot.play import run_text
from bot.play.runner import Runner
from bot.play.values import Hints, streak_news
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Values
from bot.web import answers
from bot.web.answers import Outcome
from bot.web.endings import for_page
from bot.web.game import Shown, Stopwatch, game_page, hints_for
from bot.web.request import BRIDGE, Request
from solver.results import Refusal

STOCKING = web.AppKey("stocking", set[asyncio.Task[None]])

_LASTING = "lang", "seat", "kind"  # the fields that outlast a leg


class Note(StrEnum):
    """Why a run ended so. The page's script loads an end afresh, so this goes in the address."""

    LATE = "late"
    LATE_RIGHT = "late-right"
    LOST = "lost"  # on the next one's cover


class Handled(NamedTuple):
    """What a request did."""

    did: str
    at: int | None = None
    outcome: Outcome = Outcome("")
    said: str = ""
    note: str = ""


async def handle(request: Request, runner: Runner) -> Handled:
    """It counts even if its sender's line drops."""
    return await asyncio.shield(_handle(request, runner))


async def page(
    request: Request,
    runner: Runner,
    handled: Handled,
    streak: Streak | None = None,
    **values: object,
) -> web.Response:
    await runner.stock(ahead=0)
    run, (did, at, *_) = runner.run, handled
    is_just_done = at == run.at - 1 and not (run.running_since_ms or run.rules.is_endless)
    goes_on = did in {"start", "next"} or run.running_since_ms or (run.rules.is_endless and run.at)
    if at is not None and is_just_done and did != "next":
        response = await _leg(request, runner, handled, at, values)
    elif goes_on and not runner.is_over:
        response = await _leg(request, runner, handled, run.at, values)
        await asyncio.shield(runner.see(run.at, request.now_ms()))
    else:
        response = await _between(request, runner, handled.note, streak, values)
    if run.rules.is_endless:
        request.raw.config_dict[STOCKING].add(task := asyncio.create_task(_stock(runner)))
        task.add_done_callback(request.raw.config_dict[STOCKING].discard)
    response.headers["Cache-Control"] = "no-store"
    return response


async def _handle(request: Request, runner: Runner) -> Handled:
    say, did, at = request.say, await request.posted("did"), request.fields.number("leg")
    if not (sent := await answers.in_body(request)):
        await runner.resume(is_reopened=request.raw.method != "POST" or did == "return")
    if (
        request.fields.text("run") != runner.run.ref
        or at is None
        or not 0 <= at < len(runner.run.legs)
    ):
        return Handled(did)
    before = runner.run
    outcome = await answers.judged(request, runner.play(at), before.round(at), sent)
    was_wrong = runner.run.legs[at].progress.wrong > before.legs[at].progress.wrong
    is_wrong = outcome.result and outcome.result.is_a_miss  # as it is after a double tap
    said = run_text.cost(say, before.rules.wrong_seconds) if was_wrong or is_wrong else ""
    if did == "skip" and runner.is_on(at) and runner.run.running_since_ms:
        await runner.skip(at)
        said = say("run.skipped", seconds=before.rules.skip_seconds)
    elif runner.run.score > before.score:
        said = say("run.right")
    is_turned_away = outcome.result and not outcome.result.counted
    if is_turned_away and runner.is_over and not before.legs[at].progress.is_finished:
        return Handled(did, at, outcome, said, Note.LATE_RIGHT if outcome.is_right else Note.LATE)
    return Handled(did, at, outcome, said)


async def _leg(
    request: Request, runner: Runner, handled: Handled, at: int, values: Values
) -> web.Response:
    say, run, play, view = request.say, runner.run, runner.play(at), runner.view(at)
    progress, outcome, earned = view.progress, handled.outcome, [handled.said]
    if handled.at != at:
        _forget_the_leg(request)
        outcome, earned = Outcome(progress.last_taps), earned if run.rules.is_endless else []
    hints = Hints(view)
    if progress.solved_at:
        time = run_text.time_of(say, run, at)
        earned = [say("run.solved-in", time=time) if time else say("run.solved")]
        # It was solved earlier or elsewhere, and the sticks in the address may be any others.
        outcome = outcome if outcome.is_right else Outcome("")
    elif progress.gave_up_at:
        outcome, earned = Outcome(""), []
    else:
        is_asked = handled.did == "hint" and handled.at == at
        hints = await hints_for(request, play, view, outcome.taps, is_asked)
    ending = await runner.ending(at) if progress.is_finished else None
    if ending:
        earned.append(run_text.crowd_line(say, await _crowds(request, run), at))
        earned.append("" if runner.is_over else run_text.pause_line(say, run))
    request.fields |= {"run": run.ref, "leg": str(at)}
    now_ms = request.now_ms()
    left_ms = run.left_ms(now_ms)
    watch = (
        Stopwatch(run.running_ms(now_ms))
        if left_ms is None
        else Stopwatch(left_ms, counts_down=True)
    )
    return await game_page(
        request,
        view.round,
        outcome,
        Shown(hints, bool(progress.solved_at), ending, list(filter(None, earned))),
        counted=run_text.status(say, run, at),
        player=values.get("player", ""),
        seat=f"{run.ref}-{at}",
        watch=None if progress.is_finished or run.hides_clock else watch,
        run=run,
        onward="button.see-result" if runner.is_over else "button.next-puzzle",
        is_finished=progress.is_finished,
    )


async def _between(
    request: Request, runner: Runner, note: str, streak: Streak | None, values: Values
) -> web.Response:
    """Before it, while its clock waits, or after it."""
    say, is_over = request.say, runner.is_over
    await runner.settle()
    run, now_ms = runner.run, runner.ledger.sent_ms
    ends = {
        at: await for_page(request, await runner.ending(at)) for at in run.ended(now_ms) if is_over
    }
    missed, crowds = run.missed(now_ms), await _crowds(request, run)
    note = note or request.fields.text("note")
    _forget_the_leg(request)
    still_holds = not run.has_begun if note == Note.LOST else is_over
    request.fields["note"] = note if note in set(Note) and still_holds else ""
    legs = range(len(run.legs) if is_over else run.at)
    return request.page(
        f"runs/{run.mode.called}.html",
        run=run,
        is_over=is_over,
        note=request.fields["note"],
        name=run_text.name(say, run),
        rules_line=run_text.rules_line(say, run),
        legs=[run_text.leg_line(say, run, at, crowds) for at in legs],
        best=run_text.best_line(say, run),
        worth=run_text.worth_line(say, run, runner.ledger.now) if run.rules.has_streak else "",
        streak=streak,
        news=streak_news(say, streak) if streak and not run.is_past else [],
        result=is_over and not run.rules.has_rival and run_text.to_paste(say, run, streak, None),
        missed=[end for at, end in ends.items() if at in missed],
        solved=[end for at, end in ends.items() if at not in missed],
        **values,
    )


async def _crowds(request: Request, run: Run) -> list[Crowd]:
    """Nothing is stored of visitors, so only a page beside the bot can tell."""
    bridge = request.raw.config_dict.get(BRIDGE)
    return await bridge.server_cache.crowds(run) if bridge and run.at else []


def _forget_the_leg(request: Request) -> None:
    request.fields = Fields({name: request.fields.text(name) for name in _LASTING})


async def _stock(runner: Runner) -> None:
    with suppress(Refusal):  # the next request deals what it lacks
        await runner.stock()
