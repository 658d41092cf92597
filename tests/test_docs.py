"""The examples in the README and the docs run, and print what they show."""

import doctest
import re
import shlex

import pytest

from bot.cli.main import main
from bot.i18n.words import catalogue
from tests.standin.process import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TEXT = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
COMMANDS = re.findall(r"^\$ \./run (.+)\n((?:(?!\$ |```).*\n)*)", TEXT, re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_prints_what_is_shown(command, shown, capsys):
    main(shlex.split(command))
    assert capsys.readouterr().out.strip("\n") == shown.strip("\n")


def test_the_python_examples_give_what_is_shown():
    source = "\n\n".join(re.findall(r"```pycon\n(.*?)```", TEXT, re.DOTALL))
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(source, {}, "docs", None, 0)
    )
    assert (failed, tried > 5) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            anchors = [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
            assert anchor in anchors, file


def test_every_trick_and_reason_is_documented():
    codes = {
        re.split("[._]", key)[1]
        for key in catalogue("en")
        if key.startswith(("trick.", "verdict."))
    }
    phrases = {"task", "correct-trick"} | {code for code in codes if code.startswith("does-")}
    assert [code for code in codes - phrases if f"`{code}`" not in TEXT] == []
