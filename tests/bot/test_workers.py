import asyncio
import os
import signal
import time

import pytest

from bot.errors import Busy
from bot.workers.pool import Lane, Workers
from solver import BadInput, ten


@pytest.fixture
async def workers():
    workers = Workers()
    yield workers
    await workers.close()


async def test_a_full_heavy_lane_refuses_at_once_and_light_work_goes_on(workers):
    heavy = [
        asyncio.create_task(workers.run(Lane.HEAVY, time.sleep, 15 + n / 100)) for n in range(40)
    ]
    assert await workers.run(Lane.QUICK, abs, -3) == 3
    assert isinstance(heavy[-1].exception(), Busy)
    assert not heavy[0].done()
    for task in heavy:
        task.cancel()
    await asyncio.gather(*heavy, return_exceptions=True)


async def test_a_job_past_its_deadline_is_killed(workers, monkeypatch):
    monkeypatch.setattr(type(Lane.QUICK), "deadline", 3)
    before = await workers.run(Lane.QUICK, os.getpid)
    with pytest.raises(Busy, match="too-slow"):
        await workers.run(Lane.QUICK, time.sleep, 600)
    with pytest.raises(ProcessLookupError):
        os.kill(before, 0)
    assert await workers.run(Lane.QUICK, abs, -3) == 3


async def test_a_killed_worker_is_replaced_and_its_job_done(workers):
    worker = await workers.run(Lane.QUICK, os.getpid)
    job = asyncio.create_task(workers.run(Lane.QUICK, time.sleep, 0.3))
    await asyncio.sleep(0.1)
    os.kill(worker, signal.SIGTERM)
    assert await job is None


async def test_a_job_that_kills_its_worker_costs_the_jobs_behind_it_nothing(workers):
    fatal = workers.run(Lane.QUICK, os._exit, 1)
    behind = [workers.run(Lane.QUICK, abs, -n) for n in range(20)]
    failure, *results = await asyncio.gather(fatal, *behind, return_exceptions=True)
    assert isinstance(failure, Exception)
    assert results == list(range(20))


async def test_a_refusal_comes_back_whole(workers):
    with pytest.raises(BadInput) as refusal:
        await workers.run(Lane.QUICK, ten.read, "1 nine")
    assert (refusal.value.reason, refusal.value.details) == ("not-a-number", {"text": "nine"})


async def test_one_owners_crowd_neither_delays_nor_shuts_out_other_work(workers):
    crowd = workers.share("crowd")
    queued = [
        asyncio.create_task(crowd.run(Lane.STEADY, time.sleep, 0.2 + n / 1e6)) for n in range(900)
    ]
    await asyncio.sleep(0)
    assert isinstance(queued[-1].exception(), Busy)
    assert await workers.share("other").run(Lane.STEADY, abs, -3) == 3
    assert await crowd.urgent().run(Lane.STEADY, abs, -4) == 4
    assert not queued[100].done()
    for task in queued:
        task.cancel()
    await asyncio.gather(*queued, return_exceptions=True)


async def test_a_job_that_nobody_waits_for_is_dropped(workers, tmp_path):
    folders = [tmp_path / str(n) for n in range(100)]
    ahead = [workers.run(Lane.DEALING, time.sleep, 0.2 + n / 1e6) for n in range(4)]
    jobs = [*ahead, *(workers.run(Lane.DEALING, os.mkdir, path) for path in [*folders, folders[0]])]
    tasks = list(map(asyncio.create_task, jobs))
    await asyncio.sleep(0)
    for task in tasks[4:-1]:
        task.cancel()
    await asyncio.wait(tasks)
    await workers.run(Lane.DEALING, os.mkdir, folders[1])  # wanted again, after all
    assert sorted(tmp_path.iterdir()) == folders[:2]


async def test_one_member_in_many_places_neither_shuts_out_nor_holds_up_another(workers):
    order = []

    async def job(member, owner, seconds):
        await workers.share(owner, member=member).run(Lane.HEAVY, time.sleep, seconds)
        order.append(member)

    hog = [asyncio.create_task(job(1, n % 3, 0.5 + n / 1e6)) for n in range(40)]
    await asyncio.sleep(0)
    assert hog[-1].exception().reason == "busy-with-yours"
    for part in range(3):  # of one reply, in a server that the first has used
        await job(2, 0, 0.01 + part / 1e6)
    assert order.count(1) <= 1
    await hog[1]
    for task in hog:
        task.cancel()
    await asyncio.gather(*hog, return_exceptions=True)
