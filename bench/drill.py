"""`kill -9` at random moments under load, and 502s after forum posts. Then it audits the result.

python -m bench.drill [KILLS]
"""

import asyncio
import itertools
import re
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from aiohttp import web

from bot.game.rounds.dealing import Dealt
from bot.game.schedules import queues, reminders
from bot.game.servers import calendars
from bot.game.servers.calendars import Calendar
from bot.game.servers.members import Player
from bot.puzzles.registry import puzzle_of
from bot.store.schema import opened
from solver import Level
from tests.bot.clock import HOUR
from tests.bot.game.fakes import Game
from tests.bot.process.scenes import query, right_answer, round_id_of
from tests.standin import payloads
from tests.standin.people import Person
from tests.standin.process import Bot, until
from tests.standin.replies import refusal
from tests.standin.server import GUILD, SLOW, Discord

CHANNELS = range(1_000, 1_120)
KINDS = 0, 0, payloads.FORUM, payloads.NEWS
OWN_PUZZLE = Dealt("make10", "1,2,3,4,5=11;", Level.EASY, 0)
TODAYS = CHANNELS[::3]  # which post Today, beside a daily of their own
REMINDED = 10**9
RANDOM, USERS = Random(9), itertools.count(1_000)


def messages(discord: Discord, channel: int) -> list[dict]:
    """In a forum, those of all its posts."""
    places = [channel, *(int(thread["id"]) for thread in discord.extras.threads_of(channel))]
    return [message for place in places for message in discord.channels[place]]


async def keep_answering(discord: Discord, confirmed: set[tuple[int, int]]) -> None:
    while True:
        channel = RANDOM.choice(CHANNELS)
        posts = [m for m in messages(discord, channel) if "Closing time" in str(m["embeds"])]
        await asyncio.sleep(0.01)
        if posts:
            person = Person(discord, next(USERS), guild=GUILD + channel, channel=channel)
            with suppress(ConnectionError):
                if (
                    "points · streak"
                    in (await person.answer(posts[-1], right_answer(posts[-1]))).text
                ):
                    confirmed.add((round_id_of(posts[-1]), person.id))


async def keep_playing_today(discord: Discord, confirmed: set[tuple[int, int]]) -> None:
    """Each newcomer solves the first puzzle of their day."""
    while True:
        channel = RANDOM.choice(TODAYS)
        person = Person(discord, next(USERS), guild=GUILD + channel, channel=channel)
        await asyncio.sleep(0.01)
        with suppress(ConnectionError):
            if "Start" in str((cover := await person.command("today")).message):
                shown = (await person.click(cover.message, "Start")).message
                if leg := re.search(r"t1:leganswer:[^:]+:0:(\w+):([^']+)", str(shown)):
                    done = await person.answer(shown, puzzle_of(*leg.groups()).ideas()[0])
                    if "🟩" in done.text:
                        confirmed.add((GUILD + channel, person.id))


