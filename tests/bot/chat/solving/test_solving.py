from functools import partial

import discord
import pytest

from bot.chat.calls.cooldown import BURST
from tests.bot.chat.conftest import buttons, choices, text_of
from tests.bot.clock import DAY


async def test_make10_puts_the_answer_first(world):
    result = await world.alice.slash(world.channel, "make10", numbers="１１５８")
    assert not result.ephemeral
    assert text_of(result) == "### 8 ÷ (1 − 1 ÷ 5) = 10\n-# 1 1 5 8 → 10 · 1 solution · Expert"


async def test_7789_gets_a_proof_the_nearest_and_a_change_of_rules(world):
    result = await world.alice.slash(world.channel, "make10", numbers="7 7 8 9", private=True)
    assert result.ephemeral
    for part in (
        "No solution",
        "Every way",
        "= 71/7",
        "= 9",
        "= 11",
        "joined digits: 97 − 87",
        "7 7 8 9",
    ):
        assert part in text_of(result)


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ({"numbers": "3 3 8 8", "target": 24}, "8 ÷ (3 − 8 ÷ 3) = 24"),
        ({"numbers": "4 3 2 1", "keep_order": True}, "4 + 3 + 2 + 1 = 10"),
        ({"numbers": "9 4", "allow": "sqrt, fact"}, "4 + (√9)! = 10"),
        ({"numbers": "2 5 97", "countdown": True}, "2 × 5 = 10"),
    ],
)
async def test_each_rule_reaches_the_command(world, options, first):
    assert text_of(await world.alice.slash(world.channel, "make10", **options)).startswith(
        f"### {first}"
    )


@pytest.mark.parametrize(
    ("command", "puzzle", "answer"),
    [("make10", {"numbers": "3478"}, "8(3-7/4)"), ("matchstick", {"equation": "6+4=4"}, "8-4=4")],
)
async def test_hints_are_covered_and_a_check_is_private(world, command, puzzle, answer):
    hints = await world.alice.slash(world.channel, command, hints=True, **puzzle)
    assert text_of(hints).count("||") == 6
    assert "###" not in text_of(hints)
    verdict = await world.alice.slash(world.channel, command, check=answer, **puzzle)
    assert verdict.ephemeral
    assert text_of(verdict).startswith("Right!")


async def test_house_rules_are_suggested(world):
    choices = await world.alice.autocomplete(world.channel, "make10", "allow", "pow")
    assert {"pow", "pow,sqrt"} <= {choice["value"] for choice in choices}


async def test_steps_come_in_private_with_a_picture(world):
    result = await world.alice.slash(world.channel, "make10", numbers="3478")
    steps = await world.bob.click(result.response, label="Steps and tree")
    assert steps.ephemeral
    assert "7 ÷ 4 = 7/4" in text_of(steps)
    assert "`3 7 4 / - 8 *`" in text_of(steps)
    assert steps.response.attachments[0].filename.endswith(".png")


async def test_a_long_list_is_paged_for_its_owner_alone_even_after_a_restart(world):
    result = await world.alice.slash(world.channel, "make10", numbers="1 2 3 4 5")
    first_page = text_of(result)
    forward = next(label for label in buttons(result) if label.endswith("▶"))
    await world.restart()
    borrowed = await world.bob.click(result.response, label=forward)
    assert borrowed.ephemeral
    assert text_of(result) == first_page != text_of(borrowed)
    await world.alice.click(result.response, label=forward)
    assert text_of(result) == text_of(borrowed)
    await world.alice.click(
        result.response, label=next(b for b in buttons(result) if b.startswith("All"))
    )
    assert "Hide similar ones" in buttons(result)
    menu = result.response.components[-1]["components"][0]
    steps = await world.alice.select(
        result.response, [menu["options"][1]["value"]], custom_id=menu["custom_id"]
    )
    assert menu["options"][1]["label"] in text_of(steps)


async def test_a_hand_with_too_many_solutions_says_that_the_list_is_cut(world):
    result = await world.alice.slash(world.channel, "make10", numbers="1234567")
    assert "there may be more" in text_of(result)


