"""Every command. A module's buttons work once it is imported, so those with no command are too."""

from bot.chat import help
from bot.chat.challenges import challenge
from bot.chat.records import export, forget, stats
from bot.chat.rounds import answering, hints, practice, race, share, touch  # noqa: F401
from bot.chat.runs import archive, doors, own_day, presses, sprint, today  # noqa: F401
from bot.chat.schedules import hello, queue, remind, schedule  # noqa: F401
from bot.chat.scores import leaderboard
from bot.chat.servers import settings
from bot.chat.solving import make10, make10_targets, matchstick, shapes, solving, worksheet  # noqa: F401

COMMANDS = (
    today.command,
    sprint.command,
    make10.command,
    matchstick.command,
    shapes.squares,
    shapes.triangles,
    solving.solve_message,
    doors.daily,
    doors.answer,
    practice.command,
    race.command,
    challenge.command,
    archive.command,
    remind.command,
    stats.command,
    leaderboard.command,
    worksheet.command,
    help.command,
    forget.command,
    schedule.group,
    settings.command,
    export.command,
)
