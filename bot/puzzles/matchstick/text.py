"""A board, its answers and its verdicts, in words."""

from collections.abc import Container, Sequence
from typing import Literal

from bot.i18n.words import Words
from bot.puzzles.counts import task_text, wrong_count
from bot.puzzles.notation import pretty, value
from solver import Theme, Verdict
from solver.sticks import Answer, Move, Puzzle, Rules, Spot, Trick
from solver.sticks.answers import Place
from solver.sticks.shapes import other_seven, shapes

_DIGIT_ART = (" aaa ", "f   b", " ggg ", "e   c", " ddd ")
_SIGN_ART = {
    "+": ("", "  │  ", " ─┼─ ", "  │  ", ""),
    "-": ("", "", " ─── ", "", ""),
    "=": ("", "", " ═══ ", "", ""),
    "*": ("", " ╲ ╱ ", "  ╳  ", " ╱ ╲ ", ""),
    "I": ("", "  │  ", "  │  ", "  │  ", ""),
    "V": ("", "╲   ╱", " ╲ ╱ ", "  V  ", ""),
    "X": ("", " ╲ ╱ ", "  ╳  ", " ╱ ╲ ", ""),
    "L": ("", " │   ", " │   ", " └── ", ""),
    "/": ("", "   ╱ ", "  ╱  ", " ╱   ", ""),
}
_ART_CELLS = 12  # to a row, for 80 columns


def task(say: Words, puzzle: Puzzle) -> str:
    return say(f"sticks.{puzzle.action}", count=puzzle.count)


def instruction(say: Words, puzzle: Puzzle) -> str:
    aim = say(f"aim.{puzzle.goal or 'true'}")
    asked = say(f"instruction.{puzzle.action}", count=puzzle.count, aim=aim)
    if puzzle.goal:
        return say.sentences(asked, say(f"instruction.digits-{puzzle.rules}"))
    return say.sentences(asked, say("instruction.trick") if puzzle.rules == Rules.OPEN else "")


def question(say: Words, puzzle: Puzzle) -> str:
    """The puzzle as it was read."""
    rules = [task(say, puzzle)]
    if puzzle.goal:
        rules.append(say(f"goal.{puzzle.goal}").lower())
    if puzzle.rules == Rules.OPEN:
        rules.append(say("matchstick.open"))
    if puzzle.seven == 3:
        rules.append(seven(say, puzzle.seven))
    return say.aside(pretty(puzzle.equation), rules)


def typed(say: Words, puzzle: Puzzle, unstated: Container[str]) -> str:
    """The same, with no more and no less than was stated."""
    rules = task_text(say, puzzle, unstated)
    if puzzle.goal:
        rules.append(say(f"goal.{puzzle.goal}").lower())
    if "rules" not in unstated:
        rules.append(say(f"matchstick.{puzzle.rules}"))
    if "seven" not in unstated:
        rules.append(seven(say, puzzle.seven))
    return say.aside(puzzle.equation, rules)


def alt(say: Words, puzzle: Puzzle) -> str:
    return say("alt.matchstick", puzzle=pretty(puzzle.equation))


def seven(say: Words, sticks: int) -> str:
    return say(f"seven.the-{sticks}")


def difference(say: Words, puzzle: Puzzle, other: Puzzle, how: Literal["offer", "assumed"]) -> str:
    """How the puzzle whose answers are shown differs from the one that was put."""
    named = [seven(say, other.seven)] if other.seven != puzzle.seven else []
    if other.rules != puzzle.rules:
        named.append(say("matchstick.a-trick"))
    is_same_task = (other.count, other.action) == (puzzle.count, puzzle.action)
    what = "rules" if is_same_task else "both" if named else "task"
    return say(f"matchstick.{how}-{what}", task=task(say, other), rules=say.listed(named))


def symbol(say: Words, row: Sequence[str], cell: int) -> str:
    """`the 4`, or `the second 4` when the row has more than one."""
    text = row[cell]
    if text in {"?", ""}:
        return say("spot.unfinished", nth=_ordinal(say, cell + 1))
    if row.count(text) == 1:
        return say("spot.symbol", symbol=pretty(text))
    nth = _ordinal(say, row[: cell + 1].count(text))
    return say("spot.nth-symbol", symbol=pretty(text), nth=nth)


