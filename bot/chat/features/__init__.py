"""One module for each thing that people do in Discord."""

from bot.chat.features import (
    answering,
    forget,
    help,
    make10,
    matchstick,
    play,
    race,
    schedule,
    settings,
    squares,
    standings,
    touch,  # noqa: F401 (it has controls, but no command)
)

COMMANDS = (
    make10.make10,
    matchstick.matchstick,
    squares.squares,
    answering.daily,
    answering.answer,
    play.play,
    race.race,
    standings.stats,
    standings.leaderboard,
    help.help,
    forget.forget_me,
    schedule.group,
    settings.settings,
)
