"""A duel: `/challenge` with no puzzle. It speaks only through replies, so it works anywhere."""

from functools import partial

from bot.chat.calls.call import Call, handles
from bot.chat.calls.sending import undoing
from bot.chat.runs.endings import ends
from bot.chat.runs.screen import screen
from bot.chat.ui import language
from bot.chat.ui.buttons import decline_button
from bot.chat.ui.controls import Control, Item, button
from bot.chat.ui.message import Message, from_now, heading, lines, name_of, small
from bot.game.challenges import duels
from bot.game.challenges.duels import DuelState
from bot.game.runs.run import Run
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play import run_text
from bot.play.runner import Runner
from bot.store.models import Duel
from solver import BadInput


async def propose(call: Call, opponent: Player | None, kind: str, level: str, minutes: int) -> None:
    _require_company(call)
    duel = Duel(
        author_id=call.user_id,
        author_name=call.player.name,
        opponent_id=opponent and opponent.id,
        opponent_name=opponent and opponent.name,
        kind=kind,
        level=level,
        locale=call.interaction.locale.value,
        opens_at=call.now,
        closes_at=call.now + 60 * minutes,
    )
    # Before the reply, so that a refusal is private.
    await duels.propose(call.database, duel)
    await call.reply(_latest_card, duel, duel.opponent_id, private=False)


@handles(Control.DUEL)
async def _pressed(call: Call, action: str, ref: str) -> None:
    if action == "start":
        return await call.reply(_start, ref)
    duel = await call.access.duel(ref)
    if action == "result":
        return await call.update(_latest_card, duel, None, allowed=True)
    _require_company(call)
    following, pings = await duels.rematch(call.database, duel, call.player, call.now)
    if pings is None:  # the other asked first
        return await call.reply(_latest_card, following, None)
    async with undoing(duels.allow_another_rematch, call.database, following):
        pinged = following.opponent_id if pings else None
        return await call.reply(_latest_card, following, pinged, private=False)


async def _start(call: Call, ref: str) -> Message:
    duel, home = await call.access.duel(ref), await call.home()
    run = await duels.start(call.database, call.workers, duel, call.player, home, call.now)
    shown = await screen(call, Runner(call.workers, call.ledger, run))

    async def tell_its_author(at_ms: int) -> None:
        if shown.delivered:
            await shown.delivered(at_ms)
        await call.announce(await _latest_card(call, await call.access.duel(ref), duel.author_id))

    was_open = not duel.opponent_id and call.has_audience
    return shown._replace(delivered=tell_its_author) if was_open else shown


async def _latest_card(call: Call, duel: Duel, ping: int | None) -> Message:
    return await _card(call, await duels.state_of(call.database, duel, call.sent_ms), ping)


@ends("duel")
async def _ending(call: Call, run: Run, said: str, missed: list[str]) -> Message:
    if not (duel := await duels.get(call.database, run.duel_id or 0)):
        raise BadInput("run-gone")
    say, state = call.say, await duels.state_of(call.database, duel, call.sent_ms)
    if state.is_decided:
        verdict = _outcome(say, state)
    else:
        rest = "duel.lapsed" if state.has_lapsed(call.now) else "duel.waiting"
        verdict = [say("duel.yours", time=_time_of(say, run)), say(rest)]
    text = lines(said, *verdict, *missed)
    return Message(text, delivered=partial(_tell, call, state))


async def _tell(call: Call, state: duels.DuelState, _: int) -> None:
    """The chat gets the result from whoever finishes last, since the bot may not be in it."""
    set_told = partial(duels.set_told, call.database, state.duel)
    if state.is_decided and call.has_audience and await set_told(True):
        async with undoing(set_told, False):
            await call.announce(await _card(call, state))


def _require_company(call: Call) -> None:
    """Somebody else must be able to see the reply."""
    if call.is_forced_private:
        raise BadInput("no-external-apps")
    call.require_voice()
    if not call.has_audience:
        raise BadInput("duel-alone")


async def _card(call: Call, state: DuelState, ping: int | None = None) -> Message:
    """The duel as its chat sees it. No time is shown until both have played."""
    duel = state.duel
    say = language.for_channel((await call.cached_server()).server, duel.locale)
    author, *opponent = players = _players(say, state)
    has_two = sum(not duels.is_forgotten(player.id) for player in players) == 2

    def pressing(action: str, *, main: bool = False) -> Item:
        return button(say(f"button.{action}"), Control.DUEL.id(action, duel.ref), main=main)

    if state.is_decided:
        return Message(lines(*_outcome(say, state)), [[pressing("rematch", main=True)] * has_two])
    who = say("duel.open", name=name_of(author))
    if opponent:
        who = say("duel.between", first=name_of(author), second=name_of(opponent[0]))
    text = lines(
        f"<@{ping}>" if ping else "",
        heading(who),
        f"{run_text.kind_name(say, duel.kind)} · {say(f'level.{duel.level}')}",
    )
    if state.has_lapsed(call.now):
        return Message(lines(text, say("duel.lapsed")), [[pressing("rematch")] * has_two])
    played = (
        say("duel.has-played", name=name_of(player))
        for player in players
        if (run := state.sides.get(player.id)) and run.is_over(call.sent_ms)
    )
    rules = run_text.rules_line(say, duels.new_run(duel, call.now))
    return Message(
        lines(
            text,
            *played,
            small(say.sentences(rules, say("duel.closes", when=from_now(duel.closes_at)))),
        ),
        [
            [pressing("start", main=True), pressing("result")],
            [decline_button(say, decline=True)] if opponent else [],
        ],
        ping=ping,
    )


def _outcome(say: Words, state: DuelState) -> list[str]:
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
        *(f"{name_of(player)} · {_time_of(say, state.sides[player.id])}" for player in players),
        f"{score} {draws}".strip(),
    ]


def _players(say: Words, state: DuelState) -> list[Player]:
    return [
        player._replace(name=say("duel.forgotten")) if duels.is_forgotten(player.id) else player
        for player in state.players
    ]


def _time_of(say: Words, run: Run) -> str:
    if not run.score:
        return say("run.unsolved")
    time, wrong = say.duration(run.took_ms), run.legs[0].progress.wrong
    penalty = say("duel.penalty", count=wrong, seconds=wrong * run.rules.wrong_seconds)
    return say("list.aside", text=time, aside=penalty) if wrong else time
