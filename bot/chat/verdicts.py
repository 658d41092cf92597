"""What a player is told after an answer, typed or tapped."""

from bot.chat.announcements import answer_button, title
from bot.chat.call import Call
from bot.chat.controls import Control, Item, button
from bot.chat.message import Message, heading, lines, small
from bot.game import jobs, standings, streaks
from bot.game.plays import Attempt
from bot.game.scoring import points
from bot.game.turns import Progress
from bot.replies.views import VIEWS
from bot.store.models import Mode, Round
from bot.workers.pool import Lane


async def outcome(call: Call, round: Round, attempt: Attempt) -> Message:
    say, view = call.say, VIEWS[round.kind]
    verdict = view.verdict(say, attempt.verdict)
    about = small(f"{title(say, round)} · {view.shown(round.puzzle)}")
    if attempt.progress is None:
        return Message(lines(verdict, say(f"closed.{round.mode}"), about), [[_onward(call, round)]])
    if not attempt.verdict.correct:
        return Message(lines(verdict, about), [[answer_button(say, round, "button.again")]])
    if round.mode == Mode.RACE:
        return Message(lines(heading(verdict), await _reward(call, round, attempt.progress), about))
    ideas = await call.workers.urgent().run(Lane.QUICK, jobs.ideas, round.kind, round.puzzle)
    found = len(attempt.progress.ideas.intersection(ideas))
    reward = say("play.repeat") if attempt.repeat else ""
    if attempt.first:
        reward = await _reward(call, round, attempt.progress)
    tally = (
        say("play.found", found=found, count=len(ideas))
        if found
        else say("play.plain-ones", count=len(ideas))
    )
    buttons = [answer_button(say, round, "button.another")] if found < len(ideas) else []
    if round.mode == Mode.PRACTICE and found < len(ideas):
        buttons.append(button(say("button.show-all"), Control.GIVE_UP.id(round.id)))
    buttons += [button(say("button.share"), Control.SHARE.id(round.id)), _onward(call, round)]
    return Message(lines(heading(verdict), reward, tally, about), [buttons])


async def _reward(call: Call, round: Round, progress: Progress) -> str:
    say = call.say
    if round.mode == Mode.PRACTICE:
        rating = await standings.rating(call.database, call.user_id, round.kind, call.now)
        return say("play.rating", rating=f"{rating:.0f}")
    won = say("play.points", count=points(round.level, progress.hints))
    if not round.schedule_id:
        return say.sentences(say("race.yours"), won)
    streak = await streaks.streak(call.database, round.schedule_id, call.user_id, call.now)
    return f"{won} · {say('play.streak', count=streak)}"


def _onward(call: Call, round: Round) -> Item:
    if round.mode == Mode.PRACTICE:
        return button(call.say("button.next"), Control.NEXT.id(round.id))
    return button(call.say("button.practise"), Control.PRACTISE.id(round.kind))
