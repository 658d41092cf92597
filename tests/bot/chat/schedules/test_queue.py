"""A term's puzzles, queued at once."""

from itertools import islice

import discord
import pytest

from bot.chat.schedules.queue_lists import MAX_KILOBYTES
from bot.i18n.words import Words
from bot.puzzles.fields import Fields
from bot.puzzles.formats import dealt_line
from bot.puzzles.registry import PRESETS
from solver import Level
from tests.bot.chat.conftest import buttons, choices, puzzle_on, text_of
from tests.bot.clock import DAY, HOUR

CLEAN = ["3 3 8 8 = 24", "6+4=4", "##/## remove 2 make 2", "0119", "9+3=5 move 2"]
CODES = ["3,3,8,8=24;", "6+4=4;m1c4", "2x2.fff;r2k2", "0,1,1,9=10;", "9+3=5;m2c4"]


@pytest.fixture(autouse=True)
async def scheduled(world):
    await world.schedule(kind="make10", time="1:00", days="weekdays")


async def upload(world, data, name="term.csv", **options):
    data = data if isinstance(data, bytes) else data.encode()
    return await world.schedule("queue", file=(name, data), **options)


async def queued(world):
    return [code for (code,) in await world.rows("SELECT puzzle FROM queued ORDER BY id")]


def sums(count):
    return "\n".join(f"{n} 1 = {n + 1}" for n in range(1, count + 1))


async def test_each_line_that_cannot_be_used_is_reported_and_the_rest_are_posted_in_order(world):
    text = (
        "# Spring\n1158\n7789\n\n2468, no brackets\n1 1 5 8\n5+5+5=550\n#N/A\n4444=1..9\n@everyone"
    )
    said = text_of(await upload(world, text, "term.txt")).splitlines()
    assert (
        said[0]
        == "**Queued 2 puzzles. To be posted Jan 4, 2027 – Jan 5, 2027. 6 lines were left out.**"
    )
    causes = (
        "no answer",
        "“no brackets”",
        "already",
        "Queued as",
        "#N/A",
        "single target",
        "two num",
    )
    for line, number, cause in zip(said[1:8], (3, 5, 6, 7, 8, 9, 10), causes, strict=True):
        assert line.startswith(f"- Line {number},") and cause in line
    assert said[8] == "- Line 2, “1158”: 1 1 5 8 → 10"
    assert said[-2].endswith("totals: 1")
    await world.wait(HOUR)
    assert puzzle_on(world.channel.last_message).code == "1,1,5,8=10;"
    await world.wait(DAY)
    assert puzzle_on(world.channel.last_message).gist == "5+5+5=550"


def table(header, row, end="\r\n"):
    return end.join([header, *(row.format(at, puzzle) for at, puzzle in enumerate(CLEAN))])


SAVED = [
    "\n".join(CLEAN),
    "\r".join(CLEAN).encode("utf-16"),
    table("Puzzle", '"{1}"').encode("utf-8-sig"),
    table("日付,問題,メモ", "1/{0},{1},むずかしい").encode("cp932"),
    table("sep=;\r\nSpring term 2027;;\r\n;;\r\nNo.;Puzzle;Notes", '{0};"=""{1}""";"a; b"'),
    table("#\tDate\tPuzzle\t", "{0}\t2027-01-0{0}\t'{1}\t"),
    table("Puzzle,,", "{1},,") + "\r\n,,\r\nPuzzle,,\r\n",
    table("Term 2, Year 7\r\nPuzzle,Notes", '{1},"Try first:\n1 2 3 4\n""then"" this"'),
    table("Puzzle,Notes", "{1},café × 2").encode("cp1252"),
    "```\n" + "\n".join(CLEAN) + "\n```",
    "Numbers,Make,Moves,Keep order\n3 3 8 8,24,,no\n6+4=4\n##/## remove 2,2\n0119,10\n9+3=5,,2",
    "Numbers,Target,Task\n3 3 8 8,24\n6+4=4\n##/##,,remove 2 make 2\n0119,10\n9+3=5,,move 2",
]


async def test_a_file_as_a_spreadsheet_saves_it_reads_as_a_clean_one(world):
    for data in SAVED:
        said = text_of(await upload(world, data))
        assert (await queued(world), "left out" in said) == (CODES, False), said
        asked = await world.press(world.admin, await world.schedule("queue"), "Remove all")
        await world.press(world.admin, asked, "Remove all")


async def test_no_column_is_dropped_in_silence(world):
    said = text_of(
        await upload(world, "Day,a,b,c,d,Target\nMon,3,3,8,8,24\nTue,1,,5,4\nWed,1,2,3,4,10,5")
    )
    assert await queued(world) == CODES[:1]
    assert "empty cell" in said and "more cells" in said and "not read: “Day”" in said


async def test_a_row_that_might_be_another_puzzle_is_refused(world):
    rows = "1\t1 1 5 8", "3 3 8 8,24", "2027-01-04,1 1 5 8", "Make ten, 4 4 or so", "9 9 = 1.000"
    said = text_of(await upload(world, "\n".join(rows)))
    assert await queued(world) == [] and said.count("Line ") == 5
    assert said.count("names the columns") == 3 and "could mean 1 or 1000" in said
    await upload(world, "Lesson,A,B,C,D,Total\n7,3,3,8,8,24")
    await upload(world, "Puzzle,,,\n1,1,5,8")
    await upload(world, "6×2=13\r\n".encode("cp1252"))
    assert await queued(world) == [CODES[0], "1,1,5,8=10;", "6*2=13;m1c4"]


