"""What each released format stored still opens, and the controls that it posted still work."""

import asyncio
import csv
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.chat.ui.controls import Control, parse_id
from bot.store.backup import restore
from bot.store.schema import newest_format
from tests.bot.process.scenes import titles
from tests.standin.forked import ForkedBot
from tests.standin.people import Person
from tests.standin.process import until
from tests.standin.server import Discord

HERE = Path(__file__).parent
BURST = 20  # clicks, after which the bot takes one a second
RECORDED_AT = 1_799_197_216


def controls(folder):
    with (folder / "controls.tsv").open(encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def test_the_newest_format_has_a_fixture_with_every_control():
    assert {parse_id(row[0])[0] for row in controls(HERE / f"format_{newest_format()}")} == set(
        Control
    )


@pytest.mark.long
@pytest.mark.parametrize("folder", sorted(HERE.glob("format_*")), ids=lambda folder: folder.name)
async def test_a_stored_game_carries_on(folder, database_url, tmp_path):
    is_sqlite = database_url.startswith("sqlite")
    file = Path(database_url.removeprefix("sqlite:///")) if is_sqlite else tmp_path / "old.db"
    with closing(sqlite3.connect(file)) as old:
        old.executescript((folder / "database.sql").read_text(encoding="utf-8"))
    if not is_sqlite:
        await restore(database_url, file)
    async with Discord(start=RECORDED_AT) as discord, ForkedBot(discord, database_url) as bot:
        await bot.start()
        player = Person(discord, 2)
        player.permissions = 0  # as when the replies were recorded
        # The later ones each wait a second, which is worth it on one of the databases.
        pressed = controls(folder)[: None if is_sqlite else BURST]
        for at, (custom_id, given, expected) in enumerate(pressed):
            await asyncio.sleep(at >= BURST)
            if parse_id(custom_id)[0] in {Control.SUBMIT, Control.LEG_SUBMIT}:
                reply = await player.submit({"custom_id": custom_id}, given)
            elif parse_id(custom_id)[0] in {
                Control.SOLVE_AS,
                Control.CHALLENGE_AS,
                Control.QUEUE_AS,
            }:
                row = {
                    "type": 1,
                    "components": [{"type": 2, "style": 1, "label": "1", "custom_id": custom_id}],
                }
                reply = await player.click({"content": given, "components": [row]}, "1")
            else:
                kind = {"component_type": 3, "values": [given]} if given else {"component_type": 2}
                reply = await player.interact(3, {"custom_id": custom_id, **kind})
            # Format 1 had no names, but by now this player has been seen.
            expected = expected.replace("<@2>", "user2").replace("🟨", "🟡")  # the mark's old shape
            assert expected in str(reply.message), custom_id
        listed = await Person(discord, 1, admin=True).command("schedule list")
        assert "Fri at 21:30 Asia/Tokyo" in str(listed.message)
        await until(lambda: titles(discord) == ["Race, puzzle 1"])
