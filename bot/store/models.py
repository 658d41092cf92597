"""The tables. An instant is Unix seconds, and a day is a local date's ordinal.

A name that ends in `_ms` is in milliseconds.
"""

import secrets
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    UniqueConstraint,
    case,
    false,
    text,
    true,
)
from sqlalchemy.ext.hybrid import hybrid_property
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

USUAL_SEVEN = 4
TODAY = "today"  # the kind of a schedule that posts Today

_NAMES = {
    "pk": "pk_%(table_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
}
_SERIAL = BigInteger().with_variant(Integer, "sqlite")
_NEVER_REUSE_IDS = {"sqlite_autoincrement": True}  # old buttons carry them


def _empty_map() -> Mapped[dict[str, int]]:
    """Assign a new one to change it: a change in place is not stored."""
    return mapped_column(JSON, default=dict, server_default="{}")


def _count() -> Mapped[int]:
    return mapped_column(default=0, server_default="0")


def new_stamp() -> str:
    """A restore hands out ids a second time, so a button also names this."""
    return secrets.token_urlsafe(3)


class State(StrEnum):
    ACTIVE = "active"
    PAUSED = "paused"
    REMOVED = "removed"  # kept, for the sake of its rounds


class Purpose(StrEnum):
    """In the order in which a round's posts go out."""

    HELLO = "hello"
    PUZZLE = "puzzle"
    THREAD = "thread"
    COUNT = "count"  # an edit of the puzzle's post
    REMINDER = "reminder"  # a direct message
    REVEAL = "reveal"
    PODIUM = "podium"
    RECAP = "recap"  # of the week that its round ends
    ROLES = "roles"  # passing the winners' role on


class PostState(StrEnum):
    """docs/architecture.md has the steps between them."""

    WAITING = "waiting"
    TRIED = "tried"  # it is being sent, or will be again
    HELD = "held"  # until its schedule resumes
    SENT = "sent"  # in an announcement channel, it stays due until it is published
    ENDED = "ended"  # with no message: it was dropped, or makes none


class Base(DeclarativeBase):
    metadata = MetaData(naming_convention=_NAMES)
    type_annotation_map = {int: BigInteger, str: Text}  # noqa: RUF012


class Server(Base):
    __tablename__ = "servers"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    language: Mapped[str | None]
    seven: Mapped[int] = mapped_column(default=USUAL_SEVEN)
    zone: Mapped[str | None]  # of its weeks: that of its oldest schedule
    left_at: Mapped[int | None]
    greeted: Mapped[bool] = mapped_column(default=False, server_default=false())
    recaps: Mapped[bool] = mapped_column(default=True, server_default=true())
    winner_role_id: Mapped[int | None]
    recapped_until: Mapped[int | None]  # the end of the last week that was wound up
    week_starts: Mapped[dict[str, int]] = _empty_map()  # by Monday, once a recap has fixed them
    recap_at: Mapped[int | None] = mapped_column(index=True)  # when to see if the next has ended
    tied_until: Mapped[int | None]  # weeks up to here were recapped with equal points left equal


class Schedule(Base):
    __tablename__ = "schedules"
    __table_args__ = _NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    server_id: Mapped[int] = mapped_column(ForeignKey(Server.id, ondelete="CASCADE"), index=True)
    number: Mapped[int] = mapped_column(server_default="0")  # within its server
    channel_id: Mapped[int]
    admin_id: Mapped[int | None]  # who is told of a fault
    kind: Mapped[str]
    difficulty: Mapped[str]
    minute: Mapped[int]  # of the local day
    zone: Mapped[str]
    days: Mapped[int]  # bit 0 is Monday
    open_minutes: Mapped[int | None]  # None: until the next post
    role_id: Mapped[int | None]
    thread: Mapped[bool]
    clock: Mapped[bool] = mapped_column(default=False, server_default=false())
    freezes_after: Mapped[int] = _count()  # its last round that closed before there were freezes
    state: Mapped[str]
    fault: Mapped[str | None]
    next_at: Mapped[int | None] = mapped_column(index=True)  # None unless active
    next_day: Mapped[int | None]
    last_at: Mapped[int | None]
    last_day: Mapped[int | None]
    rounds: Mapped[int] = mapped_column(default=0)
    numbers: Mapped[dict[str, int]] = _empty_map()  # of its latest round of each preset
    locale: Mapped[str | None]  # of the admin who added it
    # The next round's puzzle, dealt ahead. The rest mean nothing while `next_puzzle` is None.
    next_puzzle: Mapped[str | None]
    next_kind: Mapped[str | None]
    next_level: Mapped[str | None]
    next_score: Mapped[float | None]
    # Other servers may have been dealt it too, so it must not be shown before its time.
    next_is_shared: Mapped[bool] = mapped_column(default=True, server_default=true())

    @hybrid_property
    def is_today(self) -> bool:
        return self.kind == TODAY

    def posts_on(self, day: date) -> bool:
        return bool(self.days >> day.weekday() & 1)

    def move_to(self, day: int, at: int) -> None:
        """Its puzzle was dealt for another day, so it goes."""
        self.next_day, self.next_at, self.next_puzzle = day, at, None


