import pytest

from tests.standin.forked import ForkedBot
from tests.standin.server import Discord


@pytest.fixture
async def discord(request):
    data = request.config.getoption("data")
    async with Discord(data and data / "discord-openapi.json") as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
async def bot(discord, sqlite_url):
    async with ForkedBot(discord, sqlite_url) as bot:
        yield bot
