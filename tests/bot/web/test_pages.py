import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.bot.web.browser import HAND, PHONE, SIDEWAYS, STICKS, drag, point

# Links and controls that a finger would miss, and header text that has wrapped.
TOO_SMALL = """() => [...document.querySelectorAll("a, summary, .tick, .card button, header span")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { width, height } = part.getBoundingClientRect();
    const isSmall = part.nodeName !== "SPAN" && Math.min(width, height) < 44;
    return isSmall || (part.closest("header") && height > 48);
  }).map((part) => part.textContent)"""


def test_a_stick_is_dragged_undone_and_dragged_to_solve(visit):
    page = visit(STICKS)
    drag(page, point(page, "the lower left of the 6"), point(page, "the upper right of the 6"))
    expect(page.locator("#reads")).to_have_text("9 + 4 = 4")
    expect(page.locator("#verdict")).to_contain_text("the left side is 13")
    page.click("#undo")
    expect(page.locator("#moved")).to_have_text("Moved 0 of 1")
    drag(page, point(page, "the upright of the +", 0.25), point(page, "the upper right of the 6"))
    expect(page.locator(".solved #verdict")).to_have_text("Right! 8 − 4 = 4")
    page.click("#next")
    expect(page.locator("#moved")).to_contain_text("0 of 1")


def test_a_puzzle_is_solved_by_keyboard(visit):
    page = visit("/play/matchstick?puzzle=3-6%3D8%3Bm1c4")

    def press_until(key, label):
        for _ in range(40):
            page.keyboard.press(key)
            if page.evaluate("document.activeElement.getAttribute('aria-label')") == label:
                return
        raise AssertionError(f"{label} cannot be reached")

    press_until("Tab", "the top of the 3")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    press_until("ArrowRight", "the lower left of the 8")
    page.keyboard.press("Enter")
    press_until("ArrowLeft", "the upright of the −")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Right! 3 + 6 = 9")
    expect(page.locator("#next")).to_be_focused()


def test_a_puzzle_is_solved_by_touch_after_its_hints(visit):
    page = visit(STICKS, **PHONE)
    for count in 1, 2, 3:
        page.dblclick("#hint", delay=50)
        expect(page.locator(".hint")).to_have_count(count)
    expect(page.locator("#hint")).to_be_disabled()
    page.locator("[data-table]").scroll_into_view_if_needed()
    for label in "the middle of the 6", "the upper right of the 6":
        page.touchscreen.tap(*point(page, label))
    expect(page.locator("#verdict")).to_have_text("Right! 0 + 4 = 4")


@pytest.mark.parametrize(("motion", "moving"), [("no-preference", True), ("reduce", False)])
def test_the_answer_slides_into_place_unless_motion_is_reduced(visit, motion, moving):
    page = visit(STICKS, reduced_motion=motion)
    page.evaluate("() => { Element.prototype.animate = () => { window.slides = true; }; }")
    page.click("#reveal")
    expect(page.locator(".answer, .other")).to_have_text(["Answer: 0 + 4 = 4", "Also: 8 − 4 = 4"])
    assert bool(page.evaluate("window.slides")) == moving
    page.click("#reset")
    expect(page.locator("#reads")).to_have_text("6 + 4 = 4")


def test_a_hand_is_solved_by_taps_or_by_typing(visit):
    page = visit(HAND)
    for key in [
        "number-2",
        "sign-4",
        "number-3",
        "number-1",
        "sign-2",
        "number-2",
        "number-2",
        "sign-4",
        "number-1",
    ]:
        before = page.url
        page.click(f"#{key}")
        expect(page).not_to_have_url(before)
    expect(page.locator("#verdict")).to_have_text("Right! 8 ÷ (1 − 1 ÷ 5) = 10")
    expect(page.locator(".solved .board svg")).to_be_visible()
    expect(page.locator(".lesson")).to_be_in_viewport(ratio=0.99)
    page.click("#like")
    expect(page.locator("#hint")).to_be_visible()
    assert page.locator(".number").all_text_contents() != ["1", "1", "5", "8"]
    page.go_back()
    expect(page.locator("#verdict")).to_be_visible()
    page.click("#reset")
    page.fill("#answer", "8+1+1")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict")).to_contain_text("leaves out the 5")
    expect(page.locator("#answer")).to_have_value("8+1+1")


@pytest.mark.parametrize("scripts", [True, False])
def test_both_forms_work_with_or_without_javascript(visit, scripts):
    page = visit("/", java_script_enabled=scripts)
    page.get_by_label("Numbers", exact=True).fill("3 3 8 8")
    page.get_by_label("Target").fill("24")
    page.keyboard.press("Enter")
    expect(page.locator(".solution summary")).to_have_text("8 ÷ (3 − 8 ÷ 3) = 24")
    expect(page.locator(".solution li").first).to_have_text("8 ÷ 3 = 8/3")
    expect(page.locator(".tree svg")).to_be_visible()
    page.goto("/matchstick")
    page.get_by_label("Equation or number").fill("6+4=4")
    page.get_by_role("button", name="Solve").click()
    page.get_by_role("link", name="8 − 4 = 4").click()
    expect(page.locator("#live")).to_contain_text("From the upright of the +")
    expect(visit(page.url).locator("#live [aria-current]")).to_have_text("8 − 4 = 4")


