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
