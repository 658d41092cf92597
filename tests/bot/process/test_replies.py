"""Who sees a reply, and who is told of it, as Discord really has it."""

from bot.puzzles import days
from tests.bot.process.scenes import give_up_duel, query, queued
from tests.standin import payloads
from tests.standin.people import Person
from tests.standin.process import Bot, until
from tests.standin.replies import refusal

ELSEWHERE = 1 << 24  # a server without the bot


async def finish_today(player):
    await player.command("today")
    await player.interact(3, {"custom_id": "t1:zone", "component_type": 3, "values": ["UTC"]})
    shown = await player.click((await player.command("today")).message, "Start")
    while "Tenstick #" not in shown.text:
        if "Next puzzle" in str(shown.message):
            shown = await player.click(shown.message, "Next puzzle")
        shown = await player.click(
            (await player.click(shown.message, "Give up")).message, "Give up"
        )
    return shown.message


def fail_once(discord, route):
    failed = []

    def fault(request):
        if route in request.path and request.method == "POST" and not failed:
            failed.append(request)
            return refusal(400, 0)
        return None

    discord.fault = fault


async def test_share_is_used_up_only_when_others_see_it(bot, discord):
    await bot.start()
    player, guest, post = (
        Person(discord, 2),
        Person(discord, 2, guild=ELSEWHERE),
        await queued(discord),
    )
    day, solved = await finish_today(guest), (await player.answer(post, "0+4=4")).message
    unseen = await guest.click(day, "Share")
    assert not unseen.public and "Copy it" in unseen.text
    guest.permissions |= payloads.EXTERNAL_APPS
    for sharer, result in (guest, day), (player, solved):
        fail_once(discord, "/callback")
        assert not (await sharer.click(result, "Share")).public
        assert (await sharer.click(result, "Share")).public
        assert "already shared" in (await sharer.click(result, "Share")).text


async def test_a_duels_result_waits_for_a_reply_that_the_chat_sees(bot, discord):
    await bot.start()
    ann, ben = (Person(discord, id, guild=ELSEWHERE) for id in (2, 3))
    ann.permissions |= payloads.EXTERNAL_APPS
    card = (await ann.command("challenge", kind="24")).message
    his = (await ben.click(card, "Start")).message
    await give_up_duel(ann, (await ann.click(card, "Start")).message)
    assert "is a draw" in (await give_up_duel(ben, his)).text
    assert query(bot, "SELECT is_told FROM bouts") == [(0,)]
    (result,) = (await ann.click(card, "Start")).public
    assert "is a draw" in result["content"]


async def test_a_duels_result_is_not_used_up_if_its_post_fails(bot, discord):
    await bot.start()
    ann, ben = Person(discord, 2), Person(discord, 3)
    card = (await ann.command("challenge", kind="24")).message
    ben.awaited = 2
    his, _ = (await ben.click(card, "Start")).messages
    ben.awaited = 1
    await give_up_duel(ann, (await ann.click(card, "Start")).message)
    fail_once(discord, "/webhooks/")
    await give_up_duel(ben, his)
    await until(lambda: "Could not finish with a reply" in bot.log)
    assert query(bot, "SELECT is_told FROM bouts") == [(0,)]
    ben.awaited = 2
    (result,) = (await ben.click(his, "Play by touch")).public
    assert "is a draw" in result["content"]


async def test_a_form_reopens_with_the_latest_answer(bot, discord):
    await bot.start()
    player, post = Person(discord, 2), await queued(discord)
    for typed in "5+4=4", "9+4=4":
        wrong = await player.answer(post, typed)
        form = (await player.click(wrong.message, "Try again")).message
        assert form["components"][0]["component"]["value"] == typed


async def test_a_deferred_reply_still_pings_and_still_keeps_todays_answer_private(
    discord, sqlite_url
):
    async with Bot(discord, sqlite_url) as bot:
        await bot.start(SLOW_REPLIES="1")
        ann, ben = Person(discord, 2), Person(discord, 3)
        ann.awaited = 2
        card = await ann.command("challenge", opponent=payloads.user(ben.id))
        assert card.was_deferred and card.pinged == [ben.id]
        hand = days.puzzles_of(37)[1][1]
        solved = await ann.command("make10", numbers=hand.shown())
    assert solved.was_deferred and "= 10" in solved.text
    assert [message["content"] for message in solved.public] == [
        "That answers one of Today's puzzles, so I sent it in private."
    ]
