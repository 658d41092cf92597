import pytest

from tests.bot.game.fakes import Game


@pytest.fixture
def game(database):
    return Game(database)
