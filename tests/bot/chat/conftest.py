import logging
import pickle
import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import cache
from unittest.mock import patch
from uuid import uuid4

import discord
import pytest
import simcord
from sqlalchemy import text

from bot.chat.calls.services import Services
from bot.chat.client import Tenstick
from bot.chat.delivery.courier import DiscordCourier
from bot.game.delivery.scheduler import Scheduler
from bot.game.rounds import rounds
from bot.play.server_cache import ServerCache
from bot.puzzles import days
from bot.puzzles.registry import puzzle_of
from bot.store import backup
from bot.store.schema import opened
from bot.workers.pool import Workers
from tests.bot.clock import HOUR, Clock
from tests.standin import limits


def text_of(shown):
    """All that a reader sees of an interaction's reply, or of a message."""
    message = getattr(shown, "response", shown)
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


def buttons(result):
    items = (item for row in result.response.components for item in row["components"])
    return {item["label"]: item for item in items if "label" in item}


def choices(result):
    items = (item for row in result.response.components for item in row["components"])
    return [option for item in items for option in item.get("options", ())]


def rows_of(message):
    return [row if isinstance(row, dict) else row.to_dict() for row in message.components]


def _described(message):
    return str(rows_of(message))


def puzzle_on(message):
    """The one that its Answer button is for."""
    return puzzle_of(
        *re.search(r"t1:(?:leg)?answer:[^']*:(\w+):([^':]+;[^':]*)", _described(message)).groups()
    )


def titled(channel, title):
    return [message for message in channel.history() if title in text_of(message)]


async def hidden_channel(world, *roles):
    """Only the bot and these roles can see it."""
    guild, sees = world.guild, discord.PermissionOverwrite(view_channel=True)
    overwrites = dict.fromkeys([guild.roles[guild.me.top_role.name], *roles], sees)
    overwrites[guild.default_role] = discord.PermissionOverwrite(view_channel=False)
    return await world.new_channel("staff", overwrites=overwrites)


