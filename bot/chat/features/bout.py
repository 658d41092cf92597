"""`/challenge` with no puzzle. It speaks only through replies, so it works wherever they do."""

from bot.chat.call import Call, handles
from bot.chat.controls import Control
from bot.chat.message import Message
from bot.chat.runs.cards import card
from bot.chat.runs.legs import screen
from bot.chat.sending import undoing
from bot.game.members import Player
from bot.game.runs import bouts
from bot.play.runner import Runner
from bot.store.models import Bout
from solver import BadInput


async def propose(call: Call, opponent: Player | None, kind: str, level: str, minutes: int) -> None:
    _require_company(call)
    bout = Bout(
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
    await bouts.propose(call.database, bout)
    await call.reply(_card, bout, bout.opponent_id, private=False)


@handles(Control.BOUT)
async def _pressed(call: Call, action: str, ref: str) -> None:
    if action == "start":
        return await call.reply(_start, ref)
    bout = await call.access.bout(ref)
    if action == "result":
        return await call.update(_card, bout, None, allowed=True)
    _require_company(call)
    following, pings = await bouts.rematch(call.database, bout, call.player, call.now)
    if pings is None:  # the other asked first
        return await call.reply(_card, following, None)
    async with undoing(bouts.allow_another_rematch, call.database, following):
        pinged = following.opponent_id if pings else None
        return await call.reply(_card, following, pinged, private=False)


async def _start(call: Call, ref: str) -> Message:
    bout, home = await call.access.bout(ref), await call.home()
    run = await bouts.start(call.database, call.workers, bout, call.player, home, call.now)
    shown = await screen(call, Runner(call.workers, call.ledger, run))

    async def tell_its_author(at_ms: int) -> None:
        if shown.delivered:
            await shown.delivered(at_ms)
        await call.announce(await _card(call, await call.access.bout(ref), bout.author_id))

    was_open = not bout.opponent_id and call.has_audience
    return shown._replace(delivered=tell_its_author) if was_open else shown


async def _card(call: Call, bout: Bout, ping: int | None) -> Message:
    return await card(call, await bouts.standing(call.database, bout, call.sent_ms), ping)


def _require_company(call: Call) -> None:
    """Somebody else must be able to see the reply."""
    if call.is_forced_private:
        raise BadInput("no-external-apps")
    call.require_voice()
    if not call.has_audience:
        raise BadInput("duel-alone")
