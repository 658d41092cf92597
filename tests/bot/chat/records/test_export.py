"""The export's columns, and what it holds back."""

import csv
import io

from tests.bot.chat.conftest import text_of
from tests.bot.clock import DAY


async def exported(world):
    return list(csv.DictReader((await world.export()).splitlines()))


async def test_the_export_gives_an_answer_only_once_its_round_has_closed(world):
    post = await world.own_daily("1158")
    await world.answer(world.alice, post, "8 ÷ (1 − 1/5)")
    await world.answer(world.bob, post, "1+1+5+8")
    assert [row["answer"] for row in await exported(world)] == ["", ""]
    await world.wait(DAY)
    rows = await exported(world)
    assert {row["name"]: row["answer"] for row in rows} == {"alice": "'8/(1-1/5)", "bob": ""}
    assert list(rows[0])[11:] == ["points", "seconds", "ways", "answer"]


async def test_nor_while_an_old_answer_would_solve_an_open_round(world):
    await world.answer(world.alice, await world.own_daily("1158"))
    await world.schedule("queue", puzzle="8511")
    await world.wait(DAY)
    assert "1/5" not in await world.export()
    await world.wait(DAY)
    assert "1/5" in await world.export()


async def test_long_answers_do_not_take_the_export_past_what_can_be_sent(world, monkeypatch):
    post = await world.daily()
    for player in world.alice, world.bob:
        await world.answer(player, post)
    monkeypatch.setattr("bot.game.records.export._MAX_BYTES", 150)
    assert "the newest 1 " in text_of(await world.admin.slash(world.channel, "export"))


async def test_the_export_keeps_names_as_text(world):
    sly = world.guild.add_member(world.env.create_user("sly"), nick="=1+1")
    await world.answer(sly, await world.daily("make10"))
    exported = await world.admin.slash(world.channel, "export")
    data = await exported.response.attachments[0].read()
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["name"], row["user_id"], row["points"]) == ("'=1+1", f"'{sly.id}", "40")
