"""What a player is told after an answer, typed or tapped."""

from bot.chat.calls.call import Call
from bot.chat.rounds.illustrations import with_verdict
from bot.chat.rounds.messages import answer_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import Message, heading, lines, small, verbatim
from bot.i18n.words import Words
from bot.play.values import Result
from bot.play.view import View, puzzle_in, title
from bot.puzzles.protocol import Puzzle
from bot.store.models import Round
from bot.workers.pool import Lane


def try_again(say: Words, round: Round, why: str, typed: str) -> Message:
    """The form reads what was typed back from this message."""
    content = lines(why, verbatim(typed), _about(say, round))
    return Message(content, [[answer_button(say, round, "button.again")]])


async def judged(call: Call, result: Result, typed: str) -> Message:
    """Of a typed answer."""
    message, puzzle = outcome(call.say, result, typed), puzzle_in(result.view.round)
    return await with_verdict(call.workers, call.say, message, puzzle, result.verdict)


def outcome(say: Words, result: Result, typed: str = "") -> Message:
    view, round = result.view, result.view.round
    verdict, about = result.text(say), _about(say, round)
    if not result.counted:
        return Message(lines(verdict, view.why_closed(say), about), [[_onward(say, view)]])
    if not result.verdict.correct:
        return try_again(say, round, verdict, typed)
    earned = result.reward.text(say) if result.reward else ""
    if view.is_raced:
        earned = say("race.unranked-yet") if view.is_unranked else earned
        return Message(lines(heading(verdict), say.sentences(say("race.yours"), earned), about))
    buttons = []
    if result.found < result.ideas:
        buttons.append(answer_button(say, round, "button.another"))
        if view.may_give_up:
            buttons.append(button(say("button.show-all"), Control.GIVE_UP.id(round.ref)))
    buttons += [button(say("button.share"), Control.SHARE.id(round.ref)), _onward(say, view)]
    note = say("play.repeat") if result.repeat else earned
    return Message(lines(heading(verdict), note, result.left_to_find(say), about), [buttons])


async def checked(call: Call, puzzle: Puzzle, answer: str) -> Message:
    """Outside any round."""
    verdict = await call.workers.run(Lane.QUICK, puzzle.check, answer)
    as_read = small(puzzle.question(call.say))
    message = Message(lines(puzzle.verdict_text(call.say, verdict), as_read))
    return await with_verdict(call.workers, call.say, message, puzzle, verdict)


def _about(say: Words, round: Round) -> str:
    return small(f"{title(say, round)} · {puzzle_in(round).title(say)}")


def _onward(say: Words, view: View) -> Item:
    round = view.round
    if view.is_private:
        return button(say("button.next"), Control.NEXT.id(round.ref))
    return button(say("button.practise"), Control.PRACTISE.id(round.kind))
