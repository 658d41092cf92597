"""A duel: `/challenge` with no puzzle. It speaks only through replies, so it works anywhere."""

from functools import partial

from bot.chat.calls.call import Call, handles
from bot.chat.calls.sending import undoing
from bot.chat.challenges import duel_card
from bot.chat.runs import results
from bot.chat.runs.screen import onward
from bot.chat.ui import language
from bot.chat.ui.controls import Control
from bot.chat.ui.message import Message, lines
from bot.game.challenges import duels, invitations
from bot.game.challenges.duels import DuelState
from bot.game.servers.members import Player
from bot.i18n.words import Words
from bot.play.runner import Runner
from bot.store.models import Duel
from solver import BadInput

_EDITABLE_SECONDS = 14 * 60  # a reply can be edited for a minute more, wherever it is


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
    await call.reply(_invitation, duel, duel.opponent_id, private=False)


@handles(Control.DUEL)
async def _pressed(call: Call, action: str, ref: str) -> None:
    duel = await call.access.duel(ref)
    if action == "start":
        state = await duels.state_of(call.database, duel, call.sent_ms)
        if not state.is_over(call.sent_ms):
            return await call.reply(_start, duel)
    if action != "rematch":
        return await call.update(_refreshed, duel, allowed=True)
    _require_company(call)
    following, pings = await duels.rematch(call.database, duel, call.player, call.now)
    if pings is None:  # the other asked first
        return await call.reply(_latest_card, following, None)
    async with undoing(duels.allow_another_rematch, call.database, following):
        pinged = following.opponent_id if pings else None
        return await call.reply(_invitation, following, pinged, private=False)


async def _invitation(call: Call, duel: Duel, ping: int | None) -> Message:
    """Where the bot is not, only this reply's own token can close it, or else a press on it."""

    async def note(_: int) -> None:
        if call.is_with_the_bot:
            sent = await call.interaction.original_response()
            await invitations.note(call.database, duel, call.server_id, sent.channel.id, sent.id)
        else:
            seconds = min(duel.closes_at - call.now + 1, _EDITABLE_SECONDS)
            call.services.alarms.set(_alarm(duel), seconds, partial(call.amend, _brief, duel.ref))

    return (await _latest_card(call, duel, ping))._replace(delivered=note)


async def _start(call: Call, duel: Duel) -> Message:
    run = await duels.start(
        call.database, call.workers, duel, call.player, await call.home(), call.now
    )
    shown = await onward(call, Runner(call.workers, call.ledger, run))

    async def started(at_ms: int) -> None:
        if shown.delivered:
            await shown.delivered(at_ms)
        await invitations.plan_look(call.database, duel, call.now)
        if not duel.opponent_id and call.has_audience:  # its author has yet to hear
            await call.announce(duel_card.taken(await _language(call, duel), duel, call.player))

    return shown._replace(delivered=started)


async def _refreshed(call: Call, duel: Duel) -> Message:
    """A whole result on the invitation closes it, so that the brief one does not replace it."""
    card, pressed = await _latest_card(call, duel, None), call.interaction.message
    if card.embed and pressed and pressed.id == duel.message_id:
        return card._replace(delivered=lambda _: invitations.closed(call.database, duel))
    return card


async def _latest_card(call: Call, duel: Duel, ping: int | None) -> Message:
    say = await _language(call, duel)
    state = await duels.state_of(call.database, duel, call.sent_ms)
    if state.is_decided:
        return await duel_card.result(call, say, state)
    return duel_card.brief(say, state, call.sent_ms, ping)


async def _brief(call: Call, ref: str) -> Message:
    state = await duels.state_of(call.database, duel := await call.access.duel(ref), call.sent_ms)
    return duel_card.brief(await _language(call, duel), state, call.sent_ms)


@results.ends("duel")
async def _result(call: Call, runner: Runner, last: Message, _: str) -> Message:
    say, run = call.say, runner.run
    if not (duel := await duels.get(call.database, run.duel_id or 0)):
        raise BadInput("run-gone")
    state = await duels.state_of(call.database, duel, call.sent_ms)
    if state.is_decided:
        verdict = duel_card.outcome(say, state)
    else:
        rest = "duel.lapsed" if state.has_lapsed(call.now) else "duel.waiting"
        verdict = [say("duel.yours", time=duel_card.total_of(say, run)), say(rest)]
    return last._replace(
        content=lines(*verdict),
        rows=[*last.rows, results.look_back(call, run)],
        delivered=partial(_tell, call, state),
    )


async def _tell(call: Call, state: DuelState, _: int) -> None:
    """The chat gets the result from whoever finishes last, since the bot may not be in it."""
    duel, set_told = state.duel, partial(duels.set_told, call.database, state.duel)
    if not state.is_decided:
        return
    call.services.alarms.ring(_alarm(duel))
    await invitations.plan_look(call.database, duel, call.now)
    if call.has_audience and await set_told(True):
        async with undoing(set_told, False):
            await call.announce(await duel_card.result(call, await _language(call, duel), state))


def _alarm(duel: Duel) -> tuple[str, int]:
    return "invitation", duel.id


async def _language(call: Call, duel: Duel) -> Words:
    return language.for_channel((await call.cached_server()).server, duel.locale)


def _require_company(call: Call) -> None:
    """Somebody else must be able to see the reply."""
    if call.is_forced_private:
        raise BadInput("no-external-apps")
    call.require_voice()
    if not call.has_audience:
        raise BadInput("duel-alone")