async def test_bad_input_is_private_and_what_it_quotes_stays_text(world):
    result = await world.alice.slash(world.channel, "make10", numbers="2*3*4*5")
    assert result.ephemeral and text_of(result).startswith("“2\\*3\\*4\\*5” already has")
    asked = await world.alice.slash(world.channel, "make10", numbers="1 2 = 3, each of + * once")
    assert asked.ephemeral and "“each of + \\* once”" in text_of(asked)
    typed = "make 3 from 1 2 for x`y @everyone <#12345> __w__"
    public = await world.alice.slash(world.channel, "make10", numbers=typed)
    assert not public.ephemeral and "everyone" not in text_of(public)


async def test_when_unsure_it_asks_in_private_and_a_press_does_what_was_asked(world):
    ask = partial(world.alice.slash, world.channel, "make10", numbers="3,3,8,8 24")
    asked = await ask()
    assert asked.ephemeral and text_of(asked).splitlines() == [
        "I'm not sure what to make of “24”. Which of these do you mean?",
        "**1.** `3 3 8 8 = 24`",
        "**2.** `3 3 8 8 24 = 10`",
    ]
    await world.restart()
    solved = await world.press(world.alice, asked, "3 3 8 8 = 24")
    assert not solved.ephemeral and text_of(solved).startswith("### 8 ÷ (3 − 8 ÷ 3) = 24")
    hinted = await world.press(world.alice, await ask(hints=True, private=True), "3 3 8 8 = 24")
    assert hinted.ephemeral and "||The last step uses ÷.||" in text_of(hinted)
    checked = await world.press(world.alice, await ask(check="3*8+3-8"), "3 3 8 8 = 24")
    assert checked.ephemeral and text_of(checked).startswith("That makes 19, not 24.")


async def test_a_reading_keeps_its_options_its_range_and_what_was_left_open(world):
    for command, options, label, lead in [
        ("make10", {"numbers": "4444 = 1..9 with decimals"}, "4 4 4 4 = 1..9", "All 9 can"),
        (
            "make10",
            {"numbers": "7789, no brackets", "allow": "concat"},
            "7 7 8 9 = 10 (joined digits)",
            "97 − 87",
        ),
        ("matchstick", {"equation": "5+5+5=550 or 6+4=4"}, "5+5+5=550", "545 + 5"),
        ("triangles", {"board": "hexagn move 4 make 3"}, "Number 1", "Move these 4"),
    ]:
        asked = await world.alice.slash(world.channel, command, **options)
        assert text_of(await world.press(world.alice, asked, label)).startswith(f"### {lead}")


async def test_a_challenge_is_set_as_its_author_then_chooses_and_spoils_nothing(world):
    options = {"puzzle": "3,3,8,8 24", "opponent": world.bob, "open_for": "30m"}
    asked = await world.alice.slash(world.channel, "challenge", **options)
    assert await world.rows("SELECT * FROM rounds") == []
    await world.press(world.alice, asked, "3 3 8 8 = 24")
    posed = await world.rows("SELECT puzzle, opponent_id, closes_at - opens_at FROM rounds")
    assert posed == [("3,3,8,8=24;", world.bob.id, 1_800)]
    await world.wait(1)
    asked = await world.bob.slash(world.channel, "make10", numbers="3,3,8,8 24")
    assert "won't spoil" in text_of(await world.press(world.bob, asked, "3 3 8 8 = 24"))


async def test_a_message_is_read_through_its_markdown_a_forward_and_an_embed(world):
    async def solved(message):
        world.clock.now += 1
        reply = await world.alice.context_menu(world.channel, "Solve this puzzle", message)
        return next(line for line in text_of(reply).splitlines() if " · " in line)

    story = "Here is one that kept me up. " * 60
    for content, read in [
        ("- 6+4=4", "6 + 4 = 4"),
        ("-1+5=2", "−1 + 5 = 2"),
        ("## Friday\n> *Move two sticks:* ||9+3=5||", "9 + 3 = 5 (move 2"),
        ("# 2x2\n- remove 2\n- make 3", "2×2 (remove 2 sticks, 3 squares)"),
        ("```\n _ _\n|_|_|\n```\nAdd 3 to make 3 squares", "(add 3 sticks, 3 squares)"),
        (f"{story}\n-# ~~make 10~~ make 24 from `3 3 8 8`", "3 3 8 8 → 24"),
    ]:
        assert read in await solved(message := await world.bob.send(world.channel, content))
    assert "3 3 8 8 → 24" in await solved(await world.admin.forward(message, world.channel))
    embed = discord.Embed(title="Puzzle #12", description="Reach the target with **2 3 7 9**.")
    posted = await world.bot.get_channel(world.channel.id).send(
        embed=embed.add_field(name="Target", value="36")
    )
    await world.env.settle()
    assert "2 3 7 9 → 36" in await solved(posted)


