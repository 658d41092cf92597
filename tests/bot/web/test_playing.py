import html
import re

import pytest
from yarl import URL

from bot.i18n.words import Words
from bot.puzzles.registry import PRESETS, puzzle_of
from solver.budget import Budget


async def following(site, response):
    link = re.search(r'id="next" data-swap href="([^"]+)"', await response.text())[1]
    return await site.get(html.unescape(link))


@pytest.mark.parametrize("preset", PRESETS)
async def test_every_preset_is_dealt_answered_and_revealed(site, preset):
    url = (await site.get(f"/play/{preset}?level=hard")).url.relative()
    puzzle = puzzle_of(preset, url.query["puzzle"])
    answer = puzzle.ideas()[0]
    assert (
        'verdict" data-announce>Right'
        in await (await site.get(url.update_query(answer=answer))).text()
    )
    assert (
        puzzle.answer_text(Words(), answer)
        in await (await site.get(url.update_query(reveal=1))).text()
    )


@pytest.mark.parametrize("has_cookies", [True, False])
async def test_next_repeats_nothing(site, has_cookies):
    response, hands = await site.get("/play/make10?level=expert"), set()
    for _ in range(100):
        hands.add(response.url.query["puzzle"])
        if not has_cookies:
            site.session.cookie_jar.clear()
        response = await following(site, response)
    assert len(hands) == 100


async def test_variety_goes_through_every_preset(site):
    response, paths = await site.get("/play/variety"), []
    for _ in range(12):
        paths.append(response.url.name)
        response = await following(site, response)
    assert (set(paths), set(paths[::3])) == (set(PRESETS), {"matchstick"})


@pytest.mark.parametrize("code", ["7,7,8,9=10;", "1,2,3,4,5,6,7=10;", "1,2,3,4,5,6=1;d", "x"])
async def test_a_link_to_what_cannot_be_played_is_refused(site, code):
    assert (await site.get("/play/countdown", params={"puzzle": code})).status == 400


async def played(site, path, **fields):
    """The page's address, which holds its state, and its text."""
    page = await (await site.get(path, params=fields)).text()
    address = html.unescape(re.search('data-address="([^"]*)"', page)[1])
    return URL(address).query, html.unescape(re.sub("<[^>]*>", "", page))


@pytest.mark.parametrize(
    ("code", "taps", "typed", "left", "said"),
    [
        ("1,3,4,7=10;", "3-2", "3*3+1", "3-22*11+0", "Right! .7 − 4. × 3 . 1 = 10"),
        ("1,3,4,7=10;", "3-2", "(7-4)*3+1", "3-2", "Right!"),
        ("1,3,4,7=10;", "3-2", "３×３＝９", "3-22*1", "3 × 3 = 9"),
        ("1,3,4,7=10;", "3-2", "3*3+1=11", "3-2", "Step 2 is wrong: 3 × 3 \\+ 1 is 10, not 11"),
        ("1,3,4,7=10;", "3-2", "3*3+2", "3-2", "2 is not one of your numbers"),
        ("1,3,4,7=10;", "3-2", "1+3+4+7", "3-2", "That makes 15"),
        ("1,3,4,7=10;", "3-2", "7*4", "3*2", "7 × 4 = 28"),
        ("1,3,4,7=10;", "3-20", "(7-4)*3=9", "3-22*1", "3 × 3 = 9"),
        ("1,3,4,7=10;", "", "7-4=4", None, "7 − 4 is 3, not 4"),
        ("1,3,4,7=10;", "", "7-4+1", None, "leaves out the 3"),
        ("3,4,7,8=10;", "2/1", "3-7/4", "2/10-1", "3 − 7/4 = 5/4"),
        ("2,3,8,9=10;", "", "2*8+3-9=11", None, "Right! .* = 10, and not 11 as you wrote"),
    ],
)
async def test_what_is_typed_goes_on_from_the_tiles(site, code, taps, typed, left, said):
    address, text = await played(site, "/play/make10", puzzle=code, taps=taps, answer=typed)
    assert address.get("taps") == left
    assert re.search(said, text), text


async def test_a_turned_answer_says_so(site):
    for fields in {"reveal": 1}, {"moves": "a6b1"}:
        _, text = await played(site, "/play/matchstick", puzzle="86=2-28;m1o4", **fields)
        assert "Turned upside down" in text and "with the board turned" in text.replace(
            "(", "with "
        )
    assert "Turned upside down" in await (await site.get("/matchstick?equation=86%3D2-28")).text()


@pytest.mark.parametrize("preset", PRESETS)
async def test_the_event_loop_solves_nothing_to_show_an_answer(site, preset, monkeypatch):
    url = (await site.get(f"/play/{preset}")).url.relative()
    monkeypatch.setattr(Budget, "__init__", None)  # which every search makes
    assert (await site.get(url.update_query(reveal=1, hints=3))).status == 200


@pytest.mark.parametrize("path", ["/play", "/play/"])
async def test_play_alone_deals_a_game(site, path):
    assert "puzzle" in (await site.get(path)).url.query


async def test_a_solved_puzzle_can_be_passed_on_unsolved(site):
    page = await (await site.get("/make10?numbers=3388&target=24")).text()
    link = html.unescape(re.search('class="share" href="([^"]+)"', page)[1])
    address, text = await played(site, link)
    assert dict(address) == {"puzzle": "3,3,8,8=24;"} and "Right" not in text
    assert 'class="share"' not in await (await site.get("/make10?numbers=7789")).text()
