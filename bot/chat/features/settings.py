"""`/settings`: a server's language and its 7."""

from discord import app_commands

from bot.chat.call import Call
from bot.chat.message import Message
from bot.chat.slash import choices, slash
from bot.game import servers
from bot.i18n.words import LANGUAGES, own_name


@slash("settings", admin=True)
@app_commands.choices(
    language=[app_commands.Choice(name=own_name(code), value=code) for code in LANGUAGES],
    seven=choices("seven", [4, 3]),
)
async def settings(call: Call, language: str | None = None, seven: int | None = None) -> None:

    async def work(call: Call) -> Message:
        server = await servers.choose(call.database, call.server_id, language, seven)
        call.services.server_cache.forget(server.id)
        seven_now = call.say(f"seven.the-{server.seven}")
        if not server.language:
            return Message(call.say("settings.no-language", seven=seven_now))
        return Message(
            call.say("settings.now", language=own_name(server.language), seven=seven_now)
        )

    await call.reply(work)
