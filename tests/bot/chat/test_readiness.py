import asyncio

from bot.chat import readiness
from bot.game.runs import today
from bot.workers.process import Worker
from tests.bot.clock import HOUR, instant
from tests.standin.process import until


async def test_the_first_reply_of_a_day_waits_for_no_deal(world, monkeypatch):
    async def noting(worker, call):
        result = await run(worker, call)
        jobs.append(call)
        return result

    jobs, run = [], Worker.run
    monkeypatch.setattr(Worker, "run", noting)
    monkeypatch.setattr(readiness, "_AFTER_A_START", 0)
    world.clock.now = instant("2027-06-01 09:30+00:00")  # day 184 begins at 10:00, in Kiribati
    ready = asyncio.create_task(readiness.keep_ready(world.bot.services))
    await until(lambda: (today.deal, (184,)) in jobs)
    ready.cancel()
    jobs.clear()
    world.clock.now += HOUR
    await world.alice.slash(world.channel, "make10", numbers="9 9 9 9001")
    assert jobs
    assert today.deal not in [job for job, _ in jobs]
