import pytest
from aiohttp.test_utils import TestClient, TestServer

from bot.web.app import make_app


@pytest.fixture
async def site():
    async with TestClient(TestServer(make_app())) as client:
        yield client
