"""What a player is told after an answer, typed or tapped."""

from bot.chat.calls.call import Call
from bot.chat.rounds import endings
from bot.chat.rounds.messages import answer_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import Message, heading, hidden, lines, small, verbatim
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


async def judged(call: Call, result: Result, typed: str = "", touch: str = "") -> Message:
    say, view, round = call.say, result.view, result.view.round
    verdict, about = result.text(say), _about(say, round)
    if not result.counted:
        message = Message(lines(verdict, view.why_closed(say), about), [[onward(say, view, touch)]])
    elif not result.verdict.correct:
        message = try_again(say, round, verdict, typed)
    elif view.is_raced:
        earned = result.reward.text(say) if result.reward else ""
        earned = say("race.unranked-yet") if view.is_unranked else earned
        message = Message(lines(heading(verdict), say.sentences(say("race.yours"), earned), about))
    else:
        return await _solved(call, result, touch)
    return await endings.with_verdict(call.workers, say, message, puzzle_in(round), result.verdict)


async def _solved(call: Call, result: Result, touch: str) -> Message:
    say, view, round = call.say, result.view, result.view.round
    ending, buttons = await call.play.ending(view, result.verdict.answer), []
    lesson = ending.lesson_lines(say, endings.bold)
    if result.found < result.ideas:
        buttons.append(answer_button(say, round, "button.another"))
        buttons += show_all_button(say, round, touch) if view.may_give_up else []
    if ending.drawn[1:]:
        lesson.append(small(say("ending.letters")))
    elif ending.simplest:  # which they may rather find for themselves
        lesson = [say("ending.peek"), *map(hidden, lesson)]
    buttons.append(button(say("button.share"), Control.SHARE.id(round.ref)))
    note = say("play.repeat") if result.repeat else result.reward.text(say) if result.reward else ""
    text = lines(
        heading(result.text(say)), note, result.left_to_find(say), *lesson, _about(say, round)
    )
    like = endings.like_button(say, ending, touch, replaces=view.is_private)
    message = Message(text, [buttons, [onward(say, view, touch), *like]])
    return await endings.drawn(call, message, ending)


async def checked(call: Call, puzzle: Puzzle, answer: str) -> Message:
    """Outside any round."""
    verdict = await call.workers.run(Lane.QUICK, puzzle.check, answer)
    as_read = small(puzzle.question(call.say))
    message = Message(lines(puzzle.verdict_text(call.say, verdict), as_read))
    return await endings.with_verdict(call.workers, call.say, message, puzzle, verdict)


def _about(say: Words, round: Round) -> str:
    return small(f"{title(say, round)} · {puzzle_in(round).title(say)}")


def onward(say: Words, view: View, touch: str) -> Item:
    round = view.round
    if view.is_private:
        return button(say("button.next"), Control.NEXT.id(round.ref, touch))
    return button(say("button.practise"), Control.PRACTISE.id(round.kind, "", touch))


def show_all_button(say: Words, round: Round, touch: str) -> list[Item]:
    return [button(say("button.show-all"), Control.GIVE_UP.id(round.ref, touch, "all"))]
