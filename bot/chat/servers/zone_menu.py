"""A menu of time zones, by which a player finds theirs from the time that it is there."""

from datetime import datetime

from bot.chat.ui.controls import Control, Item, menu
from bot.game.servers.zones import zone
from bot.i18n.words import Words

OTHER = "other"

_ZONES = (
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "America/Denver",
    "America/Mexico_City",
    "America/Chicago",
    "America/New_York",
    "America/Bogota",
    "America/Sao_Paulo",
    "UTC",
    "Europe/London",
    "Europe/Berlin",
    "Africa/Lagos",
    "Europe/Athens",
    "Africa/Johannesburg",
    "Europe/Istanbul",
    "Asia/Dubai",
    "Asia/Karachi",
    "Asia/Kolkata",
    "Asia/Jakarta",
    "Asia/Singapore",
    "Asia/Tokyo",
    "Australia/Brisbane",
    "Australia/Sydney",
    "Pacific/Auckland",
)


def zone_menu(say: Words, now: int, prompt: str) -> Item:
    def label(name: str) -> str:
        there = datetime.fromtimestamp(now, zone(name))
        return f"{say.date(there.date(), 'E')} {there:%H:%M} · {say.town(zone(name))}"

    options = [*((label(name), name) for name in _ZONES), (say("today.other-zone"), OTHER)]
    return menu(say(prompt), Control.ZONE.id(), options)
