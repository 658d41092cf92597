import asyncio

from bot.store import batches
from bot.store.batches import Batches


async def test_a_crowd_is_served_in_order_and_its_next_run_starts_while_it_is_woken():
    events, crowd = [], Batches()

    async def run(items):
        events.append("run")
        await asyncio.sleep(0)
        return [-item for item in items]

    async def ask(item):
        events.append(await crowd.submit("key", run, item))

    await asyncio.gather(*map(ask, range(1_000)))
    assert [event for event in events if event != "run"] == [-item for item in range(1_000)]
    assert events.count("run") == 3
    assert events.index("run", 1) < events.index(-399)


async def test_one_who_follows_another_does_not_wait_for_a_crowd(monkeypatch):
    monkeypatch.setattr(batches, "_CROWDED_SECONDS", 600)
    monkeypatch.setattr(batches, "_GATHERING_SECONDS", 600)
    pair, later = Batches(), []

    async def run(items):
        if not later:
            later.append(asyncio.create_task(pair.submit("key", run, "second")))
            await asyncio.sleep(0)
        return items

    assert await pair.submit("key", run, "first") == "first"
    assert await asyncio.wait_for(later[0], 60) == "second"


async def test_a_crowd_gives_way_until_the_other_is_done_and_no_longer(monkeypatch):
    monkeypatch.setattr(batches, "_GIVING_WAY_SECONDS", 600)
    monkeypatch.setattr(batches, "_PATIENCE_SECONDS", 600)
    crowd = Batches()

    async def run(items):
        return items

    with crowd.giving_way():
        asked = [asyncio.create_task(crowd.submit("key", run, item)) for item in range(20)]
        for _ in range(50):
            await asyncio.sleep(0)
        assert sum(task.done() for task in asked) == 8
    assert await asyncio.wait_for(asyncio.gather(*asked), 60) == list(range(20))


async def test_a_failed_run_fails_only_its_own_callers():
    crowd = Batches()

    async def run(items):
        if 0 in items:
            raise LookupError
        return items

    asked = (crowd.submit("key", run, item) for item in range(402))
    *failed, second_last, last = await asyncio.gather(*asked, return_exceptions=True)
    assert ({type(error) for error in failed}, second_last, last) == ({LookupError}, 400, 401)
