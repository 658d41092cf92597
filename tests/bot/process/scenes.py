"""Steps that tests and drills of the real process share."""

from solver.kinds import KINDS
from tests.standin.people import Person, custom_id
from tests.standin.process import until
from tests.standin.server import CHANNEL


def titles(discord, channel=CHANNEL):
    return [message["embeds"][0]["title"].split(" · ")[0] for message in discord.channels[channel]]


def right_answer(post):
    *_, kind, code = custom_id(post, "Answer").split(":")
    return KINDS[kind].ideas(code)[0]


async def post_a_round(discord, **options):
    admin, before = Person(discord, 1, admin=True), len(discord.channels[CHANNEL])
    await admin.command("schedule add", **{"kind": "matchstick", "time": "9:00", **options})
    await admin.command("schedule post-now")
    await until(lambda: len(discord.channels[CHANNEL]) > before)
    return discord.channels[CHANNEL][-1]
