"""The ten puzzle in words."""

from collections import Counter
from functools import lru_cache

from bot.text.notation import pretty, step, value
from bot.text.words import Words
from solver import Hint, Verdict
from solver.ten import HouseRule, Puzzle


def hand(puzzle: Puzzle) -> str:
    return " ".join(map(str, puzzle.numbers))


@lru_cache(maxsize=4096)
def equation(expression: str, result: object) -> str:
    return f"{pretty(expression)} = {value(result)}"


def question(say: Words, puzzle: Puzzle) -> str:
    """The puzzle as it was read."""
    rules = [say("make10.in-order")] if puzzle.keep_order else []
    if puzzle.countdown:
        rules.append(say("make10.countdown"))
    rules += [say(f"rule.{rule}") for rule in sorted(puzzle.allow)]
    asked = say("make10.question", hand=hand(puzzle), target=value(puzzle.target))
    return say("list.aside", text=asked, aside=say("list.comma").join(rules)) if rules else asked


def change(say: Words, puzzle: Puzzle, looser: Puzzle, solution: str) -> str:
    changes = [say("make10.any-order")] if puzzle.keep_order != looser.keep_order else []
    changes += [say(f"rule.{rule}") for rule in HouseRule if rule in looser.allow - puzzle.allow]
    return say(
        "make10.change", rules=say.listed(changes), solution=equation(solution, puzzle.target)
    )


def verdict(say: Words, judged: Verdict) -> str:
    facts = dict(judged.details)
    if judged.correct:
        return say("verdict.correct", answer=equation(judged.answer, facts["target"]))
    if judged.reason == "unused-number":
        unused = Counter(facts["numbers"]).items()
        facts["numbers"] = say.listed(
            say("make10.copies", number=str(n), count=c) for n, c in unused
        )
    elif judged.reason == "out-of-order":
        facts["numbers"] = " ".join(map(str, facts["numbers"]))
    elif judged.reason == "not-allowed":
        return say(f"forbidden.{facts['rule']}")
    facts |= {name: value(facts[name]) for name in ("value", "target", "number") if name in facts}
    return say(f"verdict.{judged.reason}", **facts)


def hint(say: Words, given: Hint) -> str:
    if "step" in given.details:
        return say(f"hint.{given.about}", step=step(given.details["step"]))
    return say(f"hint.{given.about}", sign=pretty(given.details["symbol"].replace("neg", "-")))
