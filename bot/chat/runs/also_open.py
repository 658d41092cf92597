"""What else a player can play in this server, which Today's messages point to."""

from bot.chat.calls.call import Call
from bot.chat.ui.controls import Control, Item, button
from bot.play.view import title
from bot.store.models import Round

_MOST = 3


async def also_open(call: Call) -> tuple[str, list[Item]]:
    """A line, and a button for each round that they have yet to solve."""
    if not call.is_with_the_bot:
        return "", []
    say, access, unsolved = call.say, call.access, list[Round]()
    near, dailies = await access.meant(late=False), await access.dailies()
    for round in {round.id: round for round in (*near, *dailies)}.values():
        if len(unsolved) < _MOST and not (await call.play.view(round)).is_settled:
            unsolved.append(round)
    if not unsolved:
        return "", []
    names = [title(say, round) for round in unsolved]
    buttons = [
        button(name[:80], Control.BEGIN.id(r.ref)) for name, r in zip(names, unsolved, strict=True)
    ]
    return say("today.also-open", rounds=say("list.comma").join(names)), buttons