async def test_what_deal_prints_can_be_queued(world):
    dealt = [
        puzzle
        for preset in PRESETS.values()
        for level in (Level.EASY, Level.EXPERT)
        for puzzle in islice(preset.deal(level, 1, Fields()), 2)
    ]
    said = text_of(await upload(world, "\n".join(dealt_line(Words(), p) for p in dealt)))
    assert await queued(world) == [puzzle.code for puzzle in dealt], said


async def test_lines_are_pasted_into_a_form(world):
    form = await world.press(world.admin, await world.schedule("queue"), "Paste a list")
    reply = await world.admin.submit_modal(form, {"puzzles": "\n".join([*CLEAN, "7789"])})
    assert reply.ephemeral and await queued(world) == CODES
    listing = text_of(await world.press(world.admin, reply, "See the queue"))
    assert "**5.** 9 + 3 = 5 (move 2 sticks)" in listing and listing.endswith("admin · Fri, Jan 8")
    assert "Line 6" in text_of(reply)


async def test_a_queue_holds_a_year_and_is_trimmed_on_any_page(world):
    reply = await upload(world, sums(400))
    assert "Queued 366 puzzles" in text_of(reply) and "34 lines were left out" in text_of(reply)
    report = (await reply.response.attachments[0].read()).decode().splitlines()
    assert len(report) == 400 and "Line 400" in report[-1] and "holds 366" in report[-1]
    assert report[99] == "Line 100, “100 1 = 101”: 100 1 → 101"
    listing = await world.schedule("queue")
    await world.press(world.admin, listing, "1/25 ▶")
    await world.admin.select(listing.response, [choices(listing)[0]["value"]])
    assert "**16.** 17 1 → 18" in text_of(listing) and "2/25 ▶" in buttons(listing)


async def test_removing_all_asks_first_and_spares_what_came_since(world):
    await upload(world, sums(3))
    listing = await world.schedule("queue")
    for label in "Remove all", "Keep them", "Remove all":
        await world.press(world.admin, listing, label)
    await world.schedule("queue", puzzle="6+4=4")
    assert "Remove all 3" in text_of(listing) and len(await queued(world)) == 4
    await world.press(world.admin, listing, "Remove all")
    assert await queued(world) == ["6+4=4;m1c4"]


async def test_an_oversized_file_or_a_workbook_is_refused_before_it_is_fetched(world, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    assert "up to 200 kB" in text_of(await upload(world, "1" * (MAX_KILOBYTES * 1000 + 1)))
    assert "and then CSV" in text_of(await upload(world, b"PK", "term.xlsx"))


async def test_a_list_that_cannot_be_used_at_all_says_why(world):
    for data, cause in [
        ("", "no puzzle"),
        ("Puzzle\n# none yet\n", "no puzzle"),
        (sums(1_001), "up to 1,000 lines"),
        (b"PK\3\4\0\0\0\x08" * 9, "only text and CSV"),
        ("Puzzle,Day\n" + "9" * 190_000, "Nothing was queued"),
    ]:
        assert cause in text_of(await upload(world, data))
    assert "not both" in text_of(await upload(world, "1158", puzzle="1158"))
    assert await queued(world) == []


async def test_the_commands_options_hold_for_every_line(world):
    said = text_of(await upload(world, "3388\n4 4 10 10", target=24, author=world.bob))
    assert await queued(world) == ["3,3,8,8=24;", "4,4,10,10=24;"] and "bob is named" in said


async def test_lines_that_there_was_no_time_for_are_named(world, monkeypatch):
    await upload(world, "1158")
    monkeypatch.setattr("bot.play.own_puzzles._SECONDS_FOR_A_LIST", -1)
    said = text_of(await upload(world, "1158\n3478"))
    assert "“1158”: That puzzle is in the queue" in said and "“3478”: I ran out of time" in said


async def test_a_bare_hand_is_read_by_the_schedules_kind(world):
    await world.schedule("edit", kind="24")
    said = text_of(await upload(world, "3 3 8 8\n1 5 5 5"))
    await world.schedule("queue", puzzle="4 4 10 10")
    assert await queued(world) == ["3,3,8,8=24;", "1,5,5,5=24;", "4,4,10,10=24;"]
    assert "- Line 2, “1 5 5 5”: 1 5 5 5 → 24" in said


async def test_a_file_sent_again_does_not_repeat_what_was_posted(world):
    text = "1158\n5+5+5=550\n3478"
    await upload(world, text)
    for wait in HOUR, DAY:
        await world.wait(wait)
    said = text_of(await upload(world, f"{text}\n2468"))
    assert await queued(world) == ["3,4,7,8=10;", "2,4,6,8=10;"]
    assert said.count("has posted that already") == 2 and said.count("in the queue already") == 1
    await world.schedule("queue", puzzle="1158")
    assert (await queued(world))[-1] == "1,1,5,8=10;"


async def test_an_unsure_puzzle_is_queued_only_as_the_admin_chooses(world):
    asked = await world.schedule("queue", puzzle="3,3,8,8 24", author=world.bob)
    assert await queued(world) == [] and list(buttons(asked)) == ["3 3 8 8 = 24", "3 3 8 8 24 = 10"]
    assert "bob" in text_of(await world.press(world.admin, asked, "3 3 8 8 = 24"))
    assert "already" in text_of(await world.press(world.admin, asked, "3 3 8 8 = 24"))
    assert await queued(world) == ["3,3,8,8=24;"]
