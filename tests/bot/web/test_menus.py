"""Every entry of every menu on the page gives what it says. The entries are read off the page."""

import html
import re

import pytest

from bot.i18n.words import Words
from bot.play.view import puzzle_in
from bot.puzzles.registry import KINDS, preset_of, presets_in, puzzle_of
from bot.puzzles.worksheets import DIFFICULTIES, Worksheet
from bot.web import sprint
from solver import Level

SAY = Words()


async def entries(guest, path, name):
    menu = re.search(rf'(?s)<select [^>]*name="{name}">(.*?)</select>', await guest.ask(path))
    return re.findall(r'value="(\w+)"', menu[1])


async def links(guest, path, pattern):
    menus = "".join(re.findall(r'(?s)<details class="menu">.*?</details>', await guest.ask(path)))
    return re.findall(f'href="({pattern})"', menus)


@pytest.fixture
def guest(visitor):
    return visitor


async def test_each_kind_of_sprint(guest):
    offered = await links(guest, "/sprint", r"/sprint\?kind=(\w+)")
    assert [kind for _, kind in offered] == list(KINDS)
    for link, kind in offered:
        guest.client.session.cookie_jar.clear()
        await guest.ask(link)
        await guest.do("start")
        run = [*guest.client.app[sprint.SPRINTERS]._histories.values()][-1].run
        assert run.kind == kind
        assert {preset_of(puzzle_in(run.round(at))) for at in range(2)} <= {*presets_in(kind)}
        assert puzzle_in(run.round(0)).task(SAY) in guest.page


async def test_each_kind_and_level_of_practice(guest):
    offered = await links(guest, "/play/24", r"/play/(\w+)\?level=(\w+)")
    assert {kind for _, kind, _ in offered} == {*KINDS} - {"mixed"}
    assert {level for *_, level in offered} == {*Level}
    for link, kind, level in offered:
        address = (await guest.client.get(link)).url
        puzzle = puzzle_of(address.name, address.query["puzzle"])
        assert (preset_of(puzzle), puzzle.grade().level) == (presets_in(kind)[0], level)


async def test_each_kind_level_and_count_of_a_worksheet(guest, monkeypatch):
    dealt, printout = [], Worksheet.printout

    def noting(sheet, puzzles, language):
        dealt[:] = [(preset_of(puzzle), puzzle.grade().level) for _, puzzle in puzzles]
        return printout(sheet, puzzles, language)

    monkeypatch.setattr(Worksheet, "printout", noting)
    kinds, levels, counts = [
        await entries(guest, "/worksheet", name) for name in ("kind", "difficulty", "count")
    ]
    assert (kinds, levels, len(counts)) == ([*KINDS], [*DIFFICULTIES], 40)
    for kind in kinds:
        await guest.ask(
            f"/worksheet?seed=1&difficulty=easy&kind={kind}&count={len(presets_in(kind)) + 1}"
        )
        assert {preset for preset, _ in dealt} == {*presets_in(kind)}
    for level in levels:
        await guest.ask(f"/worksheet?seed=1&kind=24&count=4&difficulty={level}")
        assert {own for _, own in dealt} == ({*Level} if level == "climbing" else {level})
    for count in counts:
        await guest.ask(f"/worksheet?seed=2&kind=24&count={count}")
        assert len(dealt) == int(count)


@pytest.mark.parametrize(
    ("path", "name", "asked", "read"),
    [
        ("/matchstick", "action", "equation=8-8%3D8&count=1", "({} 1 stick"),
        ("/matchstick", "count", "equation=88&action=remove", "(remove {} stick"),
        ("/matchstick", "goal", "equation=508", ", {})"),
        ("/squares", "action", "board=2x1&count=1&make=1", "({} 1 stick"),
        ("/squares", "count", "board=2x2&action=remove&make=1", "(remove {} stick"),
        ("/triangles", "action", "board=strip&count=1&make=4", "({} 1 stick"),
        ("/triangles", "count", "board=hexagon&action=remove&make=1", "(remove {} stick"),
    ],
)
async def test_each_choice_on_a_solving_form(guest, path, name, asked, read):
    offered = await entries(guest, path, name)
    assert len(offered) > 1
    for entry in offered:
        assert read.format(entry) in await guest.ask(f"{path}?{asked}&{name}={entry}")


async def test_each_rule_on_a_solving_form(guest):
    for name, said in ("rules", {"open": "open rules"}), ("seven", {"3": "the three-stick 7"}):
        for entry in await entries(guest, "/matchstick", name):
            page = await guest.ask(f"/matchstick?equation=6%2B4%3D4&{name}={entry}")
            rules = ", ".join(filter(None, ["move 1 stick", said.get(entry)]))
            assert f"6 + 4 = 4 ({rules})" in page
    ticks = re.findall(r'type="checkbox" name="(\w+)" value="([^"]+)"', await guest.ask("/make10"))
    read = set()
    for name, value in ticks:
        reply = await guest.client.get("/make10", params={"numbers": "5 2", name: value})
        read.add(re.search(r"5 2 → 10 \((.*?)\)", html.unescape(await reply.text()))[1])
    assert len(read) == len(ticks) == 12


@pytest.mark.parametrize("kind", KINDS)
async def test_each_kind_and_level_that_the_api_deals(guest, kind):
    for level in Level:
        dealt = await (await guest.client.get(f"/api/deal/{kind}?difficulty={level}&seed=1")).json()
        assert (dealt["preset"], dealt["difficulty"]["level"]) == (presets_in(kind)[0], level)


@pytest.mark.parametrize(
    "path",
    [
        *["/sprint?kind=make11", "/sprint?kind=answer", "/worksheet?seed=1&kind=**24**"],
        *["/worksheet?seed=1&difficulty=make10", "/play/24?level=matchstick"],
        *["/api/deal/24?difficulty=make10", "/matchstick?equation=508&goal=answer"],
    ],
)
async def test_an_unknown_choice_is_refused(guest, path):
    assert "Choose from" in await guest.ask(path)
