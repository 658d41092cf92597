from datetime import datetime


def instant(text):
    """Such as `2027-01-04 09:00+09:00`."""
    return int(datetime.fromisoformat(text).timestamp())


MINUTE, HOUR, DAY = 60, 3_600, 86_400
MONDAY = instant("2027-01-04 00:00+00:00")
MIDWEEK = instant("2027-01-06 12:00+00:00")


class Clock:
    def __init__(self, now=MONDAY):
        self.now = now

    def __call__(self):
        return self.now

    def ms(self):
        return 1000 * self.now
