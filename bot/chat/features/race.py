"""`/race`: a few puzzles in a row, and the first right answer takes each."""

from discord import app_commands

from bot.chat import language
from bot.chat.call import Call
from bot.chat.message import Message, heading, lines, name_of
from bot.chat.schedule_report import require_access
from bot.chat.slash import choices, slash
from bot.game import races
from bot.puzzles.registry import KINDS, MIXED
from solver import Level


@slash("race")
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", Level))
async def race(
    call: Call,
    kind: str = MIXED,
    difficulty: str = "easy",
    puzzles: app_commands.Range[int, 2, races.MAX_PUZZLES] = races.DEFAULT_PUZZLES,
) -> None:
    level = Level(difficulty)

    async def work(call: Call) -> Message:
        channel_id = call.interaction.channel_id or 0
        await require_access(call, channel_id)
        server, guild = await call.server(), call.interaction.guild
        has_locale = guild and "COMMUNITY" in guild.features
        locale = None if has_locale else call.interaction.locale.value
        await races.start(
            call.database,
            call.workers,
            server,
            channel_id,
            kind,
            level,
            puzzles,
            call.services.clock,
            locale,
        )
        say = language.for_channel(server, locale, guild)
        rules = say("race.starting", count=puzzles, seconds=races.ROUND_SECONDS[level])
        return Message(lines(heading(say("race.started", name=name_of(call.player))), rules))

    await call.reply(work, private=False)
