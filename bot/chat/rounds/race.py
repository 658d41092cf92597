"""`/race`: a lobby, then a few puzzles in a row. The first right answer takes each."""

from discord import app_commands

from bot.chat.calls.call import Call, handles
from bot.chat.calls.posting import require_postable
from bot.chat.calls.slash import choices, slash
from bot.chat.ui import language
from bot.chat.ui.controls import Control, button
from bot.chat.ui.message import Message, from_now, heading, lines, name_of, small
from bot.game.rounds import races
from bot.game.servers import members
from bot.i18n.words import Words
from bot.play.view import View
from bot.puzzles.registry import KINDS, MIXED
from bot.store.models import Round
from solver import BadInput, Level

_NAMES_SHOWN = 15


@slash("race")
@app_commands.choices(kind=choices("kind", KINDS), difficulty=choices("level", Level))
async def command(
    call: Call,
    kind: str = MIXED,
    difficulty: str = "easy",
    puzzles: app_commands.Range[int, 2, races.MAX_PUZZLES] = races.DEFAULT_PUZZLES,
) -> None:
    call.require_voice()

    async def work(call: Call) -> Message:
        channel_id = call.interaction.channel_id or 0
        await require_postable(call, channel_id, as_text=True)
        locale = language.of_race(call.interaction)
        server, level, clock = await call.server(), Level(difficulty), call.services.clock
        first = await races.start(
            call.database,
            call.workers,
            server,
            channel_id,
            kind,
            level,
            puzzles,
            clock,
            locale,
            call.user_id,
        )
        await call.play.join(first)
        return await _lobby(call, first)

    await call.reply(work, private=False)


@handles(Control.RACE)
async def _pressed(call: Call, action: str, ref: str) -> None:
    async def work(call: Call) -> Message:
        round = await call.access.race(ref)
        if action != "stop" and round.opens_at <= call.now:
            raise BadInput("race-begun")
        if action == "join":
            await call.play.join(round)
        elif call.user_id != round.author_id and not call.is_admin:
            raise BadInput("not-your-race")
        elif action == "start":
            await races.hurry(call.database, round, call.now)
        else:
            await races.stop(call.database, round, call.now)
            return Message((await _aloud(call, round))("race.stopped", name=name_of(call.player)))
        return await _lobby(call, await call.access.race(ref))

    message = call.interaction.message
    await call.update(work, allowed=bool(message and not message.embeds))  # a lobby has none


async def _lobby(call: Call, first: Round) -> Message:
    say, players = await _aloud(call, first), await races.joined(call.database, first)
    started = say("race.nameless")  # its starter has been forgotten
    if starter_id := first.author_id:
        starter = (await members.named(call.database, first.server_id, [starter_id]))[starter_id]
        started = say("race.started", name=name_of(starter))
    names = [*map(name_of, players[:_NAMES_SHOWN]), *(["…"] if players[_NAMES_SHOWN:] else [])]
    count = await races.length(call.database, first)
    text = lines(
        heading(started),
        say("race.starting", count=count, seconds=races.ROUND_SECONDS[Level(first.level)]),
        say("race.players", count=len(players), names=say("list.comma").join(names)),
        say("race.begins", when=from_now(first.opens_at)),
        small(say("race.unranked-yet")) if View(first, call.now).is_unranked else "",
    )
    is_late = first.opens_at <= call.now + races.GAP_SECONDS
    join, start, stop = (Control.RACE.id(action, first.ref) for action in ("join", "start", "stop"))
    buttons = [
        button(say("button.join"), join, main=True, disabled=is_late),
        button(say("button.start-now"), start, disabled=is_late),
        button(say("button.stop-race"), stop),
    ]
    return Message(text, [buttons])


async def _aloud(call: Call, round: Round) -> Words:
    return language.for_channel(await call.server(), round.locale, call.interaction.guild)
