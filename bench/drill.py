"""`kill -9` at random moments under load, then an audit of posts and answers.

python -m bench.drill [KILLS]
"""

import asyncio
import itertools
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from bot.store.schema import opened
from tests.bot.clock import HOUR
from tests.bot.game.fakes import Game
from tests.bot.process.scenes import query, right_answer, titles
from tests.standin.people import Person, custom_id
from tests.standin.process import Bot, until
from tests.standin.server import GUILD, SLOW, Discord

CHANNELS = range(1_000, 1_120)
RANDOM, USERS = Random(9), itertools.count(1_000)


async def keep_answering(discord: Discord, confirmed: set[tuple[int, int]]) -> None:
    while True:
        channel = RANDOM.choice(CHANNELS)
        posts = [m for m in discord.channels[channel] if "Answers" not in m["embeds"][0]["title"]]
        await asyncio.sleep(0.01)
        if posts:
            person = Person(discord, next(USERS), guild=GUILD + channel, channel=channel)
            with suppress(ConnectionError):
                if (
                    "points · streak"
                    in (await person.answer(posts[-1], right_answer(posts[-1]))).text
                ):
                    confirmed.add((int(custom_id(posts[-1], "Answer").split(":")[2]), person.id))


async def drill(discord: Discord, bot: Bot, file: Path, kills: int) -> None:
    async with opened(f"sqlite:///{file}") as database:
        game = Game(database)
        game.clock.now = int(time.time())
        for channel in CHANNELS:
            discord.guilds[GUILD + channel] = [channel]
            await game.add(
                GUILD + channel, channel_id=channel, kind="mixed", minute=channel * 12 % 1440
            )
    confirmed: set[tuple[int, int]] = set()
    cut_off = 0
    for _ in range(kills):
        # Each start finds four hours of posts and reveals waiting, and every nonce lapsed.
        discord.shift += 4 * HOUR
        discord.nonces.clear()
        await bot.start()
        players = [asyncio.create_task(keep_answering(discord, confirmed)) for _ in range(8)]
        await asyncio.sleep(RANDOM.uniform(0, 3.5))
        await bot.kill()
        for player in players:
            player.cancel()
        cut_off += bool(
            query(bot, "SELECT 1 FROM posts WHERE claims > 0 AND due_at AND purpose != 'count'")
        )
    discord.shift += 60
    await bot.start()
    pending = "SELECT 1 FROM posts WHERE due_at < ? AND purpose != 'count'"
    await until(lambda: not query(bot, pending, time.time() + discord.shift + 15), 120)
    await bot.stop()

    sent = Counter((channel, title) for channel in CHANNELS for title in titles(discord, channel))
    recorded = len(query(bot, "SELECT 1 FROM posts WHERE message_id"))
    lost = confirmed - set(
        query(bot, "SELECT round_id, user_id FROM plays JOIN answers ON play_id = plays.id")
    )
    doubled = sum(count > 1 for count in sent.values())
    print(f"{kills} kills, {cut_off} of them with a post on its way")
    print(f"{len(sent):,} posts and reveals, {doubled} doubled, {len(sent) - recorded} unrecorded")
    print(f"{len(confirmed):,} confirmed answers, {len(lost)} lost")
    assert confirmed
    assert not (lost or doubled or len(sent) != recorded)


async def main(kills: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tenstick.db")
        async with Discord(latency=SLOW) as discord, Bot(discord, f"sqlite:///{file}") as bot:
            await drill(discord, bot, file, kills)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 100))
