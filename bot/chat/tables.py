"""A standing in words, for a leaderboard or a recap."""

from bot.game.standings import Standing
from bot.i18n.words import Words


def merits(say: Words, standing: Standing) -> str:
    """Its points and solves, and then whatever parts it from others with those points."""
    tally = standing.tally
    time = f"⏱ {say.duration(tally.took_ms)}" if tally.took_ms else say("leaderboard.no-clock")
    if tally.took_ms and tally.untimed:
        time = say("leaderboard.untimed", time=time, count=tally.untimed)
    reasons = {
        "time": time,
        "ways": say("leaderboard.ways", count=tally.ways),
        "wrong": say("leaderboard.wrong", count=tally.wrong),
    }
    earned = say("leaderboard.earned", points=tally.points, solved=tally.solved)
    return " · ".join([earned, *(reasons[reason] for reason in standing.parted_by)])