async def drill(discord: Discord, bot: Bot, file: Path, kills: int) -> None:
    async with opened(f"sqlite:///{file}") as database:
        game = Game(database)
        game.clock.now = int(discord.now())
        for channel in CHANNELS:
            server, kind = GUILD + channel, KINDS[channel % len(KINDS)]
            discord.guilds[server] = []
            discord.add_chat(payloads.channel(channel, server) | {"type": kind})
            schedule = await game.add(
                server, channel_id=channel, kind="mixed", minute=channel * 12 % 1440
            )
            await queues.add(database, schedule, [OWN_PUZZLE], 1)
            if channel in TODAYS:
                await game.add(server, channel_id=channel, kind="today", minute=channel * 7 % 1440)
                await calendars.keep(database, REMINDED + channel, Calendar("Asia/Tokyo"))
            await reminders.start(database, server, Player(REMINDED + channel), "en", game.clock())
    confirmed: set[tuple[int, int]] = set()
    confirmed_today: set[tuple[int, int]] = set()
    cut_off, lies = 0, Counter[int]()

    def after_a_forum_post(request: web.Request) -> web.Response | None:
        """One in four is made, and then answered with an error."""
        if re.search(r"/channels/\d+/threads$", request.path) and RANDOM.random() < 0.25:
            lies[502] += 1
            return refusal(502, 0)
        return None

    discord.late_fault = after_a_forum_post
    for _ in range(kills):
        # Each start finds four hours of posts and reveals waiting, and every nonce lapsed.
        discord.shift += 4 * HOUR
        discord.nonces.clear()
        await bot.start()
        players = [asyncio.create_task(keep_answering(discord, confirmed)) for _ in range(8)]
        players += [asyncio.create_task(keep_playing_today(discord, confirmed_today)) for _ in "ab"]
        await asyncio.sleep(RANDOM.expovariate(1 / 3))  # recaps wait for a life that catches up
        await bot.kill()
        for player in players:
            player.cancel()
        cut_off += bool(
            query(bot, "SELECT 1 FROM posts WHERE claims > 0 AND due_at AND purpose != 'count'")
        )
    discord.shift += 60
    await bot.start()
    pending = """SELECT 1 FROM posts WHERE due_at < ?1 AND purpose != 'count'
        UNION SELECT 1 FROM servers WHERE recap_at < ?1"""
    await until(lambda: not query(bot, pending, discord.now() + 15), 120)
    await bot.stop()

    posts = [message for channel in CHANNELS for message in messages(discord, channel)]
    reminded = [message for channel in CHANNELS for message in discord.channels[REMINDED + channel]]
    # The ids of a message's buttons name its round and its purpose.
    sent = Counter(
        re.search(r"t1:(?!today')[^']+", str(message["components"]))[0]
        for message in posts + reminded
    )
    days = Counter(
        (message["channel_id"], message["embeds"][0]["title"])
        for message in posts
        if "t1:today::" in str(message["components"])
    )
    recorded = len(query(bot, "SELECT 1 FROM posts WHERE message_id")) + len(reminded)
    news = [
        m["id"]
        for c in CHANNELS
        if KINDS[c % len(KINDS)] == payloads.NEWS
        for m in discord.channels[c]
    ]
    shown = "SELECT round_id FROM posts WHERE purpose = 'puzzle' AND message_id"
    own = len(query(bot, f"SELECT 1 FROM rounds WHERE author_id AND id IN ({shown})"))
    recaps = sum("week's results" in str(message["embeds"]) for message in posts)
    lost = confirmed - set(
        query(bot, "SELECT round_id, user_id FROM plays JOIN answers ON play_id = plays.id")
    )
    lost |= confirmed_today - set(
        query(bot, "SELECT server_id, user_id FROM day_scores WHERE points")
    )
    doubled = sum(count > 1 for count in [*sent.values(), *days.values()])
    print(f"{kills} kills, {cut_off} of them with a post on its way")
    print(f"{lies[502]} forum posts were made and then answered with a 502")
    print(f"{len(sent):,} messages, {doubled} doubled, {len(sent) - recorded} unrecorded")
    print(f"of them {recaps} recaps and {len(reminded)} reminders; {own} queued puzzles posted")
    print(f"{len(news)} announcements, {len(discord.extras.published)} published")
    print(f"{len(days):,} posts of Today, and {len(confirmed_today):,} confirmed answers in it")
    print(f"{len(confirmed):,} confirmed answers in dailies; {len(lost)} lost in all")
    assert days and confirmed_today
    assert confirmed and reminded and lies and own == len(CHANNELS)
    assert recaps >= len(CHANNELS) * (kills * 4 // 24 // 7 - 1)
    assert sorted(news) == sorted(discord.extras.published)
    assert not (lost or doubled or len(sent) != recorded)


async def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tenstick.db")
        async with Discord(latency=SLOW) as discord, Bot(discord, f"sqlite:///{file}") as bot:
            await drill(discord, bot, file, kills)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100))
