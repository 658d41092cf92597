import discord

from bot.i18n.words import Words
from bot.puzzles.worksheets import Worksheet
from tests.bot import printed
from tests.bot.chat.conftest import text_of


async def test_any_member_gets_a_private_sheet_that_its_seed_gives_again(world):
    first = await world.alice.slash(world.channel, "worksheet", kind="roman", count=3)
    data = await first.response.attachments[0].read()
    assert first.ephemeral and "3. Medium" in printed.texts(data)[0]
    seed = int(text_of(first).rstrip(".").split()[-1])
    again = await world.bob.slash(world.channel, "worksheet", kind="roman", count=3, seed=seed)
    assert await again.response.attachments[0].read() == data


async def test_no_sheets_key_answers_the_open_daily(world, monkeypatch):
    *_, (_, last) = Worksheet("24", "medium", 8, 5).deal()
    await world.own_daily(last.shown())
    refused = await world.alice.slash(world.channel, "worksheet", kind="24", seed=5)
    assert "would give away" in text_of(refused) and not refused.response.attachments
    monkeypatch.setattr("bot.chat.solving.worksheet.new_seed", iter(range(5, 99)).__next__)
    assert "seed 6" in text_of(await world.alice.slash(world.channel, "worksheet", kind="24"))


async def test_a_sheet_takes_a_teachers_rules_and_is_in_their_language(world, monkeypatch):
    rules = (("target", "12"), ("operations", "+-"), ("whole", "1"))
    sheet = Worksheet("make10", "medium", 8, 5, rules=rules)
    monkeypatch.setattr(
        discord.Interaction, "locale", property(lambda _: discord.Locale.japanese, lambda *_: None)
    )
    options = {"target": 12, "operations": "＋ −", "whole": True, "seed": 5}
    reply = await world.alice.slash(world.channel, "worksheet", kind="make10", **options)
    assert await reply.response.attachments[0].read() == sheet.pdf(sheet.deal(), "ja")
    refused = await world.bob.slash(world.channel, "worksheet", kind="roman", **options)
    assert Words("ja")("error.only-for-hands", name="target") in text_of(refused)
