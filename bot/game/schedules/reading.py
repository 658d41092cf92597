"""Times of day, days of the week and durations, as admins type them."""

import re

from bot.game.schedules.timing import EVERY_DAY
from solver import BadInput
from solver.normalise import excerpt, plain

MIN_OPEN_MINUTES, MAX_OPEN_DAYS = 1, 7

# The hour at which each starts. A time falls in the twelve that follow.
_HALVES = (
    dict.fromkeys(["a.m.", "a.m", "am", "a", "午前", "朝", "早朝", "morning", "midnight"], 0)
    | dict.fromkeys(["p.m.", "p.m", "pm", "p", "午後", "夕方", "afternoon", "evening"], 12)
    | {"昼": 10, "noon": 10, "夜": 17, "晩": 17, "night": 17, "深夜": 21, "夜中": 21}
)
_FILLER = re.compile(
    r"\b(?:every ?day|daily|sharp)\b|毎日|毎(?=[朝晩])|(?:ちょうど|に|ごろ|頃|から)+$"
)
_TIME = re.compile(
    rf"(?P<before>{'|'.join(_HALVES)})?の?(?P<hour>\d\d??)"
    r"(?:[:.h時]?(?P<minute>\d\d)分?(?::00)?|時(?P<few>\d)分|(?P<half>時半)|[h時]|o'?clock)?"
    rf"(?:(?:inthe|at)?(?P<after>{'|'.join(_HALVES)}))?"
)
_ZONE = re.compile(
    r"|z|\(?(?:(?:utc|gmt) ?[-+][\d:. ]+|\+\d\d:?\d\d|(?![ap]\.?m\b|[時分半])[^\W\d_]\D+)\)?"
)
_MID_WORD = re.compile(r"(?<=\d)\d|(?<=[a-z])(?<!\d[ap]m)[a-z]")
_NAMED_TIMES = {
    "noon": "12:00",
    "midday": "12:00",
    "正午": "12:00",
    "midnight": "0:00",
    "24:00": "0:00",
    "24時": "0:00",
}
_WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_KANJI_WEEK = "月火水木金土日"
_DAY_GROUPS = {
    r"every ?day|daily|all|毎日(?!曜)": "mon-sun",
    r"weekdays?|平日": "mon-fri",
    r"weekends?|毎?週末": "sat-sun",
    r"曜日?|毎週?|と|まで|のみ|だけ|\b(?:and|every|each|on|weekly)\b": " ",
    r"\s*(?:-|~|〜|\b(?:to|through|thru)\b|から)\s*": "-",
}
_MINUTES_IN = {"d": 1440, "日": 1440, "h": 60, "時": 60, "m": 1, "分": 1}
_SPAN = r"(\d+(?:\.\d+)?)(d(?:ays?)?|日間?|h(?:ours?|rs?)?|時間|m(?:in(?:ute)?s?)?|分間?)"


def read_time(typed: str) -> tuple[int, str]:
    """The minute of the day, and the zone that was typed beside it, if any."""
    text = _FILLER.sub("", plain(typed)).strip()
    text = re.sub(r"^(?:every (\w+) )?at (.*)", r"\2 \1", text).strip()
    text = re.sub(r"^half past (\d+)", r"\1:30", text)
    cuts = [at for at in range(len(text), 0, -1) if not _MID_WORD.match(text, at)]
    for time, zone in [
        *((text[:at], text[at:]) for at in cuts),
        *((text[at:], text[:at]) for at in reversed(cuts)),
    ]:
        zone = re.sub(r"^[ ,]*(?:in )?|[ ,の]*$", "", zone)
        if (minute := _minute(time)) is not None and _ZONE.fullmatch(zone):
            return minute, zone
    raise BadInput("bad-time", text=excerpt(typed.strip()))


def _minute(typed: str) -> int | None:
    text = typed.replace(" ", "")
    if not (match := _TIME.fullmatch(_NAMED_TIMES.get(text, text))):
        return None
    hour = int(match["hour"])
    minute = 30 if match["half"] else int(match["minute"] or match["few"] or 0)
    start = _HALVES.get(match["after"] or match["before"])
    if start is not None and hour <= 12:
        hour = (start + (hour - start) % 12) % 24
    is_possible = hour < 24 and minute < 60 and not (start == 0 and hour > 12)
    return hour * 60 + minute if is_possible else None


def read_days(typed: str) -> int:
    """A bit for each day, from Monday."""
    wrong = BadInput("bad-days", text=excerpt(typed.strip()))
    text = re.sub(f"(?<![毎平曜])[{_KANJI_WEEK}]|[{_KANJI_WEEK}](?=曜)", r" \g<0> ", plain(typed))
    for pattern, replacement in _DAY_GROUPS.items():
        text = re.sub(pattern, replacement, text)

    def day(word: str) -> int:
        for at, name in enumerate(_WEEK):
            if word == _KANJI_WEEK[at] or (len(word) > 1 and f"{name}s".startswith(word)):
                return at
        raise wrong

    days = 0
    for span in re.findall(r"[^\s,;/&+・.]+", text):
        first, _, last = span.partition("-")
        for step in range((day(last or first) - day(first)) % 7 + 1):
            days |= 1 << (day(first) + step) % 7
    if not 0 < days <= EVERY_DAY:
        raise wrong
    return days


def read_duration(typed: str) -> int | None:
    """Minutes, or None for `next`: until the next post. A bare number is hours."""
    text = plain(typed).replace(" ", "")
    if text in {"next", "nextpost", "untilnext", "default", "次", "次回"}:
        return None
    if re.fullmatch(r"[\d.]+", text):
        text += "h"
    elif re.search(r"h\d+$", text):
        text += "m"
    if re.fullmatch(f"(?:{_SPAN})+", text):
        minutes = sum(float(n) * _MINUTES_IN[unit[0]] for n, unit in re.findall(_SPAN, text))
        if MIN_OPEN_MINUTES <= minutes <= MAX_OPEN_DAYS * 1440:
            return round(minutes)
    raise BadInput("bad-duration", text=excerpt(typed.strip()), limit=MAX_OPEN_DAYS)
