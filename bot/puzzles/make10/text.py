"""A hand, its verdicts and its hints, in words."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from bot.i18n.words import Words
from bot.puzzles.make10.steps import step
from bot.puzzles.notation import pretty, value
from solver import Hint, Theme, Verdict
from solver.ten import HouseRule, Puzzle, Steps
from solver.ten.puzzle import OPERATIONS, RULE_FOR_SYMBOL

_CLOSE = 10  # the show gives no points for a miss by more


def hand(puzzle: Puzzle) -> str:
    return " ".join(map(str, puzzle.numbers))


@lru_cache(maxsize=4096)
def equation(expression: str, result: object) -> str:
    return f"{pretty(expression)} = {value(result)}"


def way_to(target: int, expression: str) -> str:
    """For a list that is read by its targets."""
    return f"{value(target)} = {pretty(expression)}"


def span(first: int, last: int) -> str:
    return f"{value(first)}{'…' if first < 0 else '–'}{value(last)}"


def question(say: Words, puzzle: Puzzle, targets: range | None = None) -> str:
    """The puzzle as it was read."""
    target = span(targets[0], targets[-1]) if targets else value(puzzle.target)
    return say.aside(say("make10.question", hand=hand(puzzle), target=target), _rules(say, puzzle))


def typed(say: Words, puzzle: Puzzle, targets: range | None = None) -> str:
    """The same, in what a keyboard has."""
    target = f"{targets[0]}..{targets[-1]}" if targets else puzzle.target
    return say.aside(f"{hand(puzzle)} = {target}", _rules(say, puzzle))


def signs(operations: Iterable[str]) -> str:
    return " ".join(map(pretty, operations))


def _rules(say: Words, puzzle: Puzzle) -> list[str]:
    has_order = puzzle.keep_order and len(set(puzzle.numbers)) > 1
    rules = [say("make10.in-order")] if has_order else []
    if puzzle.countdown:
        rules.append(say("make10.countdown"))
    rules += [say(f"rule.{rule}") for rule in sorted(puzzle.allow)]
    if puzzle.operations != OPERATIONS:
        rules.append(say("make10.only", signs=signs(puzzle.operations)))
    if puzzle.steps != Steps.ANY:
        rules.append(say(f"make10.steps-{puzzle.steps}"))
    return rules


def task(say: Words, puzzle: Puzzle) -> str:
    form = "countdown" if puzzle.countdown else "in-order" if puzzle.keep_order else "free"
    rules = say.listed(say(f"rule.{rule}") for rule in HouseRule if rule in puzzle.allow)
    allowed = say("make10.four-signs")
    if puzzle.operations != OPERATIONS:
        allowed = say("make10.only", signs=signs(puzzle.operations))
    return say.sentences(
        say(f"make10.task-{form}", target=value(puzzle.target), signs=allowed),
        say(f"make10.task-{puzzle.steps}") if puzzle.steps != Steps.ANY else "",
        rules and say("make10.also-allowed", rules=rules),
    )


def art(puzzle: Puzzle) -> list[str]:
    numbers = list(map(str, puzzle.numbers))
    edges = ["─" * (len(number) + 2) for number in numbers]
    rows = ("╭{}╮", edges), ("│ {} │", numbers), ("╰{}╯", edges)
    top, middle, bottom = (" ".join(map(shape.format, parts)) for shape, parts in rows)
    return [top, f"{middle} → {value(puzzle.target)}", bottom]


def change(say: Words, puzzle: Puzzle, looser: Puzzle, solution: str) -> str:
    changes = [say(f"make10.up-to-{looser.steps}")] if puzzle.steps != looser.steps else []
    changes += [pretty(sign) for sign in looser.operations if sign not in puzzle.operations]
    changes += [say("make10.any-order")] if puzzle.keep_order != looser.keep_order else []
    changes += [say(f"rule.{rule}") for rule in HouseRule if rule in looser.allow - puzzle.allow]
    return say(
        "make10.change", rules=say.listed(changes), solution=equation(solution, puzzle.target)
    )


def verdict(say: Words, judged: Verdict) -> str:
    if not (slip := judged.details.get("slip")):
        return _reason(say, judged)
    reason, said = _reason(say, judged), pretty(slip["said"])
    if judged.correct:
        return say("make10.right-but-slip", verdict=reason, said=said)
    slipped = say("make10.slip", work=pretty(slip["work"]), value=value(slip["value"]), said=said)
    return say.sentences(slipped, reason)


def _reason(say: Words, judged: Verdict) -> str:
    facts = dict(judged.details)
    if judged.correct:
        return say("verdict.correct", answer=equation(judged.answer, facts["target"]))
    if judged.reason == "unused-number":
        facts["numbers"] = _unused(say, facts["numbers"])
    elif judged.reason == "out-of-order":
        facts["numbers"] = " ".join(map(str, facts["numbers"]))
    elif judged.reason == "not-allowed":
        return say(f"forbidden.{facts['rule']}")
    elif judged.reason == "other-operation":
        facts = {"sign": pretty(facts["sign"]), "signs": signs(facts["operations"])}
    elif "steps" in facts:
        return say(f"make10.not-{facts['steps']}", value=value(facts["value"]))
    elif "symbol" in facts:
        return say(f"{judged.reason}.{RULE_FOR_SYMBOL[facts['symbol']]}")
    facts |= {name: value(facts[name]) for name in ("value", "target", "number") if name in facts}
    facts |= {name: pretty(facts[name]) for name in ("work", "said") if name in facts}
    if "away" in facts:
        return say("make10.near-miss" if facts["away"] <= _CLOSE else "make10.miss", **facts)
    return say(f"verdict.{judged.reason}", **facts)


def _unused(say: Words, numbers: Iterable[int]) -> str:
    *first, last = (
        say("make10.copies" if count > 1 else "make10.one", number=str(number), count=count)
        for number, count in Counter(numbers).items()
    )
    return say("list.and", first=say("list.comma").join(first), last=last) if first else last


def hint(say: Words, given: Hint) -> str:
    facts = given.details
    if "steps" in facts:
        return say("hint.first-step", step=say("hint.then").join(map(step, facts["steps"])))
    if "step" in facts:
        return say("hint.last-step", step=step(facts["step"]))
    if "count" in facts:
        return say("hint.undo-steps", count=facts["count"])
    return say("hint.last-operation", sign=pretty(facts["symbol"].replace("neg", "-")))


def theme(say: Words, puzzle: Puzzle, found: Theme) -> str:
    facts, key = dict(found.details), f"theme.{found.name}"
    match found.name:
        case "fraction" if "through" in facts:
            key += "-simplest"
        case "fraction" if facts:
            key += "-divides" if facts["symbol"] == "/" else "-multiplies"
        case "factors" | "overshoot" if facts["is_given"]:
            key += "-given"
        case "product" | "quotient" | "make-one":
            facts["part"] = equation(str(facts["part"]), facts["part"].value)
            facts["away"] = abs(facts["rest"])
            key += "-subtracted" if facts.get("is_subtracted") else ""
        case "cancel" if not facts["kept"][1:]:
            key += "-given"
        case "sum" if (extra := sum(facts["kept"]) - puzzle.target) > 0:
            key += "-over"
            facts |= {"total": sum(facts["kept"]), "extra": extra, "half": extra // 2}
    shown = {k: say.listed(v) if isinstance(v, list) else value(v) for k, v in facts.items()}
    return say(key, target=value(puzzle.target), **shown)
