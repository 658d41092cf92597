import asyncio
import json

import pytest

from bot.cli.main import main
from bot.puzzles.make10.reply import Reply


@pytest.mark.parametrize(
    ("path", "fields", "command"),
    [
        ("solve/make10", {"numbers": "9 8 7 7"}, "make10 9877"),
        (
            "solve/make10",
            {"numbers": "4 9", "allow": "sqrt,fact", "target": 2},
            "make10 4,9 --allow sqrt,fact --target 2",
        ),
        (
            "solve/matchstick",
            {"equation": "6+4=4", "rules": "open", "moves": 2},
            "matchstick 6+4=4 --rules open --moves 2",
        ),
        ("check/make10", {"puzzle": "2355", "answer": "2*5"}, "check make10 2355 2*5"),
        (
            "check/matchstick",
            {"puzzle": "6+4=4", "answer": "8-4=4"},
            "check matchstick 6+4=4 8-4=4",
        ),
        (
            "deal/matchstick",
            {"seed": 4, "difficulty": "hard"},
            "deal matchstick --seed 4 --difficulty hard",
        ),
        ("deal/make10", {"seed": 4, "target": 24}, "deal make10 --seed 4 --target 24"),
    ],
)
async def test_the_api_answers_as_the_command_line_does(site, capsys, path, fields, command):
    main([*command.split(), "--json"])
    expected = json.loads(capsys.readouterr().out)
    assert await (await site.get(f"/api/{path}", params=fields)).json() == expected
    assert await (await site.post(f"/api/{path}", json=fields)).json() == expected


@pytest.mark.parametrize(
    ("path", "status", "reason"),
    [
        ("solve/make10?numbers=7", 400, "too-few-numbers"),
        ("solve/make10?numbers=1234&keep_order=maybe", 400, "bad-choice"),
        ("solve/matchstick?equation=1=2&moves=two", 400, "bad-number"),
        ("deal/make10?count=1000", 400, "bad-deal-count"),
        ("deal/chess", 404, "no-such-page"),
    ],
)
async def test_a_bad_request_gets_its_reason(site, path, status, reason):
    response = await site.get(f"/api/{path}")
    assert (response.status, (await response.json())["reason"]) == (status, reason)


@pytest.mark.parametrize("body", [b"{", b"[1]", b"\xff", b"[" * 9000])
async def test_a_bad_body_is_refused(site, body):
    assert (await (await site.post("/api/solve/make10", data=body)).json())["reason"] == "bad-json"


async def test_a_plus_typed_straight_into_an_address_is_a_plus(site):
    reply = await (await site.get("/api/solve/matchstick?equation=6+4=4")).json()
    assert reply["equation"] == "6+4=4"


async def test_heavy_requests_are_refused_quickly_and_starve_nobody(site):
    asked = (
        {"numbers": f"1 2 3 4 5 6 {n}", "allow": "pow,sqrt,fact", "target": 999_983}
        for n in range(7, 47)
    )
    heavy = [asyncio.create_task(site.get("/api/solve/make10", params=fields)) for fields in asked]
    first = await next(asyncio.as_completed(heavy))
    assert (first.status, first.headers["Retry-After"]) == (503, "5")
    assert (await site.get("/api/solve/make10?numbers=1158")).status == 200
    assert not all(task.done() for task in heavy)
    for task in heavy:
        task.cancel()


@pytest.mark.parametrize(
    "path",
    [
        "/make10?numbers=",
        "/matchstick?equation=",
        "/play/make10?puzzle=1,2,3,4=10;&answer=",
        "/play/matchstick?level=",
    ],
)
async def test_typed_text_stays_text_under_a_strict_policy(site, path):
    response = await site.get(path + '"><img src=x>')
    assert "<img src=x" not in await response.text()
    assert response.headers["Content-Security-Policy"].startswith(
        "default-src 'none'; script-src 'self';"
    )


@pytest.mark.parametrize(
    "query",
    [
        "matchstick?puzzle=x",
        "matchstick?puzzle=6%2B4=4;m1c4&moves=a1a1",
        "matchstick?puzzle=1=88;m1c4",
        "make10?puzzle=1,2,3,4,5,6,7=10;",
        "make10?puzzle=1,2,3,4=10;&taps=0-0",
    ],
)
async def test_a_made_up_game_address_is_refused(site, query):
    assert (await site.get(f"/play/{query}")).status == 400


async def test_the_language_follows_the_browser_until_one_is_chosen(site):
    japanese = {"Accept-Language": "ja-JP,ja;q=0.9,en;q=0.8"}
    assert '<html lang="ja">' in await (await site.get("/", headers=japanese)).text()
    assert '<html lang="en">' in await (await site.get("/?lang=en", headers=japanese)).text()
    assert '<html lang="ja">' in await (await site.get("/", headers=japanese)).text()
    assert (await site.get("/make10?numbers=1158&choose=en")).url.query_string == "numbers=1158"
    assert '<html lang="en">' in await (await site.get("/", headers=japanese)).text()


async def test_no_solution_is_sent_before_its_advice_is_worked_out(site, monkeypatch):
    async def held_back(*arguments):
        await asked.wait()
        return await advised_in(*arguments)

    asked, advised_in = asyncio.Event(), Reply.advised_in
    monkeypatch.setattr(Reply, "advised_in", held_back)
    response = await site.get("/make10?numbers=65+99+59+62+85+50&target=952")
    first = (await response.content.readuntil(b"was tried.</p>")).decode()
    asked.set()
    rest = (await response.content.read()).decode()
    assert "No solution" in first and "Nearest" in rest and rest.endswith("</html>")
    assert "default-src" in response.headers["Content-Security-Policy"]


async def test_advice_that_takes_too_long_leaves_a_whole_page(site, monkeypatch):
    monkeypatch.setattr("bot.web.gate.SERVED_SECONDS", 600)
    address = "/make10?numbers=65+99+59+62+85+50&target=952"
    await (await site.get(address)).read()  # the verdict is then remembered
    monkeypatch.setattr("bot.web.gate.SERVED_SECONDS", 1)
    monkeypatch.setattr(Reply, "advised_in", lambda *_: asyncio.Event().wait())
    page = await (await site.get(address)).text()
    assert "No solution" in page and page.endswith("</html>")
    assert (await site.get("/")).status == 200


async def test_a_range_of_targets_is_a_list(site):
    found = await site.get("/api/solve/make10", params={"numbers": "4444", "targets": "9-10"})
    assert await found.json() == [
        {"target": 9, "solution": "4+4+4/4"},
        {"target": 10, "solution": None},
    ]