def _ordinal(say: Words, nth: int) -> str:
    return say(f"ordinal.{nth}") if nth <= 4 else say("ordinal.n", n=nth)


def place(say: Words, row: Sequence[str], at: Place) -> str:
    if not at.gap:
        return symbol(say, row, at.cell)
    if at.cell == len(row):
        return say("spot.end")
    return say("spot.gap", symbol=symbol(say, row, at.cell))


def spot(say: Words, row: Sequence[str], at: Spot) -> str:
    where, slot = place(say, row, at.place), say(f"slot.{at.slot}")
    if at.gap:
        return say("list.aside", text=where, aside=slot)
    return say("spot.cell", slot=slot, symbol=where)


def move(say: Words, puzzle: Puzzle, made: Move) -> str:
    places = {end: spot(say, puzzle.equation, at) for end, at in made._asdict().items() if at}
    action = "move" if len(places) == 2 else "remove" if made.source else "add"
    return say(f"stick.{action}", **places)


def tricks(say: Words, puzzle: Puzzle, needed: Sequence[Trick]) -> str:
    other = seven(say, other_seven(puzzle.seven))
    return say.listed(other if t == Trick.OTHER_SEVEN else say(f"trick.{t}") for t in needed)


def needs(say: Words, puzzle: Puzzle, found: Answer, *, with_seven: bool = False) -> str:
    named = [seven(say, puzzle.seven) if with_seven else "", tricks(say, puzzle, found.tricks)]
    return say.listed(filter(None, named))


def answer(say: Words, puzzle: Puzzle, found: Answer, *, with_seven: bool = False) -> str:
    return say.aside(pretty(found.equation), [needs(say, puzzle, found, with_seven=with_seven)])


def verdict(say: Words, puzzle: Puzzle, judged: Verdict) -> str:
    facts = dict(judged.details)
    if facts.get("tricks"):
        key = "verdict.correct-trick" if judged.correct else "verdict.needs-trick"
        return say(key, answer=pretty(judged.answer), tricks=tricks(say, puzzle, facts["tricks"]))
    if "goal" in facts:
        return say(f"matchstick.not-{facts['goal']}", answer=judged.answer)
    if "flaw" in facts:
        return say(f"flaw.{facts['flaw']}")
    if "seven" in facts:
        return say(
            "matchstick.needs-seven",
            theirs=seven(say, facts["seven"]),
            ours=seven(say, puzzle.seven),
        )
    if judged.reason == "wrong-count":
        return wrong_count(say, facts)
    if judged.reason == "too-different" and len(judged.answer) > len(puzzle.equation) + 1:
        return say.sentences(say("verdict.too-different"), say("matchstick.one-a-gap"))
    facts |= {side: value(facts[side]) for side in ("left", "right") if side in facts}
    return say(f"verdict.{judged.reason}", answer=pretty(judged.answer), **facts)


def theme(say: Words, puzzle: Puzzle, found: Theme) -> str:
    facts = dict(found.details)
    changes = (
        say("theme.becomes", old=pretty(old), new=pretty(new))
        for old, new in facts.pop("changes", ())
    )
    has_short_seven = found.name == "within" and puzzle.seven == 3
    return say(
        f"theme.{found.name}{'-short-seven' * has_short_seven}",
        changes=say.listed(changes),
        **facts,
    )


def art(equation: str, seven: int) -> list[str]:
    """A board as lines of text."""

    def cell_art(text: str) -> Sequence[str]:
        if text in _SIGN_ART:
            return _SIGN_ART[text]
        marks = {s: "─" if s in "adg" else "│" for s in shapes(seven)[text]}
        return ["".join(marks.get(slot, " ") for slot in line) for line in _DIGIT_ART]

    cells = list(map(cell_art, equation))
    return [
        " ".join(part.ljust(5) for part in line).rstrip()
        for start in range(0, len(cells), _ART_CELLS)
        for line in zip(*cells[start : start + _ART_CELLS], strict=True)
        if any(line)
    ]