def test_bad_input_shows_its_cause_beside_the_field_and_is_kept(visit):
    page = visit("/make10?numbers=7+7+8+nien+<!&keep_order=1")
    field = page.get_by_label("Numbers", exact=True)
    expect(field).to_have_value("7 7 8 nien <!")
    expect(field).to_have_accessible_description(
        "“nien” is not a number. Use digits or cards, such as 7 7 8 9 or A 5 J K."
    )
    expect(page.get_by_label("Keep the numbers in order")).to_be_checked()


@pytest.mark.parametrize(("scheme", "locale"), [("light", "en"), ("dark", "ja")])
def test_every_page_fits_a_phone_and_has_no_serious_accessibility_finding(visit, scheme, locale):
    narrow = {"width": 320, "height": 568}
    page = visit("/", color_scheme=scheme, locale=locale, reduced_motion="reduce", viewport=narrow)
    solved = [f"{STICKS}&moves=a6a1", f"{HAND}&taps=0%2B"]
    for path in [
        "/",
        "/make10?numbers=12345",
        "/make10?numbers=x",
        "/matchstick?equation=6%2B4%3D4",
        "/play/matchstick?level=expert",
        HAND,
        "/play/countdown",
        "/play/roman",
        "/sprint",
        "/play/squares?level=hard",
        "/squares?board=3x3&make=2&remove=8",
        "/triangles?draw=1&board=hexagon&make=3&remove=3",
        *solved,
    ]:
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path
        assert page.evaluate(TOO_SMALL) == [], path
        findings = Axe().run(page).response["violations"]
        assert [(path, f["id"]) for f in findings if f["impact"] in {"serious", "critical"}] == []


def test_working_is_typed_on_several_lines(visit):
    page = visit(HAND)
    for line in "1/5=1/5", "1-1/5=4/5":
        page.type("#answer", line)
        page.keyboard.press("Shift+Enter")
    page.keyboard.type("8/(4/5)=10\n")
    expect(page.locator(".solved #verdict")).to_contain_text("Right!")


def test_solve_asks_again_after_a_refusal_and_adds_nothing_to_the_history(visit):
    page, asked = visit("/matchstick"), []

    def refused_at_first(route):
        asked.append(route.request.url)
        if len(asked) == 1:
            route.fulfill(response=route.fetch(url=asked[0].replace("508", "?")))
        else:
            route.continue_()

    page.route("**/matchstick?*", refused_at_first)
    page.fill("#equation", "508")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.wait_for_load_state()
    before = page.evaluate("history.length")
    page.fill("#equation", "508")
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#live .board")).to_be_in_viewport()
    assert (len(asked), page.evaluate("history.length")) == (2, before)


def test_the_form_keeps_what_was_typed_and_no_task_for_the_next(visit):
    page = visit("/matchstick", **PHONE)

    def shown():
        return [page.input_value(box) for box in ("#equation", "#count", "#goal")]

    def solve(text, answer):
        page.fill("#equation", text)
        page.keyboard.press("Enter")
        expect(page.locator(".answers")).to_contain_text(answer)

    sentence = "move two sticks for the smallest number: 508"
    solve(sentence, "208")
    assert shown() == [sentence, "", ""]
    expect(page.locator("#live .board")).to_be_in_viewport(ratio=0.9)
    solve("6+4=4 move 1", "8 − 4 = 4")
    assert shown() == ["6+4=4 move 1", "", ""]
    page.set_viewport_size(SIDEWAYS["viewport"])
    solve("1+2=8", "=")
    expect(page.get_by_role("heading", name="7 + 2 = 9")).to_be_in_viewport(ratio=1)
    page.go_back()
    page.go_back()
    expect(page.locator("#equation")).to_have_value(sentence)
    page.fill("#equation", "something else")
    page.click("#language")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert shown() == [sentence, "", ""]


def test_a_hand_with_fewer_operations_is_set_in_the_form_and_played_with_those_alone(visit):
    page = visit("/make10")
    page.fill("#numbers", "1 2 3 6")
    page.get_by_text("Operations and steps").click()
    for label in "+", "−", "Every step is a whole number, 0 or more":
        page.get_by_label(label, exact=True).check()
    page.click("form.card button.main")
    expect(page.locator("#live")).to_contain_text("1 2 3 6 → 10 (only + −, whole steps)")
    expect(page.get_by_label("−", exact=True)).to_be_checked()
    page.goto(page.locator("a.share").get_attribute("href"))
    expect(page.locator(".sign")).to_have_text(["+", "−"])
    expect(page.locator("main")).not_to_contain_text("÷")
    page.click("#number-2")
    page.click("#sign-2")
    expect(page.locator("#number-3")).to_be_disabled()
    for key in "number-1", "number-1", "sign-1", "number-2", "number-1", "sign-1", "number-2":
        page.click(f"#{key}")
    expect(page.locator("main")).to_contain_text("Right!")
