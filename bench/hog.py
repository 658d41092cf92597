"""One member who sends the heaviest commands as fast as they may, and what that costs others."""

import asyncio
import itertools
import statistics
import tempfile
from collections import Counter
from random import Random

from bench.measuring import ms
from bench.stage import STRANGERS, Engine
from tests.standin.people import Exchange, Person
from tests.standin.process import Bot
from tests.standin.server import CHANNEL, GUILD, SLOW, Discord

_PLACES = [(GUILD + n, CHANNEL + n) for n in range(4)]  # the member uses all but the last
_SAMPLES = 10
_RANDOM = Random(10)


async def _heaviest(person: Person, turn: int) -> Exchange:
    if turn % 3:
        return await person.command("worksheet", kind="triangles", count=40, difficulty="expert")
    hand = " ".join(str(_RANDOM.randrange(9_000, 10_000)) for _ in range(7))
    return await person.command("make10", numbers=hand, allow="concat,neg,pow,sqrt,fact")


def _is_refused(done: Exchange) -> bool:
    return "large puzzles" in done.text


async def _large(discord: Discord, name: str, turn: int) -> Exchange:
    """Each is new to the bot. They go to one of the member's servers, and another, by turns."""
    guild, channel = _PLACES[-(turn % 2)]
    person = Person(discord, next(STRANGERS), guild=guild, channel=channel)
    if name == "worksheet":  # two jobs, which deal it and draw it
        return await person.command(name, kind="squares", difficulty="hard")
    hand = " ".join(str(_RANDOM.randrange(2, 30)) for _ in range(7))
    return await person.command(name, numbers=f"{hand} = 952", private=True)


async def member(_: Engine) -> None:
    """It needs no history, so it has a database of its own."""

    async def others() -> dict[str, list[Exchange]]:
        found = {name: list[Exchange]() for name in ("make10", "worksheet")}
        for turn, name in itertools.product(range(_SAMPLES), found):
            await asyncio.sleep(_RANDOM.uniform(0.2, 1))
            found[name].append(await _large(discord, name, turn))
        return found

    def hog(turn: int) -> Person:
        guild, channel = _PLACES[turn // 3 % 3]
        person = Person(discord, 2, guild=guild, channel=channel)
        person.patience = 300
        return person

    async def hammer() -> None:
        for turn in itertools.count():
            sent.append(asyncio.create_task(_heaviest(hog(turn), turn)))
            await asyncio.sleep(turn >= 19)  # the cooldown's burst, and then one a second

    sent: list[asyncio.Task[Exchange]] = []
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(latency=SLOW) as discord, Bot(discord, f"sqlite:///{folder}/db") as bot:
            discord.guilds = {guild: [channel] for guild, channel in _PLACES}
            await bot.start()
            one = max([(await _heaviest(hog(0), turn)).finished for turn in range(3)])
            quiet = await others()
            hammering = asyncio.create_task(hammer())
            await asyncio.sleep(2)
            loud = await others()
            hammering.cancel()
            own = Counter(map(_is_refused, await asyncio.gather(*sent)))
    print(f"One member's {own.total()} heavy commands: {own[True]} refused; one takes {ms(one)}")
    for name, done in loud.items():
        usual = statistics.median(each.finished for each in quiet[name])
        slowest, refused = max(each.finished for each in done), sum(map(_is_refused, done))
        print(f"  others' /{name}: {refused} of {len(done)} refused; quiet {ms(usual)}, ", end="")
        print(f"at worst {ms(slowest)}: {slowest / (2 * usual + one):.2f}× (2× quiet + one)")
