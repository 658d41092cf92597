"""Reaching Discord, or saying in one sentence why not."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.api.retries import Bucket
from bot.settings import Settings, SetupError

# All the ways in which a request to Discord can fail.
FAILURES = discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError


def aim(settings: Settings) -> None:
    """discord.py keeps its addresses on its classes, and takes no other kind of bucket."""
    vars(discord.http)["Ratelimit"] = Bucket
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.gateway_url)


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        code = getattr(error, "code", 4004)
        if code in {4010, 4011}:
            raise SetupError(
                "Discord refused these shards: check SHARD_COUNT and SHARD_IDS."
            ) from None
        if code != 4004:
            raise SetupError(f"Discord closed the connection for good, with code {code}.") from None
        raise SetupError(
            "Discord refused the token: press Reset Token on the Bot page at "
            "https://discord.com/developers/applications, and put the new one in DISCORD_TOKEN."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise SetupError(_untrusted(error)) from None
    except (*FAILURES, discord.GatewayNotFound) as error:
        host = yarl.URL(discord.http.Route.BASE).host
        cause = (
            f"HTTP {error.status}"
            if isinstance(error, discord.HTTPException)
            else type(error).__name__
        )
        raise SetupError(
            f"Cannot reach Discord at {host} ({cause}): check the network, then try again."
        ) from None


def _untrusted(error: aiohttp.ClientConnectorCertificateError) -> str:
    cause = getattr(error.certificate_error, "verify_message", "it was refused")
    if "expired" in cause or "not yet valid" in cause:
        fix = "check this computer's date"
    elif sys.platform == "darwin":
        fix = "run Install Certificates.command, in Python's folder under Applications"
    else:
        fix = "install the system's ca-certificates, or name a file of them in SSL_CERT_FILE"
    return f"Python does not trust the certificate of {error.host} ({cause}): {fix}."
