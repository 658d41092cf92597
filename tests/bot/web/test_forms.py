import html
import re
from urllib.parse import urlencode

import pytest
from yarl import URL


@pytest.mark.parametrize("equation", ["5 9+12=98", "6 4=4"])
async def test_the_form_does_not_take_a_space_for_a_plus(site, equation):
    query = urlencode({"equation": equation, "action": "move", "count": 1})
    page = await site.get(URL(f"/matchstick?{query}", encoded=True))
    assert "only a space between them" in await page.text()


async def test_a_task_in_the_text_outranks_the_forms_defaults(site):
    fields = {"equation": "0+3=2 move 2", "action": "move", "count": 1}
    assert "move 2 sticks" in await (await site.get("/matchstick", params=fields)).text()


async def form(site, path, **fields):
    """What its boxes and menus show, and its error."""
    page = await (await site.get(path, params=fields)).text()
    boxes = re.findall(r'<input id="\w+" name="(\w+)" value="([^"]*)"', page)
    boxes += re.findall(r'<textarea id="(\w+)"[^>]*>\n([^<]*)', page)
    boxes += re.findall(r'<select [^>]*name="(\w+)">[^§]*?value="(\w*)" selected', page)
    boxes += re.findall(r'type="checkbox" name="(\w+)" value="(\w+)"\s+checked', page)
    error = re.search('role="alert">([^<]*)', page)
    return {name: html.unescape(text) for name, text in boxes}, error and html.unescape(error[1])


@pytest.mark.parametrize(
    ("path", "sent", "shown"),
    [
        (
            "/matchstick",
            {"equation": "remove one: 8+1=7", "action": "move", "count": 3, "goal": "smallest"},
            {"equation": "remove one: 8+1=7", "action": "", "goal": ""},
        ),
        (
            "/make10",
            {"numbers": "make 24 from 1 2 3 4 in order", "target": 99},
            {"numbers": "make 24 from 1 2 3 4 in order", "target": ""},
        ),
        (
            "/squares",
            {"board": "2x2 remove 2 make 3", "make": 2, "action": "add", "count": 4},
            {"board": "2x2 remove 2 make 3", "make": "", "action": ""},
        ),
        ("/squares", {"board": "+-+-+\n|   |\n+-+-+", "make": 2, "add": 1}, {"action": "add"}),
    ],
)
async def test_a_sentence_outranks_leftovers_and_leaves_none_for_the_next(site, path, sent, shown):
    boxes, error = await form(site, path, **sent)
    assert not error and shown.items() <= boxes.items()
    assert await form(site, path, **boxes) == (boxes, None)


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    ("sent", "box", "example"),
    [
        ({"make": ""}, "make", r"\d"),
        ({"make": "two"}, "make", None),
        ({"count": "x", "action": "y"}, "count", None),
        ({"moves": 1, "add": 1}, "count", None),
        ({"board": "?"}, "board", r"#\S+"),
        ({"board": ""}, "board", r"#\S+"),
        ({"board": "+--+-+\n|  | |\n+--+-+"}, "board", r"\+-.*"),
        ({"board": "2x2 move 1 remove 2"}, "board", None),
    ],
)
async def test_an_error_speaks_of_the_form_and_its_example_works(site, lang, sent, box, example):
    fields = {"board": "2x2", "make": 2, "lang": lang} | sent
    _, error = await form(site, "/squares", **fields)
    assert not re.search(r"^(make|count|action)|make 2|moves|=", error)
    assert lang == "en" or not re.search("[a-z]{3}", re.sub("「.*?」", "", error))
    if example:
        assert not (await form(site, "/squares", **fields | {box: re.search(example, error)[0]}))[1]


async def test_a_form_takes_any_puzzle_and_assumes_only_what_was_left_open(site):
    for sent, path in [
        ({"equation": "2x2 make 3"}, "/squares"),
        ({"equation": "Make 24 from 3 3 8 8"}, "/make10"),
        ({"equation": "5 0 0 8", "count": 2}, "/matchstick"),
    ]:
        assert (await site.get("/matchstick", params=sent)).url.path == path
    boxes, error = await form(site, "/make10", numbers="5+5+5=550", target=24)
    assert (error, boxes["equation"], boxes["rules"]) == (None, "5+5+5=550", "")
    for sent, heading in (
        (boxes, "545 + 5 = 550"),
        (boxes | {"action": "move"}, "0 ÷ 5"),
        (boxes | {"action": "move", "count": 1}, "No answer"),
    ):
        assert f"<h2>{heading}" in await (await site.get("/matchstick", params=sent)).text()
