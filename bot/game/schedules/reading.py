"""Times of day, days of the week and durations, as admins type them."""

import re

from bot.game.schedules.timing import EVERY_DAY
from solver import BadInput
from solver.normalise import excerpt, plain

MIN_OPEN_MINUTES, MAX_OPEN_DAYS = 1, 7

_TIME = re.compile(
    r"(?P<before>午前|午後)?(?P<hour>\d\d??)"
    r"(?:[:.h時]?(?P<minute>\d\d)分?(?::00)?|時(?P<few>\d)分|(?P<half>時半)|[h時]|o'?clock)?"
    r"(?:(?P<after>[ap])\.?(?:m\.?)?)?"
)
_NAMED_TIMES = {
    "noon": "12:00",
    "正午": "12:00",
    "midnight": "0:00",
    "24:00": "0:00",
    "24時": "0:00",
}
_WEEK = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_KANJI_WEEK = "月火水木金土日"
_DAY_GROUPS = {
    r"every ?day|daily|all|毎日": "mon-sun",
    r"weekdays?|平日": "mon-fri",
    r"weekends?|週末": "sat-sun",
    r"曜日?|\band\b|\bevery\b": " ",
    r"\s*(?:-|~|〜|\bto\b|から)\s*": "-",
}
_MINUTES_IN = {"d": 1440, "日": 1440, "h": 60, "時": 60, "m": 1, "分": 1}
_SPAN = r"(\d+(?:\.\d+)?)(d(?:ays?)?|日間?|h(?:ours?|rs?)?|時間|m(?:in(?:ute)?s?)?|分間?)"


def read_time(typed: str) -> int:
    """The minute of the day."""
    text = plain(typed).replace(" ", "")
    if match := _TIME.fullmatch(_NAMED_TIMES.get(text, text)):
        hour = int(match["hour"])
        minute = 30 if match["half"] else int(match["minute"] or match["few"] or 0)
        half = match["after"] or match["before"]
        if half and hour <= 12:
            hour = hour % 12 + 12 * (half in {"p", "午後"})
        if hour < 24 and minute < 60 and not (half in {"a", "午前"} and hour > 12):
            return hour * 60 + minute
    raise BadInput("bad-time", text=excerpt(plain(typed)))


def read_days(typed: str) -> int:
    """A bit for each day, from Monday."""
    wrong = BadInput("bad-days", text=excerpt(plain(typed)))
    text = re.sub(f"(?<![毎平曜])[{_KANJI_WEEK}]", r" \g<0> ", plain(typed))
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
    raise BadInput("bad-duration", text=excerpt(plain(typed)), limit=MAX_OPEN_DAYS)
