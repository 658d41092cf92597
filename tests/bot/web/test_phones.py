"""The page on phones that are small or old."""

import pytest
from playwright.sync_api import expect

from tests.bot.web.browser import HAND, PHONE, STICKS, game, point, tap

# What Safari 16, Chrome 105 or Firefox 104 lacks.
AS_IF_OLDER = """delete AbortSignal.any;
delete URLSearchParams.prototype.size;
delete HTMLElement.prototype.inert;
for (const name of Object.getOwnPropertyNames(Element.prototype)) {
  if (/^aria|checkVisibility/.test(name)) delete Element.prototype[name];
}"""
MISFITS = """() => {
  const all = (parts) => [...document.querySelectorAll(parts)].filter((p) => p.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isIn = (a, b) =>
    a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
  const header = all("header img, header nav, #language").map(box);
  const isClear = (a) => isIn(a, box(document.body)) && !header.some((b) => meet(a, b));
  return [
    ...all(".pickers summary, .pickers p, #clock").filter((part) => !isClear(box(part))),
    ...all(".pickers p > span").filter((part) => part.scrollWidth > part.clientWidth),
    ...all(".keys button").filter((part) => Math.min(box(part).width, box(part).height) < 44),
    ...all(".pad > *, .controls").filter((part) => !isIn(box(part), box(part.parentNode))),
  ].map((part) => part.textContent.trim());
}"""


def older(visit, path, script=AS_IF_OLDER, **options):
    page = visit("/static/icon.svg", **options)
    page.add_init_script(script)
    page.goto(path)
    return page


def test_a_browser_of_2022_plays(visit):
    page = older(visit, HAND)
    page.click("#undo", force=True)
    assert "taps" not in page.url and page.evaluate("history.length") == 3
    page.click("#number-1")
    expect(page.locator("#number-1")).to_have_attribute("aria-pressed", "true")
    page.fill("#answer", "8/(1-1/5)")
    page.click("#check")
    expect(page.locator(".solved #verdict")).to_contain_text("Right!")
    page.goto(STICKS)
    tap(page, "the middle of the 6", "the upper right of the 6")
    expect(page.locator(".solved #verdict")).to_contain_text("Right!")
    expect(page.locator("#fault")).to_be_hidden()


@pytest.mark.parametrize("path", ["/today", STICKS])
def test_an_older_one_is_told_so_at_once(visit, path):
    page = older(visit, path, "delete AbortSignal.timeout", **PHONE)
    expect(page.get_by_role("alert")).to_contain_text("too old")
    expect(page.get_by_role("alert")).to_be_in_viewport()


@pytest.mark.parametrize("broken", ["AbortSignal.timeout", "DOMParser", "DOMPoint"])
def test_a_fault_in_a_script_is_not_called_a_lost_connection(browser, address, broken):
    page = browser.new_page(base_url=address)
    page.goto(STICKS)
    page.clock.install()
    page.evaluate(f"() => {{ {broken} = undefined; }}")
    tap(page, "the middle of the 6", "the upper right of the 6")
    expect(page.get_by_role("alert")).to_contain_text("Something went wrong on this page")
    page.clock.run_for(20_000)
    expect(page.locator("#connection")).to_be_empty()
    page.close()


def test_a_busy_server_is_not_called_a_lost_connection(visit):
    page = visit(STICKS)
    busy = "<main><p role=alert>Busy</p></main>"
    page.route("**/play/**", lambda route: route.fulfill(status=503, body=busy), times=1)
    page.evaluate(
        """new MutationObserver(() => (window.said ??= connection.textContent))
          .observe(connection, { childList: true })"""
    )
    tap(page, "the middle of the 6", "the upper right of the 6")
    expect(page.locator(".solved #verdict")).to_contain_text("Right!")
    assert page.evaluate("said") == "Waiting for the server…"


@pytest.mark.parametrize("locale", ["en", "ja"])
@pytest.mark.parametrize(("width", "height"), [(320, 454), (320, 568), (568, 320), (640, 320)])
def test_nothing_is_covered_cut_or_too_small_to_tap(visit, locale, width, height):
    page = visit("/sprint?kind=largest", locale=locale, viewport={"width": width, "height": height})
    page.click("button[value=start]")
    expect(page.locator("#clock")).to_be_visible()
    assert page.evaluate(MISFITS) == []
    for path in "/play/countdown?level=medium", "/play/roman?level=expert", "/play/mixed", HAND:
        page.goto(path)
        assert page.evaluate(MISFITS) == [], path


@pytest.mark.parametrize(("kind", "key"), [("roman", "ArrowRight"), ("24", "Tab")])
def test_after_start_the_keys_are_on_the_board(visit, kind, key):
    page = visit(f"/sprint?kind={kind}")
    page.press("button[value=start]", "Enter")
    expect(page.locator(".stage .board")).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.locator(".held, [aria-pressed=true]")).to_have_count(1)


def test_a_level_stick_over_a_gap_has_nothing_across_it(visit):
    page = visit(game("matchstick", "842=62;m1o4"), **PHONE)
    gap = page.locator(".gap[data-place=C]").bounding_box()
    page.mouse.move(*point(page, "the upper right of the 8"))
    page.mouse.down()
    page.mouse.move(gap["x"] + gap["width"] / 2, gap["y"] + gap["height"] / 2, steps=3)
    expect(page.locator(".gap.near")).to_have_count(1)
    expect(page.locator(".gap.near path")).to_have_css("stroke-opacity", "0")


def test_a_cover_that_is_come_back_to_is_brought_up_to_date(visit):
    page = visit("/sprint")
    other = page.context.new_page()
    other.goto("/sprint")
    other.click("button[value=start]")
    expect(other.locator("#clock")).to_be_visible()
    page.clock.install()
    for is_hidden in True, False:
        page.clock.fast_forward("05:00")
        page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )
    expect(page.locator("#clock")).to_be_visible()


@pytest.mark.parametrize(("width", "height"), [(320, 500), (375, 553)])
def test_a_sprint_of_tiles_needs_no_scrolling(visit, width, height):
    page = visit("/sprint?kind=countdown", viewport={"width": width, "height": height})
    page.click("button[value=start]")
    expect(page.locator("#skip")).to_be_in_viewport(ratio=1)
    assert page.evaluate(MISFITS) == []


def test_another_scripts_fault_is_not_ours(browser, address):
    page = browser.new_page(base_url=address)
    page.goto(STICKS)
    with page.expect_event("pageerror"):
        page.evaluate("() => { Promise.reject(new Error('theirs')); }")
    expect(page.locator("#fault")).to_be_hidden()
    page.close()
