"""All that the rest of the bot may ask of a puzzle."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, Protocol, Self

from bot.drawing.files import Picture, still
from bot.drawing.scene import Frames, Graphic, Scene
from bot.i18n.words import Words
from bot.puzzles.fields import Fields, Option
from bot.puzzles.keypad import Keypad, Typing
from bot.puzzles.limits import Limits
from bot.workers.pool import Lane, Workers
from solver import Difficulty, Hint, Level, Theme, Verdict
from solver.hinting import Ladder

Values = dict[str, Any]  # for JSON, or for one of the puzzle's templates


class Judged(NamedTuple):
    verdict: Verdict
    idea: str | None = None  # of a correct answer


class Listing(NamedTuple):
    lines: Iterable[str]
    is_whole: bool


class AnswerKey(NamedTuple):
    """A puzzle's part of an answer key."""

    ways: Sequence[str]  # the plainest first
    scenes: Sequence[Scene] = ()
    tricks: Sequence[str] = ()  # further answers, which count too


class Illustration(NamedTuple):
    """A picture that a worker has yet to draw, and the same as text."""

    draw: Callable[..., Scene]
    arguments: tuple[Hashable, ...]  # apart from `draw`, so that equal ones are drawn once
    art: Callable[[], list[str]]

    def scene(self) -> Scene:
        return self.draw(*self.arguments)

    async def picture(self, workers: Workers) -> Picture:
        return await workers.run(Lane.STEADY, still, self.draw, *self.arguments)


class Tool(NamedTuple):
    """A further command of the command line. `run` yields the lines to print."""

    name: str
    about: str
    subject: Option
    options: tuple[Option, ...]
    run: Callable[[str, Fields, Words], Iterable[str]]


class Reply(Protocol):
    """What solving a puzzle found."""

    @property
    def complete(self) -> bool: ...

    @property
    def impossible(self) -> bool:
        """Whether it is proved to have no answer."""

    @property
    def is_solved(self) -> bool:
        """Whether the question has an answer, with nothing changed that its asker stated."""

    @property
    def code(self) -> str:
        """Of the puzzle that was meant."""

    @property
    def difficulty(self) -> Difficulty | None: ...

    def json(self) -> Values | list[Values]:
        """A list is printed with one object on each line."""

    def art(self) -> list[str]:
        """What a terminal shows above it."""

    def hints(self, say: Words) -> list[str]: ...

    def listing(self, say: Words, fields: Fields, most: int | None) -> Listing:
        """For a terminal. With no `most`, it has every solution."""

    def footer(self, say: Words) -> list[str]: ...

    def frames(self) -> Frames:
        """Of the simplest solution, or else of the puzzle."""

    async def page(self, say: Words, fields: Fields, workers: Workers) -> Values:
        """For `result.html`. Any `later` among them gives a fuller reply, and its new lines."""


