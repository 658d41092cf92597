"""A crowd of reminders, by a clock that jumps to whatever is due next."""

import heapq
from types import SimpleNamespace as Stub

import discord
import pytest

from bot.chat.delivery.inboxes import Inboxes
from bot.chat.ui.message import Message
from bot.game.delivery.courier import NotYet
from bot.game.servers.servers import Shards
from tests.bot.clock import HOUR, Clock

CROWD = [(0, 2 * HOUR)] * 1_000  # when each is due, and when its round closes
SHORT = [(200, 1_100)] * 5


async def accept(*_, **__):
    return Stub(id=1)


@pytest.fixture
def deliver(monkeypatch):
    async def run(reminders, *, processes=1, blocked=range(0), known=()):
        """When each was sent."""

        async def open_inbox(user_id):
            if clock() in blocked:
                raise discord.HTTPException(Stub(status=403, reason=""), {"code": 40003})
            return {"id": 1}

        async def inbox_of(_, user_id):
            return user_id in known

        clock, sent = Clock(), {}
        client = Stub(
            services=Stub(database=None, clock=clock),
            served=Shards(processes, (0,)),
            http=Stub(start_private_message=open_inbox),
            get_partial_messageable=lambda _: Stub(send=accept),
        )
        monkeypatch.setattr("bot.game.servers.members.keep_inbox", accept)
        monkeypatch.setattr("bot.game.servers.members.inbox_of", inbox_of)
        inboxes, due = Inboxes(client), [(at, id, end) for id, (at, end) in enumerate(reminders)]
        while due:
            clock.now, id, closes_at = heapq.heappop(due)
            try:
                if clock() < closes_at:
                    await inboxes.take_turn(id, closes_at)
                    await inboxes.send(id, Message("Closing soon"), "nonce")
                    sent[id] = clock()
            except NotYet as turn:
                heapq.heappush(due, (clock() + turn.seconds, id, closes_at))
        return sent

    return run


@pytest.mark.parametrize("processes", [1, 16])
@pytest.mark.parametrize("blocked", [range(0), range(30, 1_200)], ids=["free", "blocked"])
async def test_a_thousand_all_arrive_at_one_a_second_or_slower(deliver, processes, blocked):
    times = sorted((await deliver(CROWD, processes=processes, blocked=blocked)).values())
    assert len(times) == 1_000
    assert all(at >= count - 2 for count, at in enumerate(times))


async def test_a_short_rounds_reminders_slip_in_among_a_crowd(deliver):
    assert len(await deliver([*CROWD, *CROWD, *SHORT])) == 2_005


async def test_an_open_inbox_does_not_wait_for_a_block_on_new_ones(deliver):
    sent = await deliver([*CROWD, *SHORT], blocked=range(30, 1_200), known=range(1_000, 1_005))
    assert [sent[id] for id in range(1_000, 1_005)] == [200] * 5
