from datetime import date

import pytest

from bot.game.schedules.reading import read_days, read_duration, read_time
from bot.game.schedules.timing import EVERY_DAY, Timing
from bot.game.servers.zone_reading import read_zone, suggest_zones
from solver import BadInput
from tests.bot.clock import instant

TIMES = {
    "09:00": [
        "9",
        "9:00",
        "0900",
        "900",
        "9am",
        "9 a.m.",
        "９：００",
        "9時",
        "午前9時",
        "朝9時",
        "every morning at 9",
        "9am sharp",
        "9時ちょうど",
        "9h",
        "09:00:00",
        "9 o'clock",
    ],
    "21:30": ["9:30 PM", "21.30", "2130", "21時30分", "21時半", "午後9時半", "21h30", "9.30pm"],
    "21:00": ["21時", "21", "9pm", "夜9時", "毎晩9時に", "9 at night", "every day at 9 pm"],
    "00:00": ["0", "12am", "midnight", "24:00", "夜12時", "12 midnight"],
    "12:00": ["12", "12pm", "noon", "12 noon", "昼12時"],
}


@pytest.mark.parametrize(
    ("meant", "typed"), [(meant, t) for meant, forms in TIMES.items() for t in forms]
)
def test_a_time_is_read_as_people_type_it(meant, typed):
    assert "{:02}:{:02}".format(*divmod(read_time(typed)[0], 60)) == meant


@pytest.mark.parametrize("typed", ["", "25", "9:60", "9:5", "13am", "soon", "9:5", "-1", "9 10 11"])
def test_a_time_that_is_none_is_refused(typed):
    with pytest.raises(BadInput, match="bad-time"):
        read_time(typed)


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *[
            (typed, "01234")
            for typed in [
                "weekdays",
                "Mon-Fri",
                "monday to friday",
                "平日",
                "月〜金",
                "月曜日から金曜日",
            ]
        ],
        *[
            (typed, "024")
            for typed in [
                "mon wed fri",
                "Mon, Wed and Fri",
                "mo/we/fr",
                "月水金",
                "月曜・水曜・金曜",
            ]
        ],
        *[(typed, "0123456") for typed in ["every day", "daily", "毎日"]],
        *[(typed, "56") for typed in ["weekends", "土日", "Saturdays, Sundays"]],
        ("毎週月曜日", "0"),
        ("on Mondays and Fridays", "04"),
        ("毎日曜日", "6"),
        ("月曜から金曜まで", "01234"),
        ("mon through fri", "01234"),
        ("fri-mon", "0456"),
        ("tues thurs", "13"),
    ],
)
def test_days_are_read_as_people_type_them(typed, days):
    assert read_days(typed) == sum(1 << int(day) for day in days)


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("90m", 90),
        ("1h30", 90),
        ("1.5 hours", 90),
        ("12", 720),
        ("1d 2h", 1560),
        ("２時間", 120),
        ("next", None),
    ],
)
def test_a_duration_is_read_as_people_type_it(typed, minutes):
    assert read_duration(typed) == minutes


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        *[
            (typed, "Asia/Tokyo")
            for typed in ["Asia/Tokyo", "asia/tokyo", "tokyo", "JST", "Japan", "東京"]
        ],
        *[
            (typed, "America/New_York")
            for typed in ["new york", "New_York", "EST", "America/New York"]
        ],
        ("São Paulo", "America/Sao_Paulo"),
        ("utc", "UTC"),
        ("GMT+5:30", "UTC+5:30"),
        ("UTC+5.45", "UTC+5:45"),
        ("utc-3.5", "UTC-3:30"),
        *[
            (t, "America/Los_Angeles")
            for t in ["Pacific Time", "Seattle", "Seattle, WA", "太平洋時間", "California"]
        ],
        *[(t, "Asia/Kolkata") for t in ["India Standard Time", "Bangalore", "インド"]],
        *[(t, "Asia/Tokyo") for t in ["日本時間", "札幌", "Asia/Tokyo (21:30)", "Tokyo time"]],
        *[(t, "America/New_York") for t in ["US/New York", "ニューヨーク", "Portland, Maine"]],
        *[(t, "Europe/London") for t in ["Europe/uk", "London", "British Summer Time"]],
        ("London, Canada", "America/Toronto"),
        ("Europe/Vienna (CET)", "Europe/Vienna"),
        ("PHT", "Asia/Manila"),
        ("UTC+9", "UTC+9"),
        ("gmt-05:00", "UTC-5"),
        ("America/Chicago CDT (UTC-5)", "America/Chicago"),
        ("UTC+2 Europe/Berlin", "Europe/Berlin"),
        ("Indian Standard Time", "Asia/Kolkata"),
        ("Japanese time", "Asia/Tokyo"),
    ],
)
def test_a_zone_is_read_as_people_type_it(typed, zone):
    assert read_zone(typed) == suggest_zones(typed)[0] == zone


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("CST", "ambiguous"),
        ("Australia", "ambiguous"),
        ("../etc", "unknown"),
        ("local", "unknown"),
        ("Victoria", "ambiguous"),
        ("Seatle", "misspelt"),
        ("UTC+15", "bad-offset"),
        ("UTC+5:20", "bad-offset"),
    ],
)
def test_a_zone_is_never_guessed(typed, reason):
    with pytest.raises(BadInput, match=reason):
        read_zone(typed)


@pytest.mark.parametrize(
    ("zone", "day", "time", "posted"),
    [
        ("America/New_York", "2027-03-14", "2:30", "03:00-04:00"),
        ("America/New_York", "2027-03-14", "9:00", "09:00-04:00"),
        ("America/New_York", "2027-11-07", "1:30", "01:30-04:00"),
        ("Australia/Lord_Howe", "2027-10-03", "2:15", "02:30+11:00"),
        ("America/Santiago", "2027-09-05", "0:00", "01:00-03:00"),
        ("UTC-3:30", "2027-07-01", "9:00", "09:00-03:30"),
        ("Asia/Kathmandu", "2027-01-01", "9:00", "09:00+05:45"),
    ],
)
def test_a_skipped_time_posts_just_after_and_a_repeated_one_the_first_time(zone, day, time, posted):
    timing = Timing(read_time(time)[0], zone, EVERY_DAY)
    assert timing.on(date.fromisoformat(day).toordinal()) == instant(f"{day} {posted}")


@pytest.mark.parametrize(
    ("typed", "minute", "zone"),
    [
        ("9am EST", 540, "America/New_York"),
        ("20:15 AEDT", 1215, "Australia/Sydney"),
        ("9pmPST", 1260, "America/Los_Angeles"),
        ("9 amsterdam", 540, "Europe/Amsterdam"),
        ("9:00+05:30", 540, "UTC+5:30"),
        ("日本時間の夜9時", 1260, "Asia/Tokyo"),
    ],
)
def test_a_zone_beside_the_time_is_found(typed, minute, zone):
    read, beside = read_time(typed)
    assert (read, read_zone(beside)) == (minute, zone)
