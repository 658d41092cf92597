"""What another app shows of the page: a link's preview, and an icon on a home screen."""

import html
import io
import re

import pytest
from PIL import Image
from yarl import URL

from bot.puzzles import days
from bot.puzzles.registry import PRESETS
from tests.bot.web.browser import HAND, STICKS


async def unfolded(visitor, path, **headers):
    """As a crawler reads it: the tags, and the picture."""
    page = await (await visitor.client.get(path, headers=headers)).text()
    tags = re.findall(r'<meta property="og:([\w:]+)".*? content="(.*?)">', page)
    tags = {name: html.unescape(text) for name, text in tags}
    return tags, await picture(visitor, URL(tags["image"]).path_qs)


async def picture(visitor, path):
    response = await visitor.client.get(path)
    assert response.content_type == "image/png"
    return Image.open(io.BytesIO(await response.read()))


@pytest.mark.parametrize(
    ("bare", "spoilt"),
    [
        (
            STICKS,
            [
                f"{STICKS}&moves=a6a1",
                f"{STICKS}&reveal=1&hints=3",
                "/matchstick?equation=6%2B4%3D4",
            ],
        ),
        (HAND, [f"{HAND}&answer=8/(1-1/5)", f"{HAND}&reveal=1", "/make10?numbers=1158"]),
    ],
)
async def test_a_puzzles_preview_is_the_same_whatever_its_link_gives_away(visitor, bare, spoilt):
    tags, image = expected = await unfolded(visitor, bare)
    assert tags["title"] in {"6 + 4 = 4", "1 1 5 8"} and image.size == (1200, 630)
    for link in spoilt:
        assert await unfolded(visitor, link) == expected


@pytest.mark.parametrize("preset", PRESETS)
async def test_each_kind_is_drawn_whole(visitor, preset):
    _, image = await unfolded(visitor, f"/play/{preset}?level=expert")
    inner = image.crop((4, 4, 1196, 626))
    ground = image.getpixel((0, 0))
    inked = [
        sum(n for n, colour in each.getcolors(10**6) if colour != ground) for each in (image, inner)
    ]
    assert inked[0] == inked[1] > 5_000


async def test_a_days_preview_shows_none_of_its_puzzles(visitor, monkeypatch):
    today, past = await unfolded(visitor, "/today"), await unfolded(visitor, "/today/31")
    assert (today[0]["title"], past[0]["title"]) == ("Today", "Today #31") and today[1] != past[1]
    others = days.puzzles_of(1)
    monkeypatch.setattr(days, "puzzles_of", lambda _: others)
    visitor.clock.now += 3 * 86_400
    assert [await unfolded(visitor, path) for path in ("/today", "/today/31")] == [today, past]


@pytest.mark.parametrize(
    "path", ["/", "/sprint", "/worksheet", "/today?answers=34", "/make10?numbers=4444%3D1..9"]
)
async def test_any_other_page_has_the_usual_preview_at_its_public_address(visitor, path):
    proxied = {"Host": "puzzles.example.org", "X-Forwarded-Proto": "https"}
    tags, _ = await unfolded(visitor, path, **proxied)
    assert tags["image"] == "https://puzzles.example.org/preview.png" and tags["title"]


@pytest.mark.parametrize(
    "path", ["24.png", "24.png?puzzle=x", "squares.png?puzzle=1,2%3D3;", "day-x.png"]
)
async def test_a_picture_of_no_puzzle_is_refused(visitor, path):
    assert (await visitor.client.get(f"/preview/{path}")).status in {400, 404}


async def test_the_page_can_go_on_a_home_screen_and_opens_on_today(visitor):
    links = dict(re.findall(r'<link rel="([\w-]+)" href="(.*?)"', await visitor.ask(HAND)))
    manifest = await (await visitor.client.get(links["manifest"])).json()
    assert "Today #35" in await visitor.ask(manifest["start_url"])
    icons = {icon["src"]: icon["sizes"] for icon in manifest["icons"]}
    for path, sizes in (icons | {links["apple-touch-icon"]: "180x180"}).items():
        assert "{}x{}".format(*(await picture(visitor, path)).size) == sizes
