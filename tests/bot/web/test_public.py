"""The page among strangers: stalled, greedy and malformed clients."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import pytest

from bot.web import gate
from bot.web.app import make_app, serving
from tests.ports import free_port

HEAVY = "/api/solve/make10?allow=concat,neg,pow,sqrt,fact&numbers=9001,9002,9003,9004,9005,9006,{}"


@pytest.fixture
async def port():
    async with serving(make_app(), "127.0.0.1", port := free_port(), ""):
        yield port


@pytest.fixture
async def get(port):
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

        async def get(path, client="203.0.113.1"):
            async with session.get(path, headers={"X-Forwarded-For": client}) as response:
                return response.status

        yield get


async def sent(port, data):
    """All that comes back before the server hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    try:
        with suppress(ConnectionError):
            return await reader.read()
    finally:
        writer.close()


async def test_stalled_clients_make_room_for_others(port, get):
    stalled = []
    for _ in range(gate.MAX_CONNECTIONS + 50):
        stalled.append(asyncio.create_task(sent(port, b"GET / HTTP/1.1\r\nHost: ")))
        await asyncio.sleep(0.001)
    assert await get("/") == 200
    assert 50 <= sum(task.done() for task in stalled) < 60
    for task in stalled:
        task.cancel()


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"GET / HT",
        b"POST /api/solve/make10 HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{",
    ],
)
async def test_a_stalled_client_is_let_go(port, monkeypatch, data):
    monkeypatch.setattr(gate, "IDLE_SECONDS", 0.2)
    monkeypatch.setattr(gate, "SERVED_SECONDS", 0.2)
    reply = await asyncio.wait_for(sent(port, data), 8)
    assert b" 200 " not in (reply or b"")


@pytest.mark.parametrize(
    "data",
    [
        b"\x16\x03\x01 hello\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: a\r\nCookie: " + b"seat" * 9_000 + b"\r\n\r\n",
        b"POST /api/solve/make10 HTTP/1.1\r\nHost: a\r\nContent-Encoding: gzip\r\n"
        b"Connection: close\r\nContent-Length: 4\r\n\r\noops",
    ],
    ids=["not-http", "long-header", "bad-body"],
)
async def test_a_malformed_request_is_refused_and_not_logged(port, caplog, data):
    assert b" 400 " in await sent(port, data)
    assert [record for record in caplog.records if record.levelno > logging.INFO] == []


async def test_ten_ordinary_hands_sent_together_are_all_solved(get):
    hands = (get(f"/api/solve/make10?numbers=2,3,5,7,{n}") for n in range(11, 21))
    assert await asyncio.gather(*hands) == [200] * 10


async def test_a_burst_of_small_requests_waits_its_turn(get):
    hands = (get(f"/api/solve/make10?numbers={n}") for n in range(1000, 1060))
    assert await asyncio.gather(*hands) == [200] * 60


async def test_a_greedy_client_is_refused_and_others_take_turns_with_it(get):
    greedy = [asyncio.create_task(get(HEAVY.format(n), "2001:db8::" + str(n))) for n in range(30)]
    assert await next(asyncio.as_completed(greedy)) == 503
    assert await get("/api/solve/make10?numbers=2,3,5,7,11,13") == 200
    waiting = [task for task in greedy if task.cancel()]
    assert gate.CLIENT_JOBS // 2 < len(waiting) <= gate.CLIENT_JOBS


async def test_abandoned_requests_give_their_share_back(get):
    for wave in range(2):
        asked = [get(HEAVY.format(100 * wave + n)) for n in range(gate.CLIENT_JOBS - 2)]
        done, left = await asyncio.wait(map(asyncio.create_task, asked), timeout=0.5)
        assert {task.result() for task in done} <= {200}
        for task in left:
            task.cancel()
        await asyncio.sleep(0.5)
    # Behind all of those, it would outlast its deadline.
    assert await get("/api/solve/make10?numbers=2,3,5,7,11,13") == 200
