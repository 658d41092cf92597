"""Random members play every mode in two servers, and what must always hold is checked each step."""

import csv
import io
import re
from collections import Counter
from random import Random

import discord
import pytest

from bot.game import modes
from bot.game.rounds import rounds, scoring
from bot.i18n.words import Words
from bot.play.view import puzzle_in
from bot.puzzles import days
from bot.puzzles.notation import pretty
from bot.puzzles.registry import puzzle_of
from tests.bot.chat.conftest import rows_of, text_of
from tests.bot.clock import DAY, HOUR

STEPS = 250  # and more, until every mode has been solved
PUZZLES = (
    "1158",
    "8 5 1 1",
    "3 3 8 8 = 24",
    "1199",
    "6+4=4",
)  # few, so that they give each other away
ZONES = "UTC", "Pacific/Honolulu", "Pacific/Kiritimati"
NEVER_PRESSED = "setup", "forget", "duels", "standings", "hand", "explain", "board", "touch"


def controls_on(messages):
    return [
        (message, item)
        for message in messages
        for row in rows_of(message)
        for item in row["components"]
        if "custom_id" in item and not item.get("disabled")
        if item["custom_id"].split(":")[1] not in NEVER_PRESSED
    ]


class Server:
    def __init__(self, channel, admin, users):
        self.guild, self.channel, self.admin = channel.guild, channel, admin
        self.members = [admin, *map(self.guild.add_member, users)]
        self.replies = []  # with whom they were for
        self.seen = set()  # the ids of messages that have been checked for spoilers
        self.backed_up, self.lost = [], []  # messages from before a backup, and from after it

    def replies_to(self, member):
        return [reply for reader, reply in self.replies if reader is member]


