"""Draw the manual's pictures. It needs the test tools, Chromium and the `docs` group.

python -m docs.pictures                    the manual's
python -m docs.pictures FOLDER LANGUAGE    every kind of message, at a phone's width
"""

import asyncio
import io
import sys
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partialmethod
from pathlib import Path
from typing import Any
from unittest.mock import patch

import simcord
from PIL import Image, ImageDraw, ImageFont
from playwright.async_api import BrowserType
from pypdfium2 import PdfDocument

from bot.chat.schedules.hello import greet
from bot.drawing.scene import CHALK, GROUND
from bot.game.servers import servers
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.registry import PRESETS
from bot.puzzles.worksheets import Worksheet
from bot.store.schema import opened
from bot.workers.pool import Workers
from tests.bot.chat.conftest import World, titled
from tests.bot.clock import DAY, HOUR, instant
from tests.bot.web.browser import QUIET, STICKS, find_chromium, launched, served

HERE = Path(__file__).parent
EXAMPLES = {
    "matchstick": "6+4=4",
    "roman": "VI=VII+I",
    "largest": "508 move 2",
    "squares": "3x2 remove 5 make 3",
    "triangles": "hexagon move 4 make 3",
    "make10": "1 1 5 8",
    "24": "3 3 8 8",
    "ticket": "3 2 4 3",
    "countdown": "100 75 50 25 6 3 = 952",
}


@asynccontextmanager
async def simulated(language: str) -> AsyncIterator[World]:
    launch = partialmethod(BrowserType.launch, executable_path=find_chromium(), args=QUIET)
    with (
        tempfile.TemporaryDirectory() as folder,
        patch.object(BrowserType, "launch", launch),
        patch("bot.chat.registration.install_problems", lambda _: []),
        patch("bot.chat.ui.message.clickable", str),  # the preview cannot draw a command's mention
        patch("bot.chat.ui.language.for_reader", lambda _: Words(language)),  # simcord is all en-US
    ):
        async with opened(f"sqlite:///{folder}/tenstick.db") as database:
            world = World(database, Workers())
            env = simcord.Env(world.new_bot(), settle_timeout=30)
            env.backend.bot_user.name = "Tenstick"
            await env.start()
            world.populate(env)
            await env.settle()
            await servers.choose(database, world.guild.id, language, None)
            try:
                with world.stamping():
                    yield world
            finally:
                await env.shutdown()
                await world.workers.close()


async def draw(world: World, shown: Any, path: Path, viewer: Any = None, width: int = 390) -> None:
    now = datetime.fromtimestamp(world.clock(), UTC)
    looks = {"width": width, "height": 2_400, "presentation_time": now}
    async with world.env.preview(world.channel, viewers=[viewer or world.alice], **looks) as view:
        await view.screenshot(path, target=shown, allow_incomplete=True)


async def for_the_readme() -> None:
    async with simulated("en") as world:
        world.clock.now = instant("2026-12-04 22:00+00:00")  # a past day, which spoils nothing
        await world.schedule(time="9:00")
        carol = world.guild.add_member(world.env.create_user("carol"))
        for _ in range(2):
            await world.wait(DAY)
            for player, hints in (world.alice, 0), (world.bob, 1), (carol, 0):
                day = await world.today(player)
                for _ in range(hints):
                    await world.press(player, day, "Hint (−25%)")
                await world.play_day(player, day)
        await world.wait(12 * HOUR)
        await draw(world, titled(world.channel, "Today #7")[0], HERE / "daily.png", width=460)
        you = world.guild.add_member(world.env.create_user("you"))
        reply = await you.slash(world.channel, "make10", numbers="2 4 6 8")
        await draw(world, reply, HERE / "make10.png", you, width=460)
        day = await world.today(you)
        await world.solve(you, day, 19)
        await draw(world, day, HERE / "ending.png", you, 460)


