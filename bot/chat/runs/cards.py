"""A bout as its chat sees it. No time is shown until both have played."""

from bot.chat import language
from bot.chat.announcements import duels_button
from bot.chat.call import Call
from bot.chat.controls import Control, Item, button
from bot.chat.message import Message, from_now, heading, lines, name_of, small
from bot.game.members import Player
from bot.game.runs import bouts
from bot.game.runs.bouts import Standing
from bot.game.runs.run import Run
from bot.i18n.words import Words
from bot.play import run_text


async def card(call: Call, standing: Standing, ping: int | None = None) -> Message:
    bout = standing.bout
    say = language.for_channel((await call.cached_server()).server, bout.locale)
    author, *opponent = players = _players(say, standing)
    has_two = sum(not bouts.is_forgotten(player.id) for player in players) == 2

    def pressing(action: str, *, main: bool = False) -> Item:
        return button(say(f"button.{action}"), Control.BOUT.id(action, bout.ref), main=main)

    if standing.is_decided:
        return Message(lines(*outcome(say, standing)), [[pressing("rematch", main=True)] * has_two])
    who = say("duel.open", name=name_of(author))
    if opponent:
        who = say("duel.between", first=name_of(author), second=name_of(opponent[0]))
    text = lines(
        f"<@{ping}>" if ping else "",
        heading(who),
        f"{run_text.kind_name(say, bout.kind)} · {say(f'level.{bout.level}')}",
    )
    if standing.has_lapsed(call.now):
        return Message(lines(text, say("duel.lapsed")), [[pressing("rematch")] * has_two])
    played = (
        say("duel.has-played", name=name_of(player))
        for player in players
        if (run := standing.runs.get(player.id)) and run.is_over(call.sent_ms)
    )
    rules = run_text.rules(say, bouts.new_run(bout, call.now))
    return Message(
        lines(
            text,
            *played,
            small(say.sentences(rules, say("duel.closes", when=from_now(bout.closes_at)))),
        ),
        [
            [pressing("start", main=True), pressing("result")],
            [duels_button(say, decline=True)] if opponent else [],
        ],
        ping=ping,
    )


def outcome(say: Words, standing: Standing) -> list[str]:
    first, second = players = _players(say, standing)
    winner = next((player for player in players if player.id == standing.winner_id), None)
    score = say(
        "duel.score",
        first=name_of(first),
        second=name_of(second),
        score=f"{standing.wins[first.id]}–{standing.wins[second.id]}",
    )
    draws = say("duel.draws", count=standing.wins[None]) if standing.wins[None] else ""
    return [
        heading(say("duel.won", name=name_of(winner)) if winner else say("duel.drawn")),
        *(f"{name_of(player)} · {time_of(say, standing.runs[player.id])}" for player in players),
        f"{score} {draws}".strip(),
    ]


def _players(say: Words, standing: Standing) -> list[Player]:
    return [
        player._replace(name=say("duel.forgotten")) if bouts.is_forgotten(player.id) else player
        for player in standing.players
    ]


def time_of(say: Words, run: Run) -> str:
    if not run.score:
        return say("run.unsolved")
    time, wrong = say.duration(run.took_ms), run.legs[0].progress.wrong
    penalty = say("duel.penalty", count=wrong, seconds=wrong * run.pace.wrong)
    return say("list.aside", text=time, aside=penalty) if wrong else time
