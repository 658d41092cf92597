"""Answering a round: `/daily`, `/answer`, the form, hints and sharing."""

from typing import Any

import discord
from discord import app_commands, ui

from bot.chat import announcements
from bot.chat.call import Call, handles, server_words
from bot.chat.controls import Control, button, menu
from bot.chat.message import Message, lines, mention, moment, small
from bot.chat.slash import slash
from bot.chat.verdicts import outcome
from bot.game import plays, races, rounds, schedules, streaks
from bot.game.schedules import MIXED
from bot.replies.looks import LOOKS
from bot.store.models import Round
from solver import BadInput

_MAX_ANSWER = 80  # so that it fits in a menu's id while the player picks a round
_MAX_MISSES_SHOWN = 9


@slash("daily")
async def daily(call: Call) -> None:
    await call.reply(_in_the_round_meant(call, ""))


@slash("answer")
async def answer(call: Call, answer: app_commands.Range[str, 1, _MAX_ANSWER]) -> None:
    await call.reply(_in_the_round_meant(call, answer))


@handles(Control.PICK_ROUND)
async def _picked(call: Call, *typed: str) -> None:
    async def work() -> Message:
        return await _in_round(call, await call.round(call.chosen or "0"), ":".join(typed))

    await call.update(work(), allowed=call.on_private_message)


@handles(Control.ANSWER)
async def _open_form(call: Call, round_id: str, kind: str, code: str) -> None:
    """A form cannot be deferred, so this reads nothing but the button's id."""
    say, look = call.say, LOOKS[kind]
    form = ui.Modal(title=say("form.title"), custom_id=Control.SUBMIT.id(round_id))
    field: ui.TextInput[Any] = ui.TextInput(
        custom_id="answer", placeholder=say(f"form.{kind}"), max_length=_MAX_ANSWER
    )
    form.add_item(
        ui.Label(text=look.shown(code), description=look.rule(say, code), component=field)
    )
    form.stop()
    await call.interaction.response.send_modal(form)


@handles(Control.SUBMIT)
async def _submitted(call: Call, round_id: str) -> None:
    data: dict[str, Any] = dict(call.interaction.data or {})
    part = data["components"][0]
    typed = (part.get("component") or part["components"][0])["value"]

    async def work() -> Message:
        return await _attempt(call, await call.round(round_id), typed)

    await call.reply(work())


@handles(Control.HINT)
async def _hint(call: Call, round_id: str, seen: str) -> None:
    async def work() -> Message:
        round, say = await call.round(round_id), call.say
        hints = await plays.hint(
            call.database, call.workers, round, call.user_id, int(seen), call.now
        )
        count = len(hints.given)
        note = say("hint.tally", count=count, total=hints.total)
        buttons = [announcements.answer_button(say, round)]
        buttons += [announcements.hint_button(say, round, count)] * (count < hints.total)
        given = (LOOKS[round.kind].hint(say, round.puzzle, hint) for hint in hints.given)
        return Message(
            lines(*given, small(say.sentences(note, say("hint.cost") * hints.charged))), [buttons]
        )

    await call.update(work(), allowed=seen != "0" and call.on_private_message)


@handles(Control.SHARE)
async def _share(call: Call, round_id: str) -> None:
    async def work() -> Message:
        round = await call.round(round_id)
        play = await plays.of_player(call.database, round, call.user_id)
        if not play or not play.solved_at:
            raise BadInput("not-solved")
        say = (
            server_words(await call.server(), call.interaction.guild)
            if round.server_id
            else call.say
        )
        trail = "💡" * play.hints + "⬛" * min(play.tries - 1, _MAX_MISSES_SHOWN) + "🟩"
        if round.schedule_id:
            streak = await streaks.streak(call.database, round.schedule_id, call.user_id, call.now)
            trail += f" · {say('play.streak', count=streak)}" * (streak > 1)
        solved = say(
            "play.shared", name=mention(call.user_id), round=announcements.title(say, round)
        )
        return Message(lines(solved, trail))

    await call.reply(work(), private=False)


async def _in_the_round_meant(call: Call, typed: str) -> Message:
    say, channel = call.say, call.interaction.channel
    if racing := await races.current(
        call.database, call.server_id, call.interaction.channel_id, call.now
    ):
        return await _in_round(call, racing, typed)
    running = [
        r
        for r in await rounds.open_in(call.database, call.server_id, call.now)
        if _can_see(call, r)
    ]
    here = [call.interaction.channel_id] + (
        [channel.parent_id] if isinstance(channel, discord.Thread) else []
    )
    meant = rounds.meant(running, here)
    if len(meant) > 1:
        options = [
            (f"{announcements.title(say, r)} · {LOOKS[r.kind].shown(r.puzzle)}", r.id)
            for r in meant
        ]
        return Message(
            say("round.which"), [[menu(say("round.pick"), Control.PICK_ROUND.id(typed), options)]]
        )
    if meant:
        return await _in_round(call, meant[0], typed)
    late = (
        await rounds.last_closed(call.database, call.server_id, here[0], call.now)
        if typed
        else None
    )
    if late and _can_see(call, late):
        return await _attempt(call, late, typed)
    coming = [
        s.next_at for s in await schedules.of_server(call.database, call.server_id) if s.next_at
    ]
    text = say("round.next", when=moment(min(coming))) if coming else say("round.unscheduled")
    return Message(
        say.sentences(say("round.none"), text),
        [[button(say("button.practise"), Control.PRACTISE.id(MIXED))]],
    )


async def _in_round(call: Call, round: Round, typed: str) -> Message:
    if typed:
        return await _attempt(call, round, typed)
    return await announcements.puzzle(call.services, call.say, round)


async def _attempt(call: Call, round: Round, typed: str) -> Message:
    attempt = await plays.answer(call.database, call.workers, round, call.user_id, typed, call.now)
    return await outcome(call, round, attempt)


def _can_see(call: Call, round: Round) -> bool:
    """The members of a private thread are not known, so its round is offered only inside it."""
    guild, member = call.interaction.guild, call.interaction.user
    if round.channel_id == call.interaction.channel_id:
        return True
    channel = guild.get_channel_or_thread(round.channel_id or 0) if guild else None
    if channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
        return False
    return isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