async def every_message(folder: Path, language: str) -> None:
    say, order = Words(language), iter(range(100))

    async def keep(name: str, shown: Any, viewer: Any = None) -> Any:
        await draw(world, shown, folder / f"{next(order):02}-{name}.png", viewer)
        world.clock.now += 1
        return shown

    async def command(name: str, by: Any = None, **options: Any) -> Any:
        by = by or world.alice
        return await keep(name, await by.slash(world.channel, name, **options), by)

    async def click(message: Any, key: str) -> None:
        await keep(key, await world.alice.click(message, label=say(f"button.{key}")))

    async def posts(seconds: int) -> Any:
        before = len(world.channel.history())
        await world.wait(seconds)
        return [await keep("post", post) for post in world.channel.history()[before:]][-1]

    async with simulated(language) as world:
        await greet(world.bot.services, world.bot.get_guild(world.guild.id))
        await posts(1)
        await command("make10", numbers="7 7 8 9")
        await command("make10", numbers="2 4 6 8")
        await command("matchstick", equation="5+5+5=550")
        await command("matchstick", equation="9-3=1 move 2 sideways")
        await command("matchstick", equation="508 move 2")
        await command("squares", board="2x2 move 2 make 7")
        await command("help")
        await command("schedule add", world.admin, kind="variety", time="1:00")
        await command("schedule preview", world.admin)
        await command("schedule queue", world.admin, puzzle="VI=VII+I", author=world.bob)
        term = "Date,Puzzle\n4 Jan,3 3 8 8 = 24\n5 Jan,7789\n6 Jan,5+5+5=550\n7 Jan,6+4=4 fast"
        await command("schedule queue", world.admin, file=("term.csv", term.encode()))
        await command("schedule queue", world.admin)
        await command("make10", numbers="4 4 4 4 = 1..100")
        await command("worksheet", kind="variety")
        await command("settings", world.admin)
        post = await posts(HOUR)
        await click(post, "costly-hint")
        await click(post, "touch")
        for typed in "V=V+I", None:
            await keep(
                "verdict", await world.answer(world.alice, post, typed, say("button.answer"))
            )
        await command("remind")
        await posts(DAY)
        for _ in range(5):
            for player in world.alice, world.bob:
                await world.answer(player, world.channel.last_message, None, say("button.answer"))
            await world.wait(DAY)
        await posts(DAY)
        for name in "stats", "archive", "race", "forget-me":
            await command(name)
        await command("schedule edit", world.admin, difficulty="adaptive")
        results = await command("stats", world.admin, member=world.bob)
        missing = await world.admin.click(results.response, label=say("button.missing"))
        await keep("missing", missing, world.admin)
        await command("leaderboard", period="last-week")
        await command("challenge", puzzle="3x2 remove 5 make 3", opponent=world.bob)
        await posts(60)
        await a_figure(world, say, keep)
        await against_the_clock(world, say, keep)


async def a_figure(world: World, say: Words, keep: Callable[..., Awaitable[Any]]) -> None:
    alice = world.alice
    solved = await keep(
        "figure", await alice.slash(world.channel, "triangles", board="strip move 2 make 4")
    )
    await alice.click(solved.response, label=say("button.all-ways", count=17))
    await keep("figure", solved)
    post = await keep("figure", await world.challenge(world.bob, "zigzag move 2 make 4"))
    for key in "answer", "touch", "hint":
        await keep(key, await alice.click(post, label=say(f"button.{key}")))
    for typed in "1>17 2>18", None:
        await keep("verdict", await world.answer(alice, post, typed, say("button.answer")))
    await world.wait(DAY)
    await keep("reveal", titled(world.channel, "A · ")[-1])