async def test_matchstick_lists_every_answer_with_its_moves_and_an_animation(world):
    result = await world.alice.slash(world.channel, "matchstick", equation="6+4=4")
    assert text_of(result).startswith("### 0 + 4 = 4")
    assert "From the upright of the + to the upper right of the 6" in text_of(result)
    assert result.response.attachments[0].filename.endswith(".gif")
    await world.alice.select(result.response, ["1"])
    assert "### 8 − 4 = 4" in text_of(result)
    await world.alice.click(result.response, label="Open rules")
    assert "**5 + 4 = 9**\nWith a 9 without its tail" in text_of(result)


async def test_the_plainest_reading_leads_and_can_be_paged(world):
    result = await world.alice.slash(world.channel, "matchstick", equation="1+2=8")
    assert text_of(result).startswith("### 7 + 2 = 9\nIt needs the three-stick 7, so I assumed")
    assert result.response.attachments[0].filename.endswith(".gif")
    verdict = await world.alice.slash(world.channel, "matchstick", equation="1+2=8", check="7+2=9")
    assert text_of(verdict).startswith("Right!")
    result = await world.alice.slash(world.channel, "matchstick", equation="9-3=1 move 2")
    marked = choices(result)[-1]
    await world.alice.select(result.response, [marked["value"]])
    assert f"### {marked['label']}\nWith the three-stick 7" in text_of(result)


async def test_any_command_takes_any_puzzle(world):
    for command, option, typed, first in [
        ("make10", "numbers", "Move one stick: 6+4=4", "### 0 + 4 = 4"),
        ("matchstick", "equation", "2x2 remove 2 leave 2 squares", "### Remove "),
        ("squares", "board", "Make 24 from 3 3 8 8", "### 8 ÷ (3 − 8 ÷ 3) = 24"),
    ]:
        result = await world.alice.slash(world.channel, command, **{option: typed})
        assert text_of(result).startswith(first)


async def test_another_members_message_is_solved_in_private_and_can_be_set(world):
    message = await world.bob.send(
        world.channel, f"{world.alice.mention} fix **5+5+5=550** quickly lol"
    )
    result = await world.alice.context_menu(world.channel, "Solve this puzzle", message)
    assert result.ephemeral and text_of(result).startswith("### 545 + 5 = 550")
    await world.alice.click(result.response, label="Challenge the channel")
    await world.wait(0)
    assert (await world.round_of(world.channel.last_message)).puzzle == "5+5+5=550;a1o4"
    again = await world.admin.context_menu(world.channel, "Solve this puzzle", message)
    assert "won't spoil it" in text_of(again)
    wordless = await world.bob.send(world.channel, "https://example.invalid/a1.png")
    refused = await world.alice.context_menu(world.channel, "Solve this puzzle", wordless)
    assert "can't read pictures" in text_of(refused)


async def test_a_set_puzzle_is_read_as_it_was_meant_but_never_against_its_words(world):
    await world.daily("make10")
    assert "the three-stick 7" in text_of(await world.schedule("queue", puzzle="1+2=8"))
    refused = text_of(await world.schedule("queue", puzzle="5+5+5=550 move 1"))
    assert refused.startswith("### No answer") and "But if you add 1 stick" in refused
    assert await world.rows("select puzzle from queued") == [("1+2=8;m1c3",)]


async def test_a_plain_answer_after_a_trick_is_not_called_the_only_way(world):
    post = await world.challenge(world.bob, "508 move 2")
    await world.answer(world.alice, post, "8118")
    assert "and a trick too" in text_of(await world.answer(world.alice, post, "999"))
    assert "the only way" in text_of(await world.answer(world.admin, post, "999"))


async def test_a_server_picks_its_seven_and_its_language(world):
    await world.admin.slash(world.channel, "settings", seven=3, language="ja")
    assert "棒3本で作る7" in text_of(
        await world.alice.slash(world.channel, "matchstick", equation="1+2=8")
    )
    post = await world.daily()
    assert "マッチ棒を" in text_of(post)
    assert (await world.round_of(post)).puzzle.endswith("3")
    assert text_of(await world.answer(world.alice, post, label="答える")).startswith("### Right!")


