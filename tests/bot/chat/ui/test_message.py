import pytest

from bot.chat.ui.message import name_of
from bot.game.servers.members import Player


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Zoë 山田", "Zoë 山田"),
        ("**a**_b_||c||", r"\*\*a\*\*\_b\_\|\|c\|\|"),
        ("@everyone <@1>", "@\u200beveryone <\u200b@\u200b1>"),
        ("[x](https://a.b)", "\\[x](https:\u200b/\u200b/\u200ba.b)"),
        ("discord.gg/abc", "discord.\u200bgg/\u200babc"),
        ("# big", r"\# big"),
        ("> quote", r"\> quote"),
        ("4. place", r"4\. place"),
        ("a\u202eb\nc", "ab c"),
        ("שרה", "\u2068שרה\u2069"),
        ("1.", r"1\."),
        ("\u202e", "<@5>"),
        (None, "<@5>"),
    ],
)
def test_a_name_stays_text(name, shown):
    assert name_of(Player(5, name)) == shown
