"""From what an admin typed to a time zone. These are jobs for a worker, which loads the names."""

import re
from collections import ChainMap
from difflib import get_close_matches

from bot.game.servers.zone_names import NICKNAMES, cities, key, names
from solver import BadInput
from solver.normalise import excerpt, plain, quoting

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?(\d\d?)(?:([:.]?)(\d\d?))?")
_ZONE_ID = re.compile(r"[a-z]+(?:/[\w-]+)+")
_OF_A_PEOPLE = re.compile(r"(.{4,}?)(?:ian|ese|an|n|i)(?:standard)?time$")
_QUARTERS = {"0": 0, "5": 30, "50": 30, "25": 15, "75": 45}  # of an hour, after a decimal point
_FURTHEST = {"-": 12 * 60, "+": 14 * 60}
_CLOSE = 0.85
_SUGGESTED = 25


def read_zone(typed: str) -> str:
    with quoting(typed):
        found, text = _meant(typed), excerpt(plain(typed))
        if len(found) == 1:
            return found[0]
        if found:
            raise BadInput("ambiguous-zone", text=text, known=", ".join(found[:6]))
        if _OFFSET.fullmatch(plain(typed)):
            raise BadInput("bad-offset", text=text)
        if close := _close_to(key(typed))[:3]:
            raise BadInput("misspelt-zone", text=text, known=", ".join(close))
        raise BadInput("unknown-zone", text=text)


def suggest_zones(typed: str) -> list[str]:
    """What it means, what it may be the start of, or else what it may be a slip for."""
    wanted = key(typed)
    if not wanted:
        return list(NICKNAMES)[:_SUGGESTED]
    begun = sorted((name for name in names() if name.startswith(wanted)), key=len)
    found = _meant(typed) + [zone for name in begun for zone in names()[name]]
    if not found:
        towns = (name for name in cities() if name.startswith(wanted) and name[-1] != "?")
        found = [zone for name in towns for zone in cities()[name]] or _close_to(wanted)
    return list(dict.fromkeys(found))[:_SUGGESTED]


def _close_to(wanted: str) -> list[str]:
    known = ChainMap(names(), cities())
    alike = [name for name in known if name[:1] == wanted[:1] and not re.search(r"[\d?]", name)]
    close = get_close_matches(wanted, alike, 1, _CLOSE)
    return known[close[0]] if close else []


def _meant(typed: str) -> list[str]:
    """A zone's name outranks what is said beside it, as in `America/Chicago CDT (UTC-5)`."""
    text = plain(typed)
    exact = (name for name in _ZONE_ID.findall(text) if key(name) in names())
    for part in text, re.sub(r"\(.*?\)", "", text), *exact, *re.findall(r"\((.*?)\)", text):
        if found := _offset(part.strip()) or _named(part) or _narrowed(part):
            return found
    return []


def _offset(text: str) -> list[str]:
    if not (offset := _OFFSET.fullmatch(text)):
        return []
    sign, hours, point, rest = offset.groups("0")
    minutes = _QUARTERS.get(rest, int(rest)) if point == "." else int(rest)
    if minutes not in {0, 15, 30, 45} or int(hours) * 60 + minutes > _FURTHEST[sign]:
        return []
    name = f"UTC{sign}{int(hours)}" + (f":{minutes}" if minutes else "")
    return [name if int(hours) or minutes else "UTC"]


def _named(text: str) -> list[str]:
    """`Tokyo time` is Tokyo, and `Indian time` is India."""
    keys = [key(text), re.sub("(?:standard)?time(?:zone)?$|時間$|[市都府県]$", "", key(text))]
    if people := _OF_A_PEOPLE.fullmatch(key(text)):
        keys += [people[1] + ending for ending in ("", "a", "ia", "o", "y")]
    if found := next(filter(None, map(names().get, keys)), None):
        return found
    return next((cities()[k] for k in keys if len(k.encode()) > 2 and k in cities()), [])


def _narrowed(text: str) -> list[str]:
    """`US/New York` or `London, Canada`: one part is the place, and the others may say which."""
    parts = text.split("/")[::-1] if "/" in text else text.split(",")
    place, *others = map(key, parts)
    if not others or not (found := _named(place)):
        return []
    namesakes = list(dict.fromkeys([*found, *cities().get(f"{place}?", [])]))
    for other in others:
        within = [z for z in namesakes if z in _named(other) or key(z).startswith(f"{other}/")]
        if within:
            return [zone for zone in found if zone in within] or within
    return namesakes
