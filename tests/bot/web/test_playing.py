import html
import re
from urllib.parse import urlencode

import pytest
from yarl import URL

from bot.puzzles.registry import PRESETS, puzzle_of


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
    assert puzzle.answer_text(answer) in await (await site.get(url.update_query(reveal=1))).text()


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
    for _ in range(len(PRESETS)):
        paths.append(response.url.name)
        response = await following(site, response)
    assert paths == list(PRESETS)


@pytest.mark.parametrize("code", ["7,7,8,9=10;", "1,2,3,4,5,6,7=10;", "1,2,3,4,5,6=1;d", "x"])
async def test_a_link_to_what_cannot_be_played_is_refused(site, code):
    assert (await site.get("/play/countdown", params={"puzzle": code})).status == 400


@pytest.mark.parametrize("equation", ["5 9+12=98", "6 4=4"])
async def test_the_form_does_not_take_a_space_for_a_plus(site, equation):
    query = urlencode({"equation": equation, "action": "move", "count": 1})
    page = await site.get(URL(f"/matchstick?{query}", encoded=True))
    assert "only a space between them" in await page.text()


async def test_a_task_in_the_text_outranks_the_forms_defaults(site):
    fields = {"equation": "0+3=2 move 2", "action": "move", "count": 1}
    assert "move 2 sticks" in await (await site.get("/matchstick", params=fields)).text()
