import pytest

from bot.puzzles import days
from tests.bot.game.fakes import Game


@pytest.fixture
def game(database):
    return Game(database)


@pytest.fixture
def short_days(monkeypatch):
    """Each has one puzzle, and the same."""
    easy = days.puzzles_of(1)[1:2]
    monkeypatch.setattr(days, "puzzles_of", lambda _: easy)
