import asyncio
import re
import sys
import zipfile

import aiohttp
from hatchling.builders.wheel import WheelBuilder

from tests.bot.process.scenes import post_a_round
from tests.standin.people import Person
from tests.standin.process import ROOT, Bot, until
from tests.standin.server import Discord


async def test_the_wheel_alone_runs_the_bot_the_solvers_and_the_page(tmp_path, sqlite_url):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    module, function = re.search(
        r"tenstick = (\S+):(\S+)", next(site.glob("*/entry_points.txt")).read_text()
    ).groups()
    script = f"import bot, {module}; assert 'site' in bot.__file__; exit({module}.{function}())"
    tenstick = sys.executable, "-c", script
    async with Discord() as discord, Bot(discord, sqlite_url, PYTHONPATH=str(site)) as bot:
        await bot.start(*tenstick, "bot", cwd=tmp_path)
        await post_a_round(discord)
        reply = await Person(discord, 2, locale="ja").command("make10", numbers="7789")
        assert "答えはありません" in reply.text
        assert await bot.stop() == 0

        await bot.launch(*tenstick, "web", "--port", "0", cwd=tmp_path)
        address = (await until(lambda: re.search(r"http://127\S+/\n", bot.log)))[0].strip()
        async with aiohttp.ClientSession(address) as session:
            pages = await asyncio.gather(
                *map(session.get, ["/", "/static/site.js", "/play/make10"])
            )
        assert [page.status for page in pages] == [200] * 3
        assert await bot.stop() == 0