class Queued(Base):
    """A server's own puzzle, which its schedule posts ahead of dealt ones."""

    __tablename__ = "queued"
    __table_args__ = (Index(None, "puzzle", "schedule_id"), _NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    schedule_id: Mapped[int] = mapped_column(
        ForeignKey(Schedule.id, ondelete="CASCADE"), index=True
    )
    author_id: Mapped[int | None] = mapped_column(index=True)
    kind: Mapped[str]
    puzzle: Mapped[str]
    level: Mapped[str]
    score: Mapped[float]


def _sparse_index(name: str, *columns: str) -> Index:
    """Of the few rows that have a value in the last column."""
    given = text(f"{columns[-1]} IS NOT NULL")
    return Index(name, *columns, sqlite_where=given, postgresql_where=given)


class Round(Base):
    __tablename__ = "rounds"
    __table_args__ = (
        UniqueConstraint("schedule_id", "day"),
        Index(None, "server_id", "closes_at"),
        Index(None, "channel_id", "puzzle"),
        Index("ix_rounds_streaks", "schedule_id", "closes_at", "excused", "solvers", "id"),
        _sparse_index("ix_rounds_author_id", "author_id"),
        _sparse_index("ix_rounds_opponent_id", "opponent_id"),
        _NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    stamp: Mapped[str | None] = mapped_column(default=new_stamp)  # None from before format 4
    mode: Mapped[str]  # a name from `bot.game.modes`
    server_id: Mapped[int | None] = mapped_column(ForeignKey(Server.id, ondelete="CASCADE"))
    channel_id: Mapped[int | None]
    schedule_id: Mapped[int | None] = mapped_column(ForeignKey(Schedule.id, ondelete="CASCADE"))
    day: Mapped[int | None]  # of a daily round, unless a wrong clock opened it
    race_id: Mapped[int | None] = mapped_column(index=True)  # the id of the race's first round
    owner_id: Mapped[int | None] = mapped_column(index=True)  # of a practice round
    asked_kind: Mapped[str | None]  # what its owner asked for, which Next asks for again
    asked_level: Mapped[str | None]
    number: Mapped[int] = mapped_column(default=1)  # of its day, or in its race or preset
    kind: Mapped[str]
    puzzle: Mapped[str]  # the puzzle's code, which holds its rules
    level: Mapped[str]
    score: Mapped[float]
    opens_at: Mapped[int]
    closes_at: Mapped[int | None] = mapped_column(index=True)  # None in practice
    until_next: Mapped[bool] = mapped_column(default=False)  # it closes at the next post
    excused: Mapped[bool] = mapped_column(default=False)  # missing it ends no streak
    solvers: Mapped[int] = _count()
    lost_seconds: Mapped[int] = _count()  # to faults
    locale: Mapped[str | None]  # of whoever scheduled or started it
    author_id: Mapped[int | None]  # who set its puzzle, or started its race
    opponent_id: Mapped[int | None]  # of a challenge to one player
    source_id: Mapped[int | None]  # the past round that it replays
    shown_ms: Mapped[int | None]  # when a race's puzzle reached its channel

    @property
    def ref(self) -> str:
        """How a control names it."""
        return f"{self.id}.{self.stamp}" if self.stamp else str(self.id)


class Play(Base):
    """One player's part in one round."""

    __tablename__ = "plays"
    __table_args__ = (
        UniqueConstraint("round_id", "user_id"),
        Index(None, "server_id", "solved_at"),
        Index("ix_plays_streaks", "user_id", "server_id", "solved_at", "round_id"),
        _sparse_index("ix_plays_checkpoints", "user_id", "solved_at", "round_id", "rating"),
    )

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    round_id: Mapped[int] = mapped_column(ForeignKey(Round.id, ondelete="CASCADE"))
    user_id: Mapped[int]
    server_id: Mapped[int | None]  # the round's, so that a leaderboard reads one index
    tries: Mapped[int] = mapped_column(default=0)
    hints: Mapped[int] = mapped_column(default=0)
    solved_at: Mapped[int | None]
    gave_up_at: Mapped[int | None]
    shared: Mapped[bool] = mapped_column(default=False, server_default=false())
    points: Mapped[int] = _count()  # on its mode's leaderboard
    hinted: Mapped[str] = mapped_column(default="", server_default="")  # as `Progress` has it
    hinted_at: Mapped[int | None]
    rating: Mapped[float | None]  # after this solve, if it is one of the player's checkpoints
    # Of the latest wrong answers, so that each counts once. Spaces part them.
    receipts: Mapped[str] = mapped_column(default="", server_default="")
    ways: Mapped[int] = _count()  # of its answers, so that a leaderboard need not count them
    seen_ms: Mapped[int | None]  # when the player's clock started
    took_ms: Mapped[int | None]  # of a solve against a clock


class Answer(Base):
    """A correct answer: the first that a player gave for each idea."""

    __tablename__ = "answers"
    __table_args__ = (UniqueConstraint("play_id", "idea"),)

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    play_id: Mapped[int] = mapped_column(ForeignKey(Play.id, ondelete="CASCADE"))
    idea: Mapped[str]
    text: Mapped[str]


class Member(Base):
    """A player in one server, with the totals of their plays there."""

    __tablename__ = "members"

    server_id: Mapped[int] = mapped_column(
        ForeignKey(Server.id, ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(primary_key=True, index=True)
    name: Mapped[str | None]  # the display name, as last seen
    points: Mapped[int]  # from dailies
    solved: Mapped[int]
    ways: Mapped[int] = _count()
    wrong: Mapped[int] = _count()
    took_ms: Mapped[int] = _count()
    untimed: Mapped[int] = _count()  # solves that had no clock
    race_points: Mapped[int] = _count()
    race_solved: Mapped[int] = _count()
    reminded_in: Mapped[str | None]  # the locale of their reminders, if they want any
    inbox_id: Mapped[int | None]  # the channel of their direct messages
    role_id: Mapped[int | None]  # the winners' role, while the bot has them holding it
    joined_day: Mapped[int | None]  # the number of their first Today that is named here


class StoredCalendar(Base):
    """A player's own days. `bot.game.servers.calendars` says what the columns mean."""

    __tablename__ = "calendars"

    user_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    zone: Mapped[str]
    first_day: Mapped[int]
    excused: Mapped[list[int]] = mapped_column(JSON)
    hides_clock: Mapped[bool]
    remind_at: Mapped[int | None] = mapped_column(index=True)  # when to see if a reminder is due


class DayScore(Base):
    """What a player's Today has earned, in a server that posts it."""

    __tablename__ = "day_scores"

    server_id: Mapped[int] = mapped_column(
        ForeignKey(Server.id, ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(primary_key=True, index=True)
    points: Mapped[int]
    solved: Mapped[int]
    wrong: Mapped[int]


class Outage(Base):
    """A time in which players could not get through."""

    __tablename__ = "outages"

    stop: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    start: Mapped[int]


class LinkKey(Base):
    """What a player's links to the page are signed with."""

    __tablename__ = "link_keys"

    user_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    key: Mapped[str]


class Carryover(Base):
    """What a forgotten player, or an admin who looked ahead, brings to a puzzle's round."""

    __tablename__ = "remnants"

    server_id: Mapped[int] = mapped_column(
        ForeignKey(Server.id, ondelete="CASCADE"), primary_key=True
    )
    puzzle: Mapped[str] = mapped_column(primary_key=True)
    fingerprint: Mapped[str] = mapped_column("mark", primary_key=True)  # of the player
    tries: Mapped[int]  # wrong ones
    hints: Mapped[int]
    hinted: Mapped[str]
    is_author: Mapped[bool]
    seen_ms: Mapped[int | None]


class Day(Base):
    """Today's puzzles as they were dealt, so that an upgrade does not change them."""

    __tablename__ = "days"

    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    puzzles: Mapped[list[Any]] = mapped_column(JSON)


class Duel(Base):
    """A duel on dealt puzzles. Each of its two players has a run of it.

    A forgotten player has no name, and their id is minus the duel's, here and in their run.
    """

    __tablename__ = "bouts"
    __table_args__ = (_sparse_index("ix_bouts_look_at", "look_at"), _NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    stamp: Mapped[str] = mapped_column(default=new_stamp)
    author_id: Mapped[int] = mapped_column(index=True)
    author_name: Mapped[str]
    opponent_id: Mapped[int | None] = mapped_column(index=True)  # None until somebody takes it up
    opponent_name: Mapped[str | None]
    kind: Mapped[str]
    level: Mapped[str]
    locale: Mapped[str]
    opens_at: Mapped[int]
    closes_at: Mapped[int]
    rematch_of: Mapped[int | None] = mapped_column(unique=True)
    is_told: Mapped[bool] = mapped_column(default=False)  # its result has been posted
    mode: Mapped[str] = mapped_column(server_default="bout")  # of its runs
    # Its invitation, for as long as the bot has yet to close that.
    server_id: Mapped[int | None]
    channel_id: Mapped[int | None]
    message_id: Mapped[int | None]
    look_at: Mapped[int | None]  # when to see if it is over

    @property
    def ref(self) -> str:
        return f"{self.id}.{self.stamp}"


class StoredRun(Base):
    """One player's puzzles against the clock. `bot.game.runs.run` says what the columns mean."""

    __tablename__ = "runs"
    __table_args__ = (
        UniqueConstraint("user_id", "number"),
        UniqueConstraint("bout_id", "user_id"),
        Index("ix_runs_bests", "server_id", "mode", "kind", "user_id", "score"),
        Index(None, "user_id", "closes_at"),
        _sparse_index("ix_runs_number", "number"),
        _NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    stamp: Mapped[str] = mapped_column(default=new_stamp)
    mode: Mapped[str]
    user_id: Mapped[int]  # below 0 once its player is forgotten
    # A player's streak and bests are their own, and outlast the server that they were made in.
    server_id: Mapped[int | None] = mapped_column(ForeignKey(Server.id, ondelete="SET NULL"))
    duel_id: Mapped[int | None] = mapped_column(
        "bout_id", BigInteger, ForeignKey(Duel.id, ondelete="CASCADE")
    )
    number: Mapped[int | None]
    kind: Mapped[str]
    seven: Mapped[int]
    opens_at: Mapped[int]
    closes_at: Mapped[int] = mapped_column(index=True)
    to_beat: Mapped[int]
    score: Mapped[int]  # kept up at each solve, so that no fault can lose it
    legs: Mapped[list[Any]] = mapped_column(JSON)
    shared: Mapped[bool]
    active_ms: Mapped[int] = _count()
    hides_clock: Mapped[bool] = mapped_column(default=False, server_default=false())


class Ping(Base):
    """One of the few times an hour that one person may ping another, and when it was used."""

    __tablename__ = "pings"

    fingerprint: Mapped[str] = mapped_column("mark", primary_key=True)
    at: Mapped[int]


class Decliner(Base):
    """Somebody who cannot be challenged by name."""

    __tablename__ = "decliners"

    user_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)


class Post(Base):
    """Something to send to a channel, once."""

    __tablename__ = "posts"
    __table_args__ = (UniqueConstraint("round_id", "purpose", "user_id"),)

    id: Mapped[int] = mapped_column(_SERIAL, primary_key=True)
    round_id: Mapped[int] = mapped_column(ForeignKey(Round.id, ondelete="CASCADE"))
    purpose: Mapped[str]
    server_id: Mapped[int]
    channel_id: Mapped[int]
    due_at: Mapped[int | None] = mapped_column(index=True)  # or a claim's end; None when done
    claims: Mapped[int] = mapped_column(default=0)
    first_claimed_at: Mapped[int | None]
    last_claimed_at: Mapped[int | None]
    message_id: Mapped[int | None]
    held: Mapped[bool] = mapped_column(default=False)
    stale: Mapped[bool] = mapped_column(default=False)  # the count changed since the last claim
    rests_until: Mapped[int | None]  # of an edit: the soonest that the next may be made
    user_id: Mapped[int] = mapped_column(default=0, server_default="0")  # of a reminder
    # Whether everyone could see its channel, which Discord no longer says once that is deleted.
    is_public: Mapped[bool] = mapped_column(default=False, server_default=false())

    @hybrid_property
    def state(self) -> PostState:
        if self.message_id:
            return PostState.SENT
        if self.due_at is not None:
            return PostState.WAITING if self.last_claimed_at is None else PostState.TRIED
        return PostState.HELD if self.held else PostState.ENDED

    @state.inplace.expression
    @classmethod
    def _state(cls) -> ColumnElement[PostState]:
        tried = case((cls.last_claimed_at.is_(None), PostState.WAITING), else_=PostState.TRIED)
        return case(
            (cls.message_id.is_not(None), PostState.SENT),
            (cls.due_at.is_not(None), tried),
            (cls.held, PostState.HELD),
            else_=PostState.ENDED,
        )


# Waiting or tried, in a form that uses the index: else SQLite would read every post ever sent.
IS_PENDING = Post.due_at > 0


class Note(Base):
    """What a process remembers between runs, such as when it was last alive."""

    __tablename__ = "notes"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
