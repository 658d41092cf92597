"""What each mode of play means. Other code asks for a rule, and never compares modes."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from sqlalchemy import ColumnElement

from bot.store.models import Round


class Series(Enum):
    """What a round is one of."""

    SCHEDULE = auto()
    RACE = auto()
    PRACTICE = auto()
    ARCHIVE = auto()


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
    COUNTDOWN = auto()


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
)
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
)

MODES = {
    mode.name: mode for mode in (DAILY, RACE, SOLO_RACE, CHALLENGE, DUEL, HELLO, PRACTICE, REPLAY)
}


def of(round: Round) -> Mode:
    return MODES[round.mode]


def where(rule: Callable[[Mode], bool]) -> ColumnElement[bool]:
    """For a query: the rounds whose mode has this rule."""
    return Round.mode.in_([name for name, mode in MODES.items() if rule(mode)])


IS_SCHEDULED = where(lambda mode: mode.series is Series.SCHEDULE)
IS_RACED = where(lambda mode: mode.series is Series.RACE)
STANDS_ALONE = where(lambda mode: mode.series is None)
