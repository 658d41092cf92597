"""Steps that tests and drills of the real process share."""

import sqlite3
from contextlib import closing

from bot.puzzles.registry import puzzle_of
from tests.standin.people import Person, custom_id
from tests.standin.process import until
from tests.standin.server import CHANNEL


def titles(discord, channel=CHANNEL):
    return [message["embeds"][0]["title"].split(" · ")[0] for message in discord.channels[channel]]


def query(bot, sql, *values):
    file = bot.settings["DATABASE_URL"].removeprefix("sqlite:///")
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(sql, values).fetchall()


def right_answer(post):
    *_, kind, code = custom_id(post, ("Answer", "答える")).split(":")
    return puzzle_of(kind, code).ideas()[0]


def form_of(post):
    """What pressing Answer would open."""
    return {"custom_id": f"t1:submit:{custom_id(post, 'Answer').split(':')[2]}"}


async def post_a_round(discord, **options):
    admin, before = Person(discord, 1, admin=True), len(discord.channels[CHANNEL])
    await admin.command("schedule add", **{"kind": "matchstick", "time": "9:00", **options})
    await admin.command("schedule post-now")
    await until(lambda: len(discord.channels[CHANNEL]) > before)
    return discord.channels[CHANNEL][-1]


def round_id_of(post):
    return int(custom_id(post, "Answer").split(":")[2].partition(".")[0])


async def restart_later(bot, discord, seconds):
    await bot.stop()
    discord.shift += seconds
    await bot.start()


async def queued(discord, puzzle="6+4=4", **rules):
    admin = Person(discord, 1, admin=True)
    await admin.command("schedule add", kind="matchstick", time="9:00", open_for="12h")
    await admin.command("schedule queue", puzzle=puzzle, **rules)
    await admin.command("schedule post-now")
    return (await until(lambda: discord.channels[CHANNEL]))[0]


async def link_for(player, post):
    reply = await player.click(post, "Open the board")
    assert reply.private and ("whoever has it plays as you" in reply.text or player.locale == "ja")
    return reply.message["components"][0]["components"][0]["url"]


async def give_up_duel(person, shown, awaited=1):
    """The rest of it. So many messages are awaited for the last press."""
    while True:
        if "Next puzzle" in str(shown):
            shown = (await person.click(shown, "Next puzzle")).message
        asked = (await person.click(shown, "Give up")).message
        is_last = "3 of 3" in str(shown)
        person.awaited = awaited if is_last else 1
        reply = await person.click(asked, "Give up")
        person.awaited, shown = 1, reply.message
        if is_last:
            return reply
