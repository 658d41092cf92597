"""A run in words that every front end shares."""

from collections.abc import Sequence

from bot.game.rounds.progress import Progress
from bot.game.runs.day_crowd import Crowd
from bot.game.runs.run import Run
from bot.game.scores.streaks import Streak
from bot.i18n.words import Words
from bot.puzzles.registry import MIXED

# Each has a shape of its own, for readers who cannot tell the colours apart.
SOLVED, HELPED, MISSED, TO_PLAY = "🟩", "🟡", "❌", "⏳"


def kind_name(say: Words, kind: str) -> str:
    return say("run.mixed" if kind == MIXED else f"kind.{kind}")


def name(say: Words, run: Run) -> str:
    return say(f"run.{run.mode.called}", number=str(run.number), kind=kind_name(say, run.kind))


def status(say: Words, run: Run, at: int) -> str:
    """Above a leg: which run it is, and how far it has come."""
    if run.rules.is_endless:
        return f"{name(say, run)} · {say('run.score', count=run.score)}"
    place = say("run.place", number=at + 1, total=len(run.legs))
    return f"{name(say, run)} · {place}" if len(run.legs) > 1 else name(say, run)


def rules_line(say: Words, run: Run) -> str:
    minutes = (run.rules.limit_seconds or 0) // 60
    costs = {"wrong": run.rules.wrong_seconds, "skip": run.rules.skip_seconds}
    return say(f"run.{run.mode.called}-rules", minutes=minutes, count=run.rules.legs, **costs)


def pause_line(say: Words, run: Run) -> str:
    """Between two puzzles, if the run cannot wait there for ever."""
    seconds = run.rules.pause_seconds
    return say("run.pause", minutes=seconds // 60) if seconds else ""


def cost(say: Words, seconds: int) -> str:
    return say("run.cost", seconds=seconds) if seconds else ""


def mark(progress: Progress) -> str:
    if not progress.solved_at:
        return MISSED
    return HELPED if progress.hints or progress.wrong else SOLVED


def marks(run: Run) -> str:
    """Of a day."""
    return "".join(mark(part) if part.is_finished else TO_PLAY for _, part in run.legs)


def time_of(say: Words, run: Run, at: int) -> str:
    """Of a leg, if it has one to show."""
    took_ms = run.legs[at].progress.took_ms
    return say.duration(took_ms) if took_ms and not run.hides_clock else ""


def crowd_line(say: Words, crowds: Sequence[Crowd], at: int) -> str:
    percent = crowds[at].percent if crowds else None
    return "" if percent is None else say("today.crowd", percent=percent)


def leg_line(say: Words, run: Run, at: int, crowds: Sequence[Crowd] = ()) -> str:
    dealt, progress = run.legs[at]
    facts = (
        say(f"kind.{dealt.kind}"),
        time_of(say, run, at) if progress.solved_at else say("run.unsolved"),
        say("run.hints", count=progress.hints) if progress.hints else "",
        say("leaderboard.wrong", count=progress.wrong) if progress.wrong else "",
        crowd_line(say, crowds, at),
    )
    return f"{mark(progress)} {' · '.join(filter(None, facts))}"


def worth_line(say: Words, run: Run, now: int) -> str:
    """Of a day: its points, and whether it was too late for any."""
    points = run.tally.points if run.mode.leaderboard else 0
    is_late = run.is_past or run.in_time != run or (now > run.closes_at and run.at < len(run.legs))
    late = say("today.past" if run.is_past else "today.late") if is_late else ""
    return say.sentences(say("today.points", count=points) if points else "", late)


def best_line(say: Words, run: Run) -> str:
    if run.score > run.to_beat:
        return say("run.new-best", best=run.to_beat) if run.to_beat else say("run.first-best")
    return say("run.best", best=run.to_beat) if run.to_beat else ""


def to_paste(say: Words, run: Run, streak: Streak | None, site: str | None) -> str:
    """It spoils nothing."""
    if run.rules.is_endless:
        best = say("run.their-best", best=run.to_beat)
        best = say("run.a-best") if run.score > run.to_beat else best if run.to_beat else ""
        text = " · ".join(filter(None, ["Tenstick", status(say, run, 0), best]))
    else:
        length = streak.length if streak and not run.is_past else 0
        facts = (
            f"⏱ {say.duration(run.shown_ms)}" if run.shown_ms else "",
            f"🔥 {length}" if length else "",
            say("today.played-later") if run.in_time != run else "",
        )
        text = f"Tenstick #{run.number} {marks(run)}\n{' · '.join(filter(None, facts))}".strip()
    return f"{text}\n{site}/{run.mode.called}" if site else text
