"""The page in Safari's engine, which every browser on an iPhone uses."""

import pytest

from tests.bot.web.browser import HAND, STICKS
from tests.bot.web.webdriver import ENTER, eventually, has_webkit, webkit

# Safari 16 has none of these.
AS_IF_OLDER = """delete AbortSignal.any;
delete Element.prototype.checkVisibility;
delete URLSearchParams.prototype.size;"""


@pytest.fixture(scope="module")
def engine(address):
    if not has_webkit():
        pytest.skip("WebKitWebDriver and Xvfb are not on PATH")
    with webkit(address) as browser:
        browser.ask("POST", "/window/rect", {"width": 450, "height": 760})
        yield browser


@pytest.fixture
def visit(engine):
    def open_page(path):
        engine.go(path)
        engine.run(AS_IF_OLDER)
        return engine

    yield open_page
    assert engine.text("#fault") == engine.text("#connection") == ""


def test_a_stick_is_dragged_wrong_and_then_right_and_no_text_is_selected(visit):
    page = visit(STICKS)
    stick, slot = ".stick[data-spot=a4]", ".slot[data-spot=a1]"
    page.drag(*map(page.middle, [stick, slot, "#rule", "#notes", "#hint"]))
    assert page.run("return String(getSelection())") == ""
    page.drag(page.middle(stick), page.middle(slot))
    page.expect("#verdict", "13")
    page.tap("#undo")
    page.expect("#reads", "6 + 4 = 4")
    page.drag(page.middle(".stick[data-spot=a6]"), page.middle(slot))
    page.expect(".solved #verdict", "Right! 0 + 4 = 4")


def test_ten_is_made_by_tapping_tiles(visit):
    page = visit(HAND)
    for left, sign, right in (2, 4, 3), (1, 2, 2), (2, 4, 1):
        page.tap(f"#number-{left}", f"#sign-{sign}", f"#number-{right}")
    page.expect(".solved #verdict", "Right! 8 ÷ (1 − 1 ÷ 5) = 10")


def test_the_enter_that_ends_japanese_input_sends_nothing(visit):
    page = visit(HAND)
    page.tap("#answer")
    page.type("8/")
    is_left_alone = page.run(
        """const how = { key: "Enter", keyCode: 229, bubbles: true, cancelable: true };
        return answer.dispatchEvent(new KeyboardEvent("keydown", how));"""
    )
    assert is_left_alone and page.run("return answer.value") == "8/"
    page.type(f"(1-1/5){ENTER}")
    page.expect(".solved #verdict", "Right!")


def test_a_run_takes_its_answers_and_outlasts_a_reload(visit):
    page = visit("/sprint?kind=24")
    page.tap("button[value=start]")
    page.expect(".pickers", "0 solved")
    assert eventually(lambda: page.run("return document.activeElement.matches('.board')"))
    page.run(AS_IF_OLDER)
    page.tap("#answer")
    page.type(f"99+1{ENTER}")
    page.expect("#notes", "That costs 5 seconds")
    verdict = page.text("#verdict")
    page.ask("POST", "/refresh", {})
    page.expect("#verdict", verdict)


def test_quick_fingers_are_no_fault(visit):
    page = visit(HAND)
    page.run("for (let tap = 0; tap < 151; tap++) document.getElementById('number-1').click()")
    page.tap("#sign-1", "#number-2")
    page.expect(".steps", "1 + 1 = 2")
