"""Checking that `PUBLIC_URL` leads to the page."""

from contextlib import AsyncExitStack, suppress

import aiohttp

from bot.settings import Settings, SetupError
from bot.web.app import make_app, serving

_SECONDS = 10


async def examine(settings: Settings) -> tuple[bool, str]:
    """If the bot is not running, a page stands in for its own meanwhile."""
    url, local = settings.public_url, f"{settings.web_host} port {settings.web_port}"
    async with AsyncExitStack() as stack:
        with suppress(SetupError):
            await stack.enter_async_context(
                serving(make_app(), settings.web_host, settings.web_port, "")
            )
        session = await stack.enter_async_context(
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_SECONDS))
        )
        try:
            async with session.get(f"{url}/") as response:
                cause = (
                    ""
                    if b"/static/site.js" in await response.read()
                    else f"another page, status {response.status}"
                )
        except (aiohttp.ClientError, TimeoutError) as error:
            cause = str(error) or "no reply"
    if cause:
        return (
            False,
            f"PUBLIC_URL does not lead to the page ({cause}): "
            f"point a proxy or a tunnel from {url} at {local}.",
        )
    if not str(url).lower().startswith("https"):
        return True, f"{url} leads to the page. Use https, or a player's link can be overheard."
    return True, f"{url} leads to the page."
