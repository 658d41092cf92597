"""A duel as its chat sees it. No time, puzzle or answer is shown until both have played."""

import discord

from bot.chat.calls.call import Call
from bot.chat.rounds import endings
from bot.chat.ui.buttons import decline_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import COLOUR, Message, from_now, heading, lines, name_of, small
from bot.game.challenges import duels
from bot.game.challenges.duels import DuelState
from bot.game.rounds import spoilers
from bot.game.runs.run import Run
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.endings import ending_of
from bot.play.view import puzzle_in
from bot.puzzles.registry import CLIMBING
from bot.store.models import Duel


def brief(say: Words, state: DuelState, now_ms: int, ping: int | None = None) -> Message:
    """The invitation, or what it becomes."""
    duel, (author, *opponent) = state.duel, _players(say, state)
    if state.is_decided:
        return Message(
            lines(*outcome(say, state)), [[*_rematch(say, state), _press(say, state, "result")]]
        )
    who = say("duel.open", name=name_of(author))
    if opponent:
        who = say("duel.between", first=name_of(author), second=name_of(opponent[0]))
    level = say("duel.climbing" if duel.level == CLIMBING else f"level.{duel.level}")
    text = lines(
        f"<@{ping}>" if ping else "",
        heading(who),
        f"{run_text.kind_name(say, duel.kind)} · {level}",
    )
    if state.is_over(now_ms):
        return Message(
            lines(text, say("duel.lapsed" if opponent else "duel.untaken")), [_rematch(say, state)]
        )
    played = (
        say("duel.has-played", name=name_of(player))
        for player in (author, *opponent)
        if (run := state.sides.get(player.id)) and run.is_over(now_ms)
    )
    rules = run_text.rules_line(say, duels.new_run(duel, duel.opens_at))
    closes = say("duel.closes", when=from_now(duel.closes_at))
    return Message(
        lines(text, *played, small(say.sentences(rules, closes))),
        [
            [_press(say, state, "start", main=True), _press(say, state, "result")],
            [decline_button(say, decline=True)] if opponent else [],
        ],
        ping=ping,
    )


def taken(say: Words, duel: Duel, taker: Player) -> Message:
    """For the author of an open one. Nothing closes this message, so its button is always right."""
    author = Player(duel.author_id, duel.author_name)
    who = say("duel.between", first=name_of(author), second=name_of(taker))
    opening = button(say("button.to-duel"), Control.DUEL.id("start", duel.ref), main=True)
    return Message(lines(f"<@{author.id}>", heading(who)), [[opening]], ping=author.id)


async def result(call: Call, say: Words, state: DuelState) -> Message:
    """Of one that is decided: each puzzle, with what each player made of it."""
    embed, sides = (
        discord.Embed(colour=COLOUR),
        [(p, state.sides[p.id]) for p in _players(say, state)],
    )
    (_, run), drawn = sides[0], list[endings.Answer]()

    def shown(answer: endings.Answer) -> str:
        if answer not in drawn:
            drawn.append(answer)
        return endings.lettered(
            drawn.index(answer), endings.bold(answer[0].answer_text(say, answer[1]))
        )

    for at in range(len(run.legs)):
        round = run.round(at)
        round.server_id, puzzle = run.server_id, puzzle_in(round)
        is_hidden = await spoilers.hidden_until(call.database, round, call.now)
        texts, answers = [puzzle.task(say)], [side.legs[at].progress.answer for _, side in sides]
        for (player, side), answer in zip(sides, answers, strict=True):
            theirs = shown((puzzle, answer)) if answer and not is_hidden else ""
            facts = (
                f"{run_text.mark(side.legs[at].progress)} {name_of(player)}",
                _time_of(say, side, at),
                theirs,
            )
            texts.append(" · ".join(filter(None, facts)))
        if is_hidden:
            texts.append(say("ending.secret"))
        elif not any(answers) and (
            right := (await ending_of(call.workers, round.kind, round.puzzle)).answer
        ):
            texts.append(say("ending.answer", answer=shown((puzzle, right.answer))))
        embed.add_field(
            name=f"{say(f'kind.{round.kind}')} · {puzzle.bare(say)}", value=lines(*texts)
        )
    message = Message(lines(*outcome(say, state)), [_rematch(say, state)], embed=embed)
    return await endings.with_sheet(call.workers, say, message, drawn)


def outcome(say: Words, state: DuelState) -> list[str]:
    first, second = players = _players(say, state)
    winner = next((player for player in players if player.id == state.winner_id), None)
    score = say(
        "duel.score",
        first=name_of(first),
        second=name_of(second),
        score=f"{state.wins[first.id]}–{state.wins[second.id]}",
    )
    draws = say("duel.draws", count=state.wins[None]) if state.wins[None] else ""
    return [
        heading(say("duel.won", name=name_of(winner)) if winner else say("duel.drawn")),
        *(f"{name_of(player)} · {total_of(say, state.sides[player.id])}" for player in players),
        f"{score} {draws}".strip(),
    ]


def total_of(say: Words, run: Run) -> str:
    if len(run.legs) == 1:
        return _time_of(say, run, 0)
    solved = say("run.score", count=run.score)
    return f"{solved} · {say.duration(duels.time_ms(run))}" if run.score else solved


def line(say: Words, state: DuelState, user_id: int, now_ms: int) -> str:
    """How it stands, for one of its players."""
    rival = next((player for player in _players(say, state) if player.id != user_id), None)
    if state.is_decided:
        how = {user_id: "won", None: "drawn"}.get(state.winner_id, "lost")
    else:
        how = "lapsed" if state.is_over(now_ms) else "open"
    whom = say("duel.against", name=name_of(rival)) if rival else say("duel.against-anyone")
    return f"{whom} · {from_now(state.duel.opens_at)} · {say(f'duel.is-{how}')}"


def _press(say: Words, state: DuelState, action: str, *, main: bool = False) -> Item:
    return button(say(f"button.{action}"), Control.DUEL.id(action, state.duel.ref), main=main)


def _rematch(say: Words, state: DuelState) -> list[Item]:
    has_two = sum(not duels.is_forgotten(player.id) for player in state.players) == 2
    return [_press(say, state, "rematch", main=state.is_decided)] * has_two


def _players(say: Words, state: DuelState) -> list[Player]:
    return [
        player._replace(name=say("duel.forgotten")) if duels.is_forgotten(player.id) else player
        for player in state.players
    ]


def _time_of(say: Words, run: Run, at: int) -> str:
    if not (progress := run.legs[at].progress).solved_at:
        return say("run.unsolved")
    time, wrong = say.duration(run.solving_ms(at)), progress.wrong
    penalty = say("duel.penalty", count=wrong, seconds=wrong * run.rules.wrong_seconds)
    return say("list.aside", text=time, aside=penalty) if wrong else time
