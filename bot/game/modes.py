"""What each mode of play means. Other code asks for a rule, and never compares modes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from sqlalchemy import ColumnElement

from bot.store.models import Round


class Series(Enum):
    """What a round is one of."""

    SCHEDULE = auto()
    RACE = auto()
    PRACTICE = auto()
    ARCHIVE = auto()
    RUN = auto()  # whose rounds are stored in it, and not as rows of their own


class Players(Enum):
    OWNER = auto()  # in private
    OPPONENT = auto()
    CHANNEL = auto()


class Table(Enum):
    DAILIES = auto()
    RACES = auto()


class Hinting(Enum):
    REFUSED = auto()
    FREE = auto()
    CHARGED = auto()  # in points, or where there are none, in rating


class Clock(Enum):
    DEADLINE = auto()
    COUNTDOWN = auto()  # which also times its players, from when it is posted
    STOPWATCH = auto()  # each player's, from their first sight of the puzzle


@dataclass(frozen=True, kw_only=True)
class Pace:
    """How a run is timed, in seconds."""

    limit: int | None
    wrong: int  # what a wrong answer costs
    skip: int
    is_endless: bool  # each puzzle brings the next at once, until the time is up


@dataclass(frozen=True, kw_only=True)
class Mode:
    """No rule has a default, so a new mode must state them all."""

    name: str  # as stored in `Round.mode`
    called: str  # in the export, and in the words `round.…` and `closed.…`
    series: Series | None
    players: Players
    author_plays: bool
    table: Table | None  # where its points go
    is_rated: bool
    hints: Hinting
    clock: Clock | None
    ends_at_solve: bool
    may_give_up: bool
    is_protected: bool  # while it is open, no other round's hints or answers may give it away
    pace: Pace | None  # of a run


DAILY = Mode(
    name="daily",
    called="daily",
    series=Series.SCHEDULE,
    players=Players.CHANNEL,
    author_plays=False,
    table=Table.DAILIES,
    is_rated=True,
    hints=Hinting.CHARGED,
    clock=Clock.DEADLINE,
    ends_at_solve=False,
    may_give_up=False,
    is_protected=True,
    pace=None,
)
TIMED_DAILY = replace(DAILY, name="timed-daily", clock=Clock.STOPWATCH)
RACE = Mode(
    name="race",
    called="race",
    series=Series.RACE,
    players=Players.CHANNEL,
    author_plays=True,
    table=Table.RACES,
    is_rated=False,
    hints=Hinting.REFUSED,
    clock=Clock.COUNTDOWN,
    ends_at_solve=True,
    may_give_up=False,
    is_protected=True,
    pace=None,
)
SOLO_RACE = Mode(  # every race begins as one, until a second player takes part
    name="solo-race",
    called="race",
    series=Series.RACE,
    players=Players.CHANNEL,
    author_plays=True,
    table=None,
    is_rated=False,
    hints=Hinting.REFUSED,
    clock=Clock.COUNTDOWN,
    ends_at_solve=True,
    may_give_up=False,
    is_protected=True,
    pace=None,
)
CHALLENGE = Mode(
    name="challenge",
    called="challenge",
    series=None,
    players=Players.CHANNEL,
    author_plays=False,
    table=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=Clock.DEADLINE,
    ends_at_solve=False,
    may_give_up=False,
    is_protected=False,
    pace=None,
)
DUEL = Mode(
    name="duel",
    called="challenge",
    series=None,
    players=Players.OPPONENT,
    author_plays=False,
    table=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=Clock.DEADLINE,
    ends_at_solve=True,
    may_give_up=False,
    is_protected=False,
    pace=None,
)
HELLO = Mode(  # a new server's first puzzle, which is posted closed, for each member to replay
    name="hello",
    called="hello",
    series=None,
    players=Players.CHANNEL,
    author_plays=False,
    table=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=None,
    ends_at_solve=False,
    may_give_up=False,
    is_protected=False,
    pace=None,
)
PRACTICE = Mode(
    name="practice",
    called="practice",
    series=Series.PRACTICE,
    players=Players.OWNER,
    author_plays=True,
    table=None,
    is_rated=True,
    hints=Hinting.CHARGED,
    clock=None,
    ends_at_solve=False,
    may_give_up=True,
    is_protected=False,
    pace=None,
)
REPLAY = Mode(
    name="replay",
    called="replay",
    series=Series.ARCHIVE,
    players=Players.OWNER,
    author_plays=True,
    table=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=None,
    ends_at_solve=False,
    may_give_up=True,
    is_protected=False,
    pace=None,
)

TODAY = Mode(
    name="today",
    called="today",
    series=Series.RUN,
    players=Players.OWNER,
    author_plays=True,
    table=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=Clock.STOPWATCH,
    ends_at_solve=True,
    may_give_up=True,
    is_protected=False,
    pace=Pace(limit=None, wrong=0, skip=0, is_endless=False),
)
SPRINT = replace(
    TODAY,
    name="sprint",
    called="sprint",
    hints=Hinting.REFUSED,
    pace=Pace(limit=180, wrong=5, skip=10, is_endless=True),
)
BOUT = replace(
    TODAY,
    name="bout",
    called="duel",
    hints=Hinting.REFUSED,
    pace=Pace(limit=300, wrong=10, skip=0, is_endless=False),
)
_ROUNDS = DAILY, TIMED_DAILY, RACE, SOLO_RACE, CHALLENGE, DUEL, HELLO, PRACTICE, REPLAY
MODES = {mode.name: mode for mode in (*_ROUNDS, TODAY, SPRINT, BOUT)}


def of(round: Round) -> Mode:
    return MODES[round.mode]


def where(rule: Callable[[Mode], bool]) -> ColumnElement[bool]:
    """For a query: the rounds whose mode has this rule."""
    return Round.mode.in_([name for name, mode in MODES.items() if rule(mode)])


IS_SCHEDULED = where(lambda mode: mode.series is Series.SCHEDULE)
IS_RACED = where(lambda mode: mode.series is Series.RACE)
STANDS_ALONE = where(lambda mode: mode.series is None)
