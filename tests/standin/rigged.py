"""`tenstick`, killed when a post reaches the step CRASH.

With WINDOWS, its event loop has no signal handlers. With SLOW_REPLIES, each public reply is slow.
"""

import asyncio
import os
import signal
import sys

from bot.chat.calls.call import Call
from bot.chat.delivery.courier import DiscordCourier
from bot.cli.main import main
from bot.game.delivery import outbox

PURPOSE, _, STEP = os.environ.get("CRASH", "").partition(" ")
# For each function: the posts that it is handling, and the steps just before and after it.
STEPS = [
    (DiscordCourier, "send", lambda _, claimed: [claimed], "claimed", "sent"),
    (
        outbox,
        "record",
        lambda _, outcomes, __: [o.claimed for o in outcomes],
        "unrecorded",
        "recorded",
    ),
]


def crash_at(step, posts):
    if step == STEP and any(claimed.post.purpose == PURPOSE for claimed in posts):
        os.kill(os.getpid(), signal.SIGKILL)


def rig(owner, name, posts_in, before, after):
    original = getattr(owner, name)

    async def rigged(*arguments):
        crash_at(before, posts_in(*arguments))
        result = await original(*arguments)
        crash_at(after, posts_in(*arguments))
        return result

    setattr(owner, name, rigged)


def slow(original):
    async def slowed(*arguments):
        await asyncio.sleep(2)
        return await original(*arguments)

    return slowed


async def die_before_claiming(*_):
    os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    for step in STEPS:
        rig(*step)
    if STEP == "due":
        outbox.claim = die_before_claiming
    if os.environ.get("SLOW_REPLIES"):
        Call._aloud = slow(Call._aloud)
    if os.environ.get("WINDOWS"):
        asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
    sys.exit(main())