class Run:
    def __init__(self, world, seed):
        self.world, self.random = world, Random(seed)
        self.backup, self.met = None, set()
        self.hand = days.puzzles_of(1)[1][1]
        self.todays = self.hand.ideas()

    async def begin(self):
        users = [self.world.env.create_user(name) for name in ("ann", "ben", "cy")]
        self.servers = [Server(*await self.world.new_server(), users) for _ in range(2)]
        for server in self.servers:
            await self.order(server, "add", kind="make10", time="1:00", difficulty="easy")
        await self.order(self.servers[1], "edit", clock=True)
        await self.order(self.servers[0], "add", time="2:00")  # Today
        await self.world.bot.on_guild_join(self.world.bot.get_guild(self.servers[0].guild.id))

    async def step(self):
        server, world = self.random.choice(self.servers), self.world
        actions = {self.press: 30, self.solve: 26, self.command: 22, self.wait: 10, self.manage: 8}
        actions |= {self.press_lost: 10, self.forget: 2, self.delete_channel: 1, self.restore: 2}
        actions |= {self.run: 8, self.pry: 8}
        (act,) = self.random.choices(list(actions), list(actions.values()))
        others = f"""SELECT * FROM rounds LEFT JOIN plays ON round_id = rounds.id
            WHERE rounds.server_id != {server.guild.id} AND mode != 'today-post'"""
        before, plays = await world.rows(others), await self.solves()
        runs = await self.runs()
        world.clock.now += 2
        self.said, self.typed = [], ""
        await act(server, self.random.choice(server.members))
        if act not in {self.wait, self.forget, self.restore}:
            assert await world.rows(others) == before
        if act != self.restore:
            await self.check_points_told(plays)
        await self.check_nothing_is_spoiled(server)
        if act not in {self.forget, self.restore}:
            await self.check_no_run_is_undone(runs)
        if act == self.command:  # so that a challenge is posted, and a race gets past its lobby
            self.said = []
            await world.wait(self.random.choice([1, 45]))
            await self.check_nothing_is_spoiled(server)

    # What people do

    async def press(self, server, member):
        """Anything on a recent message, or now and then on an old one."""
        recent = self.random.choice([1, 3, 3, 60])
        messages = self.random.choice([server.channel.history(), server.replies_to(member)])
        if live := controls_on(messages[-recent:]):
            await self.use(server, member, *self.random.choice(live))

    async def press_lost(self, server, member):
        """On a round that a restore has undone, whose id another may have by now."""
        if live := controls_on(server.lost):
            await self.use(server, member, *self.random.choice(live))

    async def solve(self, server, member):
        """Press Answer on a post that is still open, or on their latest private puzzle."""
        messages = [*server.channel.history()[-20:], *server.replies_to(member)[-2:]]
        running = await rounds.open_in(self.world.database, server.guild.id, self.world.clock())
        refs = {round.ref: round for round in running}
        if forms := [
            (message, item)
            for message, item in controls_on(messages)
            if (id := item["custom_id"].split(":"))[1] == "answer"
            if id[2] in refs or message in server.replies_to(member)
        ]:
            message, item = self.random.choice(forms)
            round = refs.get(item["custom_id"].split(":")[2])
            if round and not message.flags.ephemeral and self.random.random() < 0.6:
                keenest = round.opponent_id or (round.race_id and round.author_id)
                member = discord.utils.get(server.members, id=keenest) or member
            await self.use(server, member, message, item)

    async def use(self, server, member, message, item):
        id = item["custom_id"]
        if "options" in item:
            value = self.random.choice(item["options"][:24])["value"]  # the last zone opens a form
            reply = await member.select(message, [value], custom_id=id)
        else:
            reply = await member.click(message, custom_id=id)
        if reply.modal:
            self.typed = self.answer_to(puzzle_of(*id.split(":")[-2:]))
            reply = await member.submit_modal(reply, {"answer": self.typed})
        self.note(server, member, reply)
        if id.startswith("t1:hint:") and re.search(r"Hint \d of|Uncover", text_of(reply)):
            hinted = await rounds.get(self.world.database, int(re.search(r":hint:(\d+)", id)[1]))
            others = (daily for daily in await self.dailies(server) if daily.id != hinted.id)
            assert not any(puzzle_in(hinted).gives_away(puzzle_in(daily)) for daily in others)

    async def command(self, server, member):
        pick, friend = self.random.choice, self.random.choice(server.members)
        posed = {"puzzle": pick(PUZZLES), "open_for": pick(["1m", "3h", "48h"])}
        name, options = pick(
            [
                ("play", {"kind": "make10", "difficulty": "easy"}),
                ("race", {"kind": "make10", "puzzles": 2}),
                ("challenge", posed),
                ("challenge", posed | {"opponent": friend}),
                ("make10", {"numbers": pick(PUZZLES[:4])}),
                ("archive", {}),
                ("daily", {}),
                ("answer", {}),
            ]
        )
        if name == "answer":
            running = await rounds.open_in(self.world.database, server.guild.id, self.world.clock())
            self.typed = self.answer_to(puzzle_in(pick(running))) if running else "1+1"
            options = {"answer": self.typed}
        reply = await member.slash(server.channel, name, **options)
        self.note(server, member, reply)
        if name == "archive" and (menus := controls_on([reply.response])):
            await self.use(server, member, *menus[0])

    async def pry(self, server, member):
        """Ask for something beside the hand of an open daily, or of Today."""
        puzzles = [puzzle_in(daily) for daily in await self.dailies(server)]
        hands = [puzzle for puzzle in puzzles if puzzle.name == "make10"]
        hand = self.random.choice([self.hand, *hands * 3]).hand
        numbers, goal = " ".join(map(str, hand.numbers)), hand.target
        asks = f"= {goal + 1}", f"= {goal - 2}..{goal}", f"= {goal} in order", f"97 = {goal + 97}"
        typed = f"{numbers} {self.random.choice(asks)}"
        self.note(server, member, await member.slash(server.channel, "make10", numbers=typed))

    async def run(self, server, member):
        """Begin something against the clock, and press on for a while."""
        friend = self.random.choice(server.members)
        duel = "challenge", {"kind": "make10", "opponent": friend}
        name, options = self.random.choice(
            [("today", {}), ("sprint", {"kind": "make10"}), duel, ("daily", {})]
        )
        reply = await member.slash(server.channel, name, **options)
        self.note(server, member, reply)
        for _ in range(self.random.randrange(6)):
            if live := controls_on(server.replies_to(member)[-1:]):
                self.world.clock.now += 2
                await self.use(server, member, *live[0])

    async def manage(self, server, _):
        pick = self.random.choice
        name, options = pick(
            [
                ("queue", {"puzzle": pick(PUZZLES), "author": pick(server.members)}),
                ("queue", {"puzzle": pick(PUZZLES)}),
                ("post-now", {}),
                ("edit", {"clock": pick([True, False])}),
                ("edit", {"timezone": pick(ZONES), "open_for": pick(["2h", "24h"])}),
                ("edit", {"days": pick(["mon-fri", "mon-sun"]), "time": pick(["1:00", "13:00"])}),
            ]
        )
        await self.order(server, name, **options)

    async def wait(self, *_):
        await self.world.wait(self.random.choice([1, 1, 6, 45, 45, HOUR, DAY // 2, DAY]))
        await self.world.scheduler.maintain()

    async def forget(self, server, member):
        await self.world.forget(member, server.channel)
        assert not await self.world.rows(f"""SELECT id FROM runs WHERE user_id = {member.id}
            UNION SELECT id FROM bouts WHERE {member.id} IN (author_id, opponent_id)""")

    async def delete_channel(self, server, _):
        await self.world.delete(server.channel)
        server.channel, server.replies = server.guild.create_text_channel("next"), []
        server.lost = []
        await self.world.env.settle()
        await self.order(server, "edit", channel=server.channel)
        self.met.add("deletion")

    async def restore(self, *_):
        if not self.backup:
            self.backup = await self.world.back_up()
            for server in self.servers:
                server.backed_up = [message.id for message in server.channel.history()]
            return
        await self.world.restore(self.backup)
        self.backup = None
        for server in self.servers:  # the backup may be from before its channel was deleted
            server.lost = [m for m in server.channel.history() if m.id not in server.backed_up]
            await self.order(server, "edit", channel=server.channel)
        self.met.add("restore")

    async def order(self, server, name, **options):
        own = {} if name == "add" else {"schedule": "1"}
        await server.admin.slash(server.channel, f"schedule {name}", **own | options)
        if "channel" in options and server is self.servers[0]:
            await server.admin.slash(server.channel, "schedule edit", schedule="2", **options)

    def answer_to(self, puzzle):
        return puzzle.ideas()[0] if self.random.random() < 0.8 else "1+1"

    def note(self, server, member, reply):
        self.said.append(text_of(reply))
        if reply.response.components:
            server.replies.append((member, reply.response))

    # What must hold

    async def solves(self):
        solved = "SELECT round_id, user_id, points FROM plays WHERE solved_at IS NOT NULL"
        return {
            (round_id, user): points for round_id, user, points in await self.world.rows(solved)
        }

    async def runs(self):
        rows = await self.world.rows(
            "SELECT id, mode, score, legs FROM runs WHERE score > 0 AND user_id > 0"
        )
        for _, mode, score, legs in rows:  # a day may be finished too late to count
            assert score == legs.count("solved_at") or (mode.endswith("today") and score < 3)
        self.met |= {mode for _, mode, *_ in rows}
        return Counter({id: score for id, _, score, _ in rows})

    async def check_no_run_is_undone(self, before):
        assert await self.runs() >= before

    async def dailies(self, server):
        running = await rounds.open_in(self.world.database, server.guild.id, self.world.clock())
        return [round for round in running if round.schedule_id]

    async def check_points_told(self, before):
        told = [int(points) for points in re.findall(r"\+(\d+) points", "\n".join(self.said))]
        stored = []
        for key, points in (await self.solves()).items():
            if points == before.get(key):
                continue
            round = await rounds.get(self.world.database, key[0])
            if key in before:  # only a race that got its second player, as its solver was told
                assert (round.mode, before[key], points) == ("race", 0, scoring.points(round))
            else:
                self.met.add(round.mode)
                stored += [points] * bool(points)
        assert told == stored

    async def check_nothing_is_spoiled(self, acting):
        for server in self.servers:
            fresh = [
                message for message in server.channel.history() if message.id not in server.seen
            ]
            server.seen |= {message.id for message in fresh}
            # A verdict may repeat the answer that its reader has just typed.
            replies = [text for text in self.said if server is acting and "Right" not in text]
            texts = "\n".join([*map(text_of, fresh), *replies])
            for daily in await self.dailies(server):
                puzzle = puzzle_in(daily)
                if daily.mode == "timed-daily":
                    posts = [
                        m for m in fresh if daily.ref in str(rows_of(m)) and not m.flags.ephemeral
                    ]
                    assert not any(
                        puzzle.bare(Words()) in text_of(m) or daily.puzzle in str(rows_of(m))
                        for m in posts
                    )
                assert not [idea for idea in puzzle.ideas() if pretty(idea) in texts]
            public = "\n".join(text_of(m) for m in fresh if not m.flags.ephemeral)
            assert not [idea for idea in self.todays if pretty(idea) in public]

    async def check_totals(self):
        for server in self.servers:
            here = f"WHERE server_id = {server.guild.id}"
            plays = await self.world.rows(
                f"""SELECT user_id, sum(points) FROM (SELECT user_id, points FROM plays {here}
                UNION ALL SELECT user_id, points FROM day_scores {here}) GROUP BY 1"""
            )
            totals = await self.world.rows(
                f"SELECT user_id, points + race_points FROM members {here}"
            )
            exported, listed = Counter(), Counter()
            data = await self.world.export(server.channel, server.admin)
            for row in csv.DictReader(io.StringIO(data)):
                exported[int(row["user_id"].lstrip("'"))] += int(row["points"])
            for period in "all", "races":
                table = await server.admin.slash(server.channel, "leaderboard", period=period)
                for name, points in re.findall(r"\*\* (\w+) · (\d+) points", text_of(table)):
                    listed[discord.utils.get(server.members, name=name).id] += int(points)
            assert Counter(dict(plays)) == Counter(dict(totals)) == exported == listed
            tallies = await self.world.rows(f"""SELECT user_id, sum(ways), total(took_ms),
                sum(tries) - count(solved_at), sum(points > 0 AND took_ms IS NULL) FROM plays {here}
                AND round_id IN (SELECT id FROM rounds WHERE schedule_id) GROUP BY 1""")
            todays = f"SELECT total(wrong) FROM day_scores {here} AND user_id = members.user_id"
            kept = await self.world.rows(
                f"SELECT user_id, ways, took_ms, wrong - ({todays}), untimed FROM members {here}"
            )
            assert {row for row in tallies if any(row[1:])} == {row for row in kept if any(row[1:])}


@pytest.mark.long
async def test_points_agree_servers_keep_apart_and_no_daily_is_spoiled(world, request, monkeypatch):
    same = days.puzzles_of(1)  # since dealing each day would take most of the test's time
    monkeypatch.setattr(days, "puzzles_of", lambda _: same)
    await (run := Run(world, request.config.getoption("play_seed"))).begin()
    # The first two take no answers, and the last is no longer begun.
    wanted = {"restore", "deletion", *modes.MODES} - {"hello", "today-post", "bout"}
    for step in range(1, 5 * STEPS):
        await run.step()
        if not step % 25:
            await run.check_totals()
            if step >= STEPS and wanted <= run.met:
                break
    assert wanted <= run.met
