"""What each mode of play means. Other code asks for a rule, and never compares modes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto

from sqlalchemy import ColumnElement

from bot.store.models import Round


class Series(Enum):
    """What a round is one of."""

    SCHEDULE = auto()
    TODAY = auto()  # which carries posts about a day. It takes no answers: the runs do.
    RACE = auto()
    PRACTICE = auto()
    ARCHIVE = auto()
    RUN = auto()  # whose rounds are stored in it, and not as rows of their own


class Players(Enum):
    OWNER = auto()  # in private
    OPPONENT = auto()
    CHANNEL = auto()


class Leaderboard(Enum):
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
class RunRules:
    limit_seconds: int | None  # on the player's own clock. With none, the run waits for them.
    wrong_seconds: int  # what a wrong answer costs
    skip_seconds: int
    pause_seconds: int | None  # the longest stay between puzzles, where somebody else is waiting
    legs: int | None  # With none, each puzzle brings the next at once, until the time is up.
    has_streak: bool
    has_rival: bool  # whose run decides its result, so that it is not the player's to share

    @property
    def is_endless(self) -> bool:
        return self.legs is None


@dataclass(frozen=True, kw_only=True)
class Mode:
    """No rule has a default: a mode states them all, or says which other mode it varies."""

    stored_as: str  # in `Round.mode` and `StoredRun.mode`, so it never changes
    called: str  # in the export, in its words' keys and in stored fingerprints
    series: Series | None
    players: Players
    author_plays: bool
    leaderboard: Leaderboard | None  # where its points go
    is_rated: bool
    hints: Hinting
    clock: Clock | None
    ends_at_solve: bool
    may_give_up: bool
    is_protected: bool  # while it is open, no other round's hints or answers may give it away
    run_rules: RunRules | None


DAILY = Mode(
    stored_as="daily",
    called="daily",
    series=Series.SCHEDULE,
    players=Players.CHANNEL,
    author_plays=False,
    leaderboard=Leaderboard.DAILIES,
    is_rated=True,
    hints=Hinting.CHARGED,
    clock=Clock.DEADLINE,
    ends_at_solve=False,
    may_give_up=False,
    is_protected=True,
    run_rules=None,
)
TIMED_DAILY = replace(DAILY, stored_as="timed-daily", clock=Clock.STOPWATCH)
TODAY_POST = replace(
    DAILY, stored_as="today-post", called="today", series=Series.TODAY, is_protected=False
)
RACE = Mode(
    stored_as="race",
    called="race",
    series=Series.RACE,
    players=Players.CHANNEL,
    author_plays=True,
    leaderboard=Leaderboard.RACES,
    is_rated=False,
    hints=Hinting.REFUSED,
    clock=Clock.COUNTDOWN,
    ends_at_solve=True,
    may_give_up=False,
    is_protected=True,
    run_rules=None,
)
# Every race begins as one, until a second player takes part.
SOLO_RACE = replace(RACE, stored_as="solo-race", leaderboard=None)
CHALLENGE = Mode(
    stored_as="challenge",
    called="challenge",
    series=None,
    players=Players.CHANNEL,
    author_plays=False,
    leaderboard=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=Clock.DEADLINE,
    ends_at_solve=False,
    may_give_up=False,
    is_protected=False,
    run_rules=None,
)
DIRECT_CHALLENGE = Mode(  # a member's own puzzle, for one opponent
    stored_as="duel",
    called="challenge",
    series=None,
    players=Players.OPPONENT,
    author_plays=False,
    leaderboard=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=Clock.DEADLINE,
    ends_at_solve=True,
    may_give_up=False,
    is_protected=False,
    run_rules=None,
)
HELLO = Mode(  # a new server's first puzzle, which is posted closed, for each member to replay
    stored_as="hello",
    called="hello",
    series=None,
    players=Players.CHANNEL,
    author_plays=False,
    leaderboard=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=None,
    ends_at_solve=False,
    may_give_up=False,
    is_protected=False,
    run_rules=None,
)
PRACTICE = Mode(
    stored_as="practice",
    called="practice",
    series=Series.PRACTICE,
    players=Players.OWNER,
    author_plays=True,
    leaderboard=None,
    is_rated=True,
    hints=Hinting.CHARGED,
    clock=None,
    ends_at_solve=False,
    may_give_up=True,
    is_protected=False,
    run_rules=None,
)
REPLAY = Mode(
    stored_as="replay",
    called="replay",
    series=Series.ARCHIVE,
    players=Players.OWNER,
    author_plays=True,
    leaderboard=None,
    is_rated=False,
    hints=Hinting.FREE,
    clock=None,
    ends_at_solve=False,
    may_give_up=True,
    is_protected=False,
    run_rules=None,
)

TODAY = Mode(
    stored_as="today",
    called="today",
    series=Series.RUN,
    players=Players.OWNER,
    author_plays=True,
    leaderboard=None,
    is_rated=True,
    hints=Hinting.CHARGED,
    clock=Clock.STOPWATCH,
    ends_at_solve=True,
    may_give_up=True,
    is_protected=False,
    run_rules=RunRules(
        limit_seconds=None,
        wrong_seconds=0,
        skip_seconds=0,
        pause_seconds=None,
        legs=3,
        has_streak=True,
        has_rival=False,
    ),
)
# What a Today becomes, once it counts in a server that posts it.
SCORED_TODAY = replace(TODAY, stored_as="scored-today", leaderboard=Leaderboard.DAILIES)
SPRINT = replace(
    TODAY,
    stored_as="sprint",
    called="sprint",
    is_rated=False,
    hints=Hinting.REFUSED,
    run_rules=RunRules(
        limit_seconds=180,
        wrong_seconds=5,
        skip_seconds=10,
        pause_seconds=None,
        legs=None,
        has_streak=False,
        has_rival=False,
    ),
)
_DUEL_RULES = RunRules(
    limit_seconds=600,
    wrong_seconds=10,
    skip_seconds=0,
    pause_seconds=600,
    legs=3,
    has_streak=False,
    has_rival=True,
)
DUEL = replace(  # one side of it
    TODAY,
    stored_as="bout-of-three",
    called="duel",
    is_rated=False,
    hints=Hinting.REFUSED,
    run_rules=_DUEL_RULES,
)
# One that was proposed before format 11.
SHORT_DUEL = replace(
    DUEL, stored_as="bout", run_rules=replace(_DUEL_RULES, limit_seconds=300, legs=1)
)
_ROUNDS = DAILY, TIMED_DAILY, RACE, SOLO_RACE, CHALLENGE, DIRECT_CHALLENGE, HELLO, PRACTICE, REPLAY
_RUNS = TODAY, SCORED_TODAY, SPRINT, DUEL, SHORT_DUEL
MODES = {mode.stored_as: mode for mode in (*_ROUNDS, TODAY_POST, *_RUNS)}


def of(round: Round) -> Mode:
    return MODES[round.mode]


def is_retry(round: Round) -> bool:
    """Of a puzzle that its player missed. Any other replay is of a server's round."""
    return of(round) is REPLAY and not round.source_id


def where(rule: Callable[[Mode], bool]) -> ColumnElement[bool]:
    """For a query: the rounds whose mode has this rule."""
    return Round.mode.in_([name for name, mode in MODES.items() if rule(mode)])


IS_SCHEDULED = where(lambda mode: mode.series is Series.SCHEDULE)
IS_TODAYS = where(lambda mode: mode.series is Series.TODAY)
IS_POSTED = Round.schedule_id.is_not(None)  # a daily, or a schedule's post of Today
IS_RACED = where(lambda mode: mode.series is Series.RACE)
IS_RETRY = (Round.mode == REPLAY.stored_as) & Round.source_id.is_(None)
STANDS_ALONE = where(lambda mode: mode.series is None)
