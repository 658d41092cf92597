"""A run in words that every front end shares."""

from bot.game.rounds.progress import Progress
from bot.game.runs.run import Run
from bot.game.scores.streaks import Streak
from bot.i18n.words import Words
from bot.play.runner import Answered
from bot.puzzles.registry import MIXED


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
    wrong, skip = run.rules.wrong_seconds, run.rules.skip_seconds
    return say(f"run.{run.mode.called}-rules", minutes=minutes, wrong=wrong, skip=skip)


def cost(say: Words, seconds: int) -> str:
    return say("run.cost", seconds=seconds) if seconds else ""


def mark(progress: Progress) -> str:
    if not progress.solved_at:
        return "⬛"
    return "🟨" if progress.hints or progress.wrong else "🟩"


def summary(say: Words, run: Run) -> str:
    """Of a day, for a leaderboard. A puzzle that is still to be played is blank."""
    marks = "".join(mark(part) if part.is_finished else "⬜" for _, part in run.legs)
    hints = say("run.hints", count=run.hints) if run.hints else ""
    return " · ".join(filter(None, [marks, hints, say.duration(run.took_ms)]))


def leg_line(say: Words, run: Run, at: int) -> str:
    dealt, progress = run.legs[at]
    facts = (
        say(f"kind.{dealt.kind}"),
        say.duration(progress.took_ms or 0) if progress.solved_at else say("run.unsolved"),
        say("run.hints", count=progress.hints) if progress.hints else "",
        say("leaderboard.wrong", count=progress.wrong) if progress.wrong else "",
    )
    return f"{mark(progress)} {' · '.join(filter(None, facts))}"


def answer_line(say: Words, answered: Answered) -> str:
    """The simplest answer."""
    answers = answered.shortlist.answers
    return answered.puzzle.answer_text(say, answers[0]) if answers else say("run.secret")


def best_line(say: Words, run: Run) -> str:
    if run.score > run.to_beat:
        return say("run.new-best", best=run.to_beat) if run.to_beat else say("run.first-best")
    return say("run.best", best=run.to_beat) if run.to_beat else ""


def to_paste(say: Words, run: Run, streak: Streak | None, site: str | None) -> str:
    """It spoils nothing."""
    if run.rules.is_endless:
        text = f"Tenstick · {status(say, run, 0)}"
    else:
        fire = f" · 🔥 {streak.length}" if streak and streak.length else ""
        grid = "".join(mark(progress) for _, progress in run.legs)
        text = f"Tenstick #{run.number} {grid}\n⏱ {say.duration(run.took_ms)}{fire}"
    return f"{text}\n{site}/{run.mode.called}" if site else text