async def against_the_clock(world: World, say: Words, keep: Callable[..., Awaitable[Any]]) -> None:
    alice, bob, channel = world.alice, world.bob, world.channel

    async def press(shown: Any, key: str, by: Any = alice) -> Any:
        return await by.click(getattr(shown, "response", shown), label=say(f"button.{key}"))

    async def solve(shown: Any, typed: str | None = None, by: Any = alice) -> None:
        world.clock.now += 17
        await world.answer(by, shown.response, typed, say("button.answer"))

    day = await keep("today", await alice.slash(channel, "today"))
    await keep("own-day", await press(day, "own-day"))
    await press(day, "start")
    await keep("today", day)
    for step in solve(day), press(day, "next-puzzle"), solve(day, "1+1"), press(day, "hint"):
        await step
        await keep("today", day)
    for step in (
        solve(day),
        press(day, "next-puzzle"),
        press(day, "touch"),
        *(press(day, "give-up") for _ in "12"),
    ):
        await step
        await keep("today", day)
    for key in "share", "server-today", "yesterday":
        await keep(key, await press(day, key))
    sprint = await keep("sprint", await press(day, "sprint"))
    for step in press(sprint, "start"), solve(sprint):
        await step
    await keep("sprint", sprint)
    for _ in range(2):
        await alice.click(sprint.response, label=say("button.skip", seconds=10))
    world.clock.now += 180
    await solve(sprint)
    await keep("bests", await press(await keep("sprint", sprint), "bests"))
    await keep("share", await press(sprint, "share"))
    duel = await keep("duel", await alice.slash(channel, "challenge", opponent=bob))
    hers, his = [await press(duel, "start", player) for player in (alice, bob)]
    await solve(his, "1+1=2", bob)
    for at in range(3):
        for player, side in (alice, hers), (bob, his):
            if at:
                await press(side, "next-puzzle", player)
            await solve(side, None, player)
        await keep("duel", hers)
    await keep("duel", channel.last_message)
    await world.wait(1)
    await keep("duel", duel)
    practice = await alice.slash(channel, "play", kind="largest")
    for key in "give-up", "like":
        await press(practice, key)
        await keep(key, practice)
    await keep("stats", await alice.slash(channel, "stats"))
    await world.schedule("edit", clock=True)
    await world.wait(DAY)
    post = await keep("timed", titled(channel, say("round.covered"))[-1])
    await solve(await keep("timed", await press(post, "start")))
    await world.wait(DAY)
    await keep("timed", titled(channel, "🥇")[-1])
    await world.schedule("edit", kind="today")
    await world.wait(DAY)
    for player in alice, bob:
        cover = await player.slash(channel, "today")
        if player is bob:
            await press(cover, "start", bob)
        await solve(cover, by=player)
    await world.wait(DAY)
    await keep("morning", channel.last_message)
    await keep("today", await alice.slash(channel, "today"))


def all_the_puzzles() -> None:
    width, height, say = 400, 250, Words("en")
    sheet = Image.new("RGB", (3 * width, 3 * height), GROUND)
    for at, (name, typed) in enumerate(EXAMPLES.items()):
        picture = Image.open(io.BytesIO(PRESETS[name].read(typed, Fields()).picture().data))
        picture.thumbnail((width - 30, height - 60), Image.Resampling.LANCZOS)
        x, y = at % 3 * width + width // 2, at // 3 * height
        corner = x - picture.width // 2, y + 45 + (height - 60 - picture.height) // 2
        sheet.paste(picture, corner, picture.convert("RGBA"))
        font = ImageFont.load_default(26)
        ImageDraw.Draw(sheet).text((x, y + 28), say(f"kind.{name}"), CHALK, font, anchor="mm")
    sheet.quantize(64).save(HERE / "puzzles.png", optimize=True)


def a_worksheet() -> None:
    sheet = Worksheet("variety", "climbing", 8, 5)
    pages = [page.render(scale=1).to_pil() for page in PdfDocument(sheet.pdf(sheet.deal(), "en"))]
    width, height = pages[0].size
    both = Image.new("L", (2 * width + 24, height + 16), 160)
    for at, page in enumerate(pages):
        both.paste(page, (8 + at * (width + 8), 8))
    both.quantize(16).save(HERE / "worksheet.png", optimize=True)


def the_page() -> None:
    with served() as site, launched() as browser:
        size = {"width": 900, "height": 640}
        page = browser.new_page(viewport=size, color_scheme="dark", reduced_motion="reduce")
        page.goto(site + STICKS)
        page.screenshot(path=HERE / "page.png")


if __name__ == "__main__":
    if sys.argv[1:]:
        asyncio.run(every_message(Path(sys.argv[1]), sys.argv[2]))
    else:
        asyncio.run(for_the_readme())
        all_the_puzzles()
        a_worksheet()
        the_page()