class World:
    """A server with the real bot in it, under a clock that the test moves."""

    def __init__(self, database, workers):
        self.database, self.workers, self.clock = database, workers, Clock()
        self.restored, self.alarms = AsyncExitStack(), []
        self.stamp_error = 0  # seconds by which Discord's stamps trail the bot's clock

    def stamping(self):
        """Interactions are stamped by this world's clock, and not by simcord's own."""
        stamp = property(lambda _: datetime.fromtimestamp(self.clock() - self.stamp_error, UTC))
        return patch.object(discord.Interaction, "created_at", stamp)

    def new_bot(self):
        self.bot = Tenstick(
            Services(self.database, self.workers, ServerCache(self.database), self.clock.ms),
            shard_count=1,
        )
        # simcord would wait for a real timer, which this world's clock does not move.
        self.bot.services.alarms.set = lambda *alarm: self.alarms.append(alarm)
        self.scheduler = Scheduler(
            self.database, self.workers, DiscordCourier(self.bot), self.bot.served, self.clock
        )
        return self.bot

    def populate(self, env):
        self.env, self.guild = env, env.create_guild()
        self.channel = self.guild.create_text_channel("puzzles")
        self.admin = self.new_admin(self.guild)
        self.alice, self.bob = (
            self.guild.add_member(env.create_user(name)) for name in ("alice", "bob")
        )

    def new_admin(self, guild, *roles):
        role = guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
        return guild.add_member(self.env.create_user("admin"), roles=[role, *roles])

    async def restart(self):
        await self.env.restart_bot(self.new_bot())

    async def back_up(self):
        file = self.database.file.with_name(f"{uuid4()}.db")
        await backup.back_up(f"sqlite:///{self.database.file}", file)
        return file

    async def restore(self, file):
        address = f"sqlite:///{file.with_name(f'{uuid4()}.db')}"
        await backup.restore(address, file)
        self.database = await self.restored.enter_async_context(opened(address))
        await self.restart()

    async def new_server(self):
        """Its channel and its admin."""
        guild = self.env.create_guild()
        channel, admin = guild.create_text_channel("theirs"), self.new_admin(guild)
        await self.env.settle()
        return channel, admin

    async def new_channel(self, name, **options):
        channel = self.guild.create_text_channel(name, **options)
        await self.env.settle()
        return channel

    async def delete(self, channel):
        await self.bot.get_channel(channel.id).delete()
        await self.env.settle()

    async def rows(self, sql):
        async with self.database.read() as session:
            return [tuple(row) for row in await session.execute(text(sql))]

    async def wait(self, seconds):
        self.clock.now += seconds
        await self.scheduler.settle()
        await self.env.settle()

    async def schedule(self, command="add", **options):
        self.clock.now += 1  # or the admin would meet the cooldown
        return await self.admin.slash(self.channel, f"schedule {command}", **options)

    async def daily(self, kind="matchstick", **options):
        """Schedule a round for 01:00, and return its post."""
        await self.schedule(kind=kind, time="1:00", **options)
        await self.wait(HOUR)
        return self.channel.last_message

    async def own_daily(self, puzzle, **options):
        """The same, of a puzzle that the admin queued."""
        await self.schedule(kind="make10", time="1:00")
        await self.schedule("queue", puzzle=puzzle, **options)
        await self.wait(HOUR)
        return self.channel.last_message

    async def challenge(self, player, puzzle, channel=None, **options):
        """Its post."""
        await player.slash(channel or self.channel, "challenge", puzzle=puzzle, **options)
        await self.wait(1)
        return (channel or self.channel).last_message

    async def today(self, player, zone="UTC", channel=None):
        """`/today`, by way of any cover that it shows."""
        shown = await player.slash(channel or self.channel, "today")
        if "t1:zone" in _described(shown.response):
            await player.select(shown.response, [zone])
        if "Start" in buttons(shown):
            await player.click(shown.response, label="Start")
        return shown

    async def play_day(self, player, shown, seconds=10):
        """The rest of it, with no fault."""
        while "Tenstick #" not in text_of(shown):
            if "Next puzzle" in buttons(shown):
                await self.press(player, shown, "Next puzzle", 100)
            await self.solve(player, shown, seconds)
        return shown

    async def play_duel(self, player, shown, seconds=10):
        """The rest of it, with no fault."""
        while "Look back" not in _described(shown.response):
            if "Next puzzle" in buttons(shown):
                await self.press(player, shown, "Next puzzle")
            await self.solve(player, shown, seconds)
        return shown

    async def give_up(self, player, shown):
        """In a run, which asks first."""
        for _ in range(2):
            await self.press(player, shown, "Give up")

    async def touch(self, player, pad, puzzle):
        """A hand's simplest solution, on its keys. It returns how many taps that took."""
        merges, taps = puzzle.taps_for(puzzle.ideas()[0]), 0
        for at, tap in enumerate(merges):
            if at and "Right!" in text_of(pad):
                break
            keys = (key for row in pad.response.components for key in row["components"])
            place = f"0.{tap}" if tap.isdigit() else f"1.{'+-*/'.index(tap)}"
            key = next(key for key in keys if key["custom_id"].endswith(f":{place}"))
            if key["style"] != discord.ButtonStyle.primary.value:  # or it is already picked
                self.clock.now, taps = self.clock.now + 1, taps + 1
                await player.click(pad.response, custom_id=key["custom_id"])
        return taps

    async def hint(self, player, message):
        self.clock.now += 5  # as long as the last one takes to read
        ids = re.findall(r"t1:hint:[^']+", _described(message))
        return await player.click(message, custom_id=ids[0])

    async def forget(self, player, channel=None):
        asked = await player.slash(channel or self.channel, "forget-me")
        await player.click(asked.response, label="Erase my data")
        return asked

    async def export(self, channel=None, admin=None):
        reply = await (admin or self.admin).slash(channel or self.channel, "export")
        data = b"".join([await file.read() for file in reply.response.attachments])
        return data.decode("utf-8-sig")

    async def solve(self, player, shown, seconds=10, typed=None):
        """Answer the puzzle of a reply, so long after it came."""
        self.clock.now += seconds
        return await self.answer(player, shown.response, typed)

    async def press(self, player, shown, label, seconds=1):
        self.clock.now += seconds
        return await player.click(shown.response, label=label)

    async def round_of(self, message):
        round_id = int(re.search(r"t1:answer:(\d+)", _described(message))[1])
        return await rounds.get(self.database, round_id)

    async def ideas(self, message):
        return puzzle_on(message).ideas()

    async def answer(self, player, message, typed=None, label="Answer"):
        """Through the button and its form. With nothing typed, it is a right answer."""
        typed = typed or (await self.ideas(message))[0]
        form = await player.click(message, label=label)
        if not form.modal:  # a figure shows its numbers first
            form = await player.click(
                form.response, label=rows_of(form.response)[0]["components"][0]["label"]
            )
        return await player.submit_modal(form, {"answer": typed})


async def run_here(worker, call):
    """A job and its result are pickled as ever, but no process has to start."""
    job, arguments = pickle.loads(pickle.dumps(call))
    return pickle.loads(pickle.dumps(job(*arguments)))


_puzzles_of = cache(days.puzzles_of)  # which every public reply is checked against


@pytest.fixture
async def world(migrated_url, caplog, monkeypatch):
    # simcord cannot edit an application; the tests of the real process cover that.
    monkeypatch.setattr("bot.chat.registration.install_problems", lambda _: [])
    monkeypatch.setattr("bot.workers.process.Worker.run", run_here)
    monkeypatch.setattr("bot.puzzles.days.puzzles_of", _puzzles_of)
    workers = Workers()
    async with opened(migrated_url) as database:
        world = World(database, workers)
        env = simcord.Env(world.new_bot(), settle_timeout=30)
        await env.start()
        world.populate(env)
        await env.settle()
        with world.stamping():
            yield world
        await env.shutdown()
        await workers.close()
        await world.restored.aclose()
    env.raise_errors()
    assert [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []
    # Whatever a test did, each message kept to Discord's limits and could ping no user.
    sent = [request.json for request in env.http_requests if isinstance(request.json, dict)]
    for message in (body.get("data") or body for body in sent if body.get("type") != 9):
        assert limits.message_faults(message, is_new=False) == []
        assert not message.get("content") or message["allowed_mentions"]["parse"] == []
