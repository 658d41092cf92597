"""What an admin can learn of who needs help, and what nobody can."""

from tests.bot.chat.conftest import buttons, choices, hidden_channel, text_of
from tests.bot.clock import DAY, HOUR

MISSING = "Who has missed rounds"


async def four_days(world):
    """Alice solves all; Bob solves, fails, and then stays away; Carol joins on the third."""
    carol = world.guild.add_member(world.env.create_user("carol"))
    await world.daily("make10", difficulty="easy")
    for day in range(4):
        post = world.channel.last_message
        await world.answer(world.alice, post)
        if day == 0:
            await world.hint(world.bob, post)
        if day < 2:
            await world.answer(world.bob, post, "1+1" if day else None)
        if day == 2:
            await world.answer(carol, post)
        await world.wait(DAY)


async def test_an_admin_sees_who_has_missed_rounds_and_then_one_members_results(world):
    await four_days(world)
    listed = await world.press(world.admin, await world.schedule("list"), MISSING)
    assert listed.ephemeral and text_of(listed).splitlines()[1:-1] == [
        "**bob** · solved 1 of 4 · stuck on 1 · did not try 2",
        "**carol** · solved 1 of 2 · did not try 1",
    ]
    picked = await world.admin.select(listed.response, [choices(listed)[0]["value"]])
    asked = await world.admin.slash(world.channel, "stats", member=world.bob)
    assert asked.ephemeral and text_of(picked) == text_of(asked)
    assert text_of(asked).splitlines()[1:7] == [
        "**bob**",
        "⏳ Jan 8 · Make 10 · Easy · still open",
        "➖ Jan 7 · Make 10 · Easy · did not try",
        "➖ Jan 6 · Make 10 · Easy · did not try",
        "❌ Jan 5 · Make 10 · Easy · not solved · 1 wrong",
        "🟡 Jan 4 · Make 10 · Easy · solved · 1 hint",
    ]
    assert "Make 10 · solved 1 of 4" in text_of(asked)


async def test_an_author_has_not_missed_their_own_round(world):
    await world.answer(world.bob, await world.daily())
    await world.schedule("queue", puzzle="1158", author=world.bob)
    for _ in range(2):
        await world.wait(DAY)
    assert "None of those" in text_of(
        await world.press(world.admin, await world.schedule("list"), MISSING)
    )
    assert "Make 10" not in text_of(
        await world.admin.slash(world.channel, "stats", member=world.bob)
    )


async def test_members_and_other_servers_admins_see_none_of_it(world):
    await four_days(world)
    assert "Manage Server" in text_of(
        await world.alice.slash(world.channel, "stats", member=world.bob)
    )
    assert MISSING not in buttons(await world.alice.slash(world.channel, "stats"))
    theirs, stranger = await world.new_server()
    bob_there = theirs.guild.add_member(world.bob.user)
    assert "have not tried" in text_of(await stranger.slash(theirs, "stats", member=bob_there))
    assert "None of those" in text_of(
        await world.press(stranger, await stranger.slash(theirs, "stats"), MISSING)
    )


async def test_nor_does_an_admin_see_a_channel_that_is_hidden_from_them(world):
    role = world.guild.create_role("staff")
    pupil = world.guild.add_member(world.env.create_user("pupil"), roles=[role])
    hidden = await hidden_channel(world, role)
    head = world.new_admin(world.guild, role)
    await head.slash(hidden, "schedule add", kind="24", time="1:00")
    await world.wait(HOUR)
    await world.answer(pupil, hidden.last_message, "1+1")
    await world.wait(DAY)
    assert "have not tried" in text_of(
        await world.admin.slash(world.channel, "stats", member=pupil)
    )
    assert "None of those" in text_of(
        await world.press(world.admin, await world.schedule("list"), MISSING)
    )