class Puzzle(Protocol):
    """A class is a puzzle, and an instance one question of it.

    Instances are frozen and small, so that a method can be sent to a worker as a job.
    """

    name: ClassVar[str]  # of its folder, its commands and its routes
    about: ClassVar[str]
    subject: ClassVar[Option]  # the field that holds the question
    taps_field: ClassVar[str]  # the field of a page's address that holds the taps
    takes_steps: ClassVar[bool] = False  # an answer may run over several lines
    # A question may be typed as a drawing, where a # is no comment. A worksheet draws its answer.
    is_drawn: ClassVar[bool] = False
    rules: ClassVar[tuple[Option, ...]]
    listing_options: ClassVar[tuple[Option, ...]] = ()
    deal_options: ClassVar[tuple[Option, ...]] = ()
    preset_fields: ClassVar[tuple[str, ...]] = ()  # all that `deal` honours
    picture_formats: ClassVar[tuple[str, ...]]
    tools: ClassVar[tuple[Tool, ...]] = ()

    # Getting one

    @classmethod
    def read(cls, typed: str, fields: Fields) -> "Puzzle":
        """If it is unsure, its refusal holds the likely `readings`."""

    @classmethod
    def recognises(cls, typed: str) -> bool:
        """Whether that looks like one of these, where any puzzle may be meant."""

    def with_usual_seven(self, seven: int) -> Self:
        """For a server that has chosen one."""
        return self

    @classmethod
    def from_code(cls, code: str) -> Self: ...

    @classmethod
    def deal(
        cls, level: Level, random: Random, fields: Fields, avoid: Container[str]
    ) -> Iterator[Self]:
        """Each of the level once, but for the codes in `avoid`."""

    @classmethod
    def from_address(cls, text: str) -> str:
        """What was meant, where an address typed by hand has turned each + into a space."""
        return text

    @classmethod
    async def form(cls, say: Words, fields: Fields, workers: Workers) -> Values:
        """For `form.html`, on the puzzle's own page."""
        return {}

    @classmethod
    def other_form(cls, typed: str, fields: Fields) -> Fields:
        """Where it can be drawn or typed: the same puzzle, unsolved, for the form not in use."""
        return Fields()

    @property
    def code(self) -> str: ...

    @property
    def tricks(self) -> frozenset[str]:
        """Those that a player has to find."""
        return frozenset()

    @property
    def turns_on_one_idea(self) -> bool:
        """Or else it may be hard only because there is much to try."""
        return True

    @property
    def goes_below_zero(self) -> bool:
        """Whether any of its ideas has such a step."""
        return False

    @property
    def gist(self) -> str:
        """Equal for two when solving one gives the other away."""

    def gives_away(self, other: "Puzzle") -> bool:
        """Whether its answers would, under any rules."""
        return self.gist == other.gist

    async def is_answered_in(self, workers: Workers, found: Reply) -> bool:
        """Whether the reply to any puzzle shows an answer to this one."""

    def require_one(self) -> None:
        """Refuse if it is many questions at once, which can be solved but not played."""
        return

    @property
    def is_playable(self) -> bool:
        """Whether it is small enough for the methods that have no limits."""

    async def is_playable_in(self, workers: Workers) -> bool:
        """The same for certain, where that takes a search."""
        return self.is_playable

    @property
    def can_be_tapped(self) -> bool:
        return True

    @property
    def settings(self) -> Fields:
        """The fields that a preset would settle, to hold it."""
        return Fields()

    @property
    def as_fields(self) -> Fields:
        """The options that its text may have outranked, as a form would now show them."""

    # Solving, within limits

    def solve(self, limits: Limits) -> Reply: ...

    async def solve_in(self, workers: Workers) -> Reply: ...

    async def verdict_in(self, workers: Workers) -> Reply:
        """The same for a reader who is waiting. Slow advice may be left to follow it."""
        return await self.solve_in(workers)

    async def as_meant(self, workers: Workers) -> Self:
        """With whatever its reply would assume."""
        return self

    def check(self, typed: str) -> Verdict:
        """Under its own rules."""

    # Playing

    def judge(self, typed: str) -> Judged:
        """As a game does, which may be kinder than `check`."""

    def awaits_more(self, typed: str) -> bool:
        """Whether that is the sound start of some working, which a next line may go on with."""
        return False

    def tapped(self, taps: str) -> str | None:
        """The answer that the taps amount to, if they do yet."""

    def taps_for(self, answer: str) -> str:
        """Some that amount to a right answer, if it can be tapped."""

    def go_on(self, taps: str, typed: str) -> Typing:
        """What typed text does, beside those taps."""
        return Typing(taps, typed)

    def ideas(self) -> list[str]:
        """The different answers that a player could set out to find, simplest first."""

    def hints(self, presses: tuple[str, ...], taps: str) -> Ladder:
        """For a player who is at `taps`, and pressed Hint at each of those in `presses`."""

    def grade(self) -> Difficulty | None: ...

    def theme(self) -> Theme | None:
        """As the first of its ideas shows it. Every puzzle that is dealt has one."""

    def trick_answer(self) -> str | None:
        """One beyond its ideas that a game accepts, and that is worth showing."""
        return None

    # Words

    def shown(self) -> str:
        """In one line, which could be typed."""

    def as_text(self, say: Words) -> str:
        """With all that was stated, in one line that is read as this puzzle."""

    def title(self, say: Words) -> str:
        """What a message calls it, in at most 45 characters."""
        return self.shown()

    def bare(self, say: Words) -> str:
        """The same, less whatever its task says."""
        return self.title(say)

    def art(self) -> list[str]: ...

    def question(self, say: Words) -> str:
        """As it was read, with its rules."""

    def task(self, say: Words) -> str:
        """What a player is to do, in at most 100 characters."""

    def alt(self, say: Words) -> str: ...

    def answer_text(self, say: Words, answer: str) -> str: ...

    def found_text(self, say: Words, right: Verdict) -> str:
        """The same, with any trick that it takes."""
        return self.answer_text(say, right.answer)

    def answer_key(self, say: Words) -> AnswerKey:
        return AnswerKey([self.answer_text(say, idea) for idea in self.ideas()])

    def answer_art(self, answer: str) -> list[str]:
        """A right answer, drawn as text. If `is_drawn`, it may also be a wrong one."""

    def verdict_text(self, say: Words, verdict: Verdict) -> str: ...

    def hint_text(self, say: Words, hint: Hint) -> str: ...

    def theme_text(self, say: Words, theme: Theme) -> str:
        """Where it shows in this puzzle, and how to see it next time."""

    def dealt_json(self) -> Values: ...

    # Pictures and controls

    @classmethod
    def emblem(cls, fields: Fields) -> tuple[Graphic, ...]:
        """A mark for a preset, about 120 across."""

    def scene(self) -> Scene: ...

    def picture(self) -> Picture:
        return still(self.scene)

    def numbered_illustration(self) -> Illustration | None:
        """With the numbers that its hints and typed answers use, if they use any."""
        return None

    async def hint_picture(
        self, workers: Workers, taps: str, hints: Sequence[Hint]
    ) -> Picture | None:
        """With whatever these refer to marked on it, unless their words say it all."""
        return None

    def answer_illustration(self, answer: str) -> Illustration | None:
        """As that answer leaves it, unless the answer's text says it all."""
        return None

    def answer_scene(self, answer: str, is_small: bool = False) -> Scene:
        """Of a right answer."""

    def answer_picture(self, answer: str) -> Picture:
        """The same, moving if it has sticks."""
        return still(self.answer_scene, answer)

    def keypad(self, say: Words, taps: str) -> Keypad: ...

    async def keypad_picture(
        self, workers: Workers, taps: str, hints: Sequence[Hint]
    ) -> Picture | None:
        """The puzzle as it lies after the taps, unless the keys say it all."""
        return None

    async def play_page(
        self, say: Words, workers: Workers, taps: str, hints: Sequence[Hint]
    ) -> Values:
        """For `play.html`: the game as it lies, with `undone`, the taps that Undo leaves."""
