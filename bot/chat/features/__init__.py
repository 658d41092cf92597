"""One module for each thing that people do in Discord."""

from bot.chat.features import (
    answering,
    archive,
    challenge,
    export,
    forget,
    hello,  # noqa: F401 (it has controls, but no command)
    help,
    hints,  # noqa: F401 (it has controls, but no command)
    make10,
    make10_targets,  # noqa: F401 (it is reached through another's command)
    matchstick,
    play,
    queue,  # noqa: F401 (its commands are in the schedule group)
    race,
    remind,
    runs,  # noqa: F401 (it has controls, but no command)
    schedule,
    settings,
    shapes,
    share,  # noqa: F401 (it has controls, but no command)
    solving,
    sprint,
    standings,
    stats,
    today,
    touch,  # noqa: F401 (it has controls, but no command)
    worksheet,
)

COMMANDS = (
    today.today,
    sprint.sprint,
    make10.make10,
    matchstick.matchstick,
    shapes.squares,
    shapes.triangles,
    solving.solve_message,
    answering.daily,
    answering.answer,
    play.play,
    race.race,
    challenge.challenge,
    archive.archive,
    remind.remind,
    stats.stats,
    standings.leaderboard,
    worksheet.worksheet,
    help.help,
    forget.forget_me,
    schedule.group,
    settings.settings,
    export.export,
)