async def test_the_longest_board_fits_in_a_message(world):
    result = await world.alice.slash(
        world.channel, "matchstick", equation="1+2+3+4+5+6+7+8+9+1+2=88", moves=4
    )
    assert "there may be more" in text_of(result)


async def test_adding_removing_and_a_true_equation(world):
    async def ask(equation, **options):
        return text_of(
            await world.alice.slash(world.channel, "matchstick", equation=equation, **options)
        )

    assert "9 − 0 = 9" in await ask("3-0=5", add=2)
    assert "Remove the middle of the 8" in await ask("8+1=1", remove=1)
    assert "already true" in await ask("1+1=2")


@pytest.mark.parametrize(("kind", "option"), [("make10", "numbers"), ("matchstick", "equation")])
async def test_an_open_round_is_not_given_away_in_its_server(world, kind, option):
    puzzle = (await world.round_of(await world.daily(kind))).puzzle.split(";")[0]
    typed = {
        option: " ".join(puzzle.split("=")[0].split(",")[::-1]) if kind == "make10" else puzzle
    }
    assert "won't spoil it" in text_of(await world.alice.slash(world.channel, kind, **typed))
    assert "spoil" not in text_of(await world.alice.user.slash(kind, **typed))
    await world.wait(DAY)
    assert "spoil" not in text_of(await world.alice.slash(world.channel, kind, **typed))


async def test_one_who_hammers_meets_a_cooldown_and_nobody_else_does(world):
    async def ask(player):
        return text_of(await player.slash(world.channel, "make10", numbers="1158"))

    assert ["few seconds" in await ask(world.alice) for _ in range(BURST + 1)] == [
        False
    ] * BURST + [True]
    assert "= 10" in await ask(world.bob)
    world.clock.now += 2
    assert "= 10" in await ask(world.alice)
    world.clock.now -= DAY
    assert "= 10" in await ask(world.alice)


async def test_an_unexpected_error_is_an_apology_with_an_id_that_is_in_the_log(
    world, monkeypatch, caplog
):
    monkeypatch.setattr("bot.puzzles.make10.reply.solve_in", None)
    reply = text_of(await world.alice.slash(world.channel, "make10", numbers="1158"))
    assert reply.startswith("Sorry")
    assert f"Incident {reply.rstrip('.').split()[-1]}" in caplog.text
    caplog.records.clear()


async def test_squares_shows_each_idea_in_motion(world):
    result = await world.alice.slash(world.channel, "squares", board="3x3", make=2, remove=8)
    first = text_of(result)
    assert first.startswith("### Remove ") and "5 solutions, 2 really different" in first
    assert result.response.attachments[0].filename.endswith(".gif")
    await world.alice.click(result.response, label="1/2 ▶")
    assert text_of(result) != first


async def test_a_number_gets_its_classic_best_and_then_the_tricks(world):
    result = await world.alice.slash(world.channel, "matchstick", equation="508", moves=2)
    assert text_of(result).startswith("### 999") and "81151" in text_of(result)
    await world.alice.click(result.response, label="Smallest")
    assert text_of(result).startswith("### 208")


async def test_every_target_comes_in_pages_with_what_cannot_be_made_first(world):
    reply = await world.alice.slash(
        world.channel, "make10", numbers="2027 = 1..100", allow="concat,pow,sqrt,fact"
    )
    assert text_of(reply).startswith("### 86 of the 100 can be made\nCannot be made: 41, 45,")
    for page in 1, 2, 3:
        await world.press(world.alice, reply, f"{page}/4 ▶")
    assert "100 = (7 − 2) × 20" in text_of(reply)
    wide = await world.alice.slash(world.channel, "make10", numbers="2 4 6 8 10 12 = 1..1000")
    assert "of the 1,000 can be made" in text_of(wide)


async def test_a_range_neither_spoils_the_daily_nor_becomes_a_round(world):
    await world.own_daily("1158")
    for numbers, said in ("8511 = 1..20", "won't spoil"), ("8511 = 11..20", "can be made"):
        assert said in text_of(await world.alice.slash(world.channel, "make10", numbers=numbers))
    posed = await world.alice.slash(world.channel, "challenge", puzzle="4 4 4 4 = 1..9")
    assert "single target" in text_of(posed)
