"""How a puzzle ends, in every mode. Each front end renders this."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.game.rounds.dealing import Dealt
from bot.i18n.words import DEFAULT_LANGUAGE, Words, catalogue
from bot.play.ledgers import Ledger
from bot.play.likeness import Likeness
from bot.puzzles.lessons import lesson_of
from bot.puzzles.protocol import Judged, Puzzle
from bot.puzzles.registry import puzzle_of
from bot.store.models import Round
from bot.workers.pool import Lane, Workers
from solver import Level, Theme, Verdict

_NAMED = "theme-name."
THEMES = [key.removeprefix(_NAMED) for key in catalogue(DEFAULT_LANGUAGE) if key.startswith(_NAMED)]


class Ending(NamedTuple):
    """What is None is not to be shown, or does not exist."""

    kind: str
    code: str
    answer: Verdict | None = None  # to draw: the player's own, or else the simplest
    is_own: bool = False
    simplest: Verdict | None = None  # if they solved it another way
    trick: Verdict | None = None  # that they missed
    theme: Theme | None = None
    level: Level | None = None
    others: Sequence[str] = ()  # the further ideas that they did not find
    is_held_back: bool = False  # its theme would give away what can still earn something

    @property
    def puzzle(self) -> Puzzle:
        return puzzle_of(self.kind, self.code)

    @property
    def drawn(self) -> list[Verdict]:
        """Its answer, and any other way that words cannot show."""
        shown = self.answer, self.simplest if self.puzzle.is_drawn else None
        return [each for each in shown if each]

    @property
    def likeness(self) -> Likeness | None:
        if not (self.theme and self.level):
            return None
        return Likeness(self.kind, self.theme.name, self.level, self.code)

    def answer_line(self, say: Words, strong: Callable[[str], str] = str) -> str:
        if not self.answer:
            return say("ending.secret")
        found = strong(self.puzzle.found_text(say, self.answer))
        return say("ending.yours" if self.is_own else "ending.answer", answer=found)

    def lesson_lines(self, say: Words, strong: Callable[[str], str] = str) -> list[str]:
        """What follows the answer."""
        puzzle, lines = self.puzzle, []
        if self.simplest:
            found = strong(puzzle.found_text(say, self.simplest))
            lines.append(say(f"ending.other-{puzzle.name}", answer=found))
        if self.theme:
            name = strong(theme_name(say, self.theme.name))
            lines.append(say("theme.line", name=name, text=puzzle.theme_text(say, self.theme)))
        if self.trick:
            lines.append(say("ending.trick", answer=strong(puzzle.found_text(say, self.trick))))
        return [*lines, say("ending.held-back")] if self.is_held_back else lines


def theme_name(say: Words, name: str) -> str:
    return say(_NAMED + name)


async def ending_of(
    workers: Workers,
    kind: str,
    code: str,
    own: Judged | None = None,
    found: frozenset[str] = frozenset(),
    *,
    only_found: bool = False,
) -> Ending:
    """With `only_found`, it tells nothing of any idea that the player has yet to find."""
    lesson = await workers.urgent().run(Lane.QUICK, lesson_of, puzzle_of(kind, code))
    answer = own.verdict if own and own.idea else None
    found |= {own.idea} if own and own.idea else set()
    has_simplest = lesson.ideas[0] in found
    ending = Ending(kind, code, answer, bool(answer), theme=lesson.theme, level=lesson.level)
    if only_found:
        is_held_back = bool(answer and lesson.theme and not has_simplest)
        return ending if has_simplest else ending._replace(theme=None, is_held_back=is_held_back)
    # One figure is no better than another, so the first is shown only for its theme's sake.
    shows_simplest = answer and not has_simplest and (lesson.theme or not ending.puzzle.is_drawn)
    return ending._replace(
        answer=answer or lesson.simplest,
        simplest=lesson.simplest if shows_simplest else None,
        trick=lesson.trick if lesson.trick and lesson.trick.answer not in found else None,
        others=[idea for idea in lesson.ideas[1:] if idea not in found],
    )


async def unplayed(workers: Workers, ledger: Ledger, dealt: Dealt) -> Ending:
    """For a reader who only wants its answer."""
    is_secret = await ledger.is_secret(Round(**dealt._asdict()))
    return await ending_of(workers, dealt.kind, dealt.puzzle, only_found=is_secret)
