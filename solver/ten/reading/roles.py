"""Which of a text's numbers are the hand, which the target, and which only scenery."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from solver.results import BadInput
from solver.ten import countdown
from solver.ten.reading.cues import AIMS, is_aimed_at, is_given_as_a_hand, may_be_aimed_at
from solver.ten.reading.mentions import HIGHEST_CARD, Form, Mention, lone, mentions_in
from solver.ten.reading.typos import refuse_a_bad_target, refuse_a_typo
from solver.text.scenery import ITEM_NOUNS, STARTS
from solver.text.spelling import SPELLED
from solver.text.wording import LITTLE_WORDS, Text

_WELL_KNOWN = [range(target, target + 1) for target in (10, 24, 100, 1000)]
_OF_ONE_DIGIT = r"字の?\d(?!\d|[ ,・と]+\d++(?![つ個枚]))"  # 3つの数字7 is 7 7 7
_COUNT = (
    rf"(?<![-\d,.])(?<![0-9] )(?<![0-9], )(?<!and )(?<!and a )(?:[2-9]|{SPELLED})"
    rf"(?:[- ](?:(?!(?:{LITTLE_WORDS}|{AIMS})\b)[a-z]+[- ]){{0,2}}?"
    r"(?:number|digit|card|tile|integer|numeral|figure|dice|value)s?\b"
    r"(?! \d+'?s)| of (?:these|them)\b)"
    rf"|(?<!\d)\d(?:[つ個枚]の(?:数(?!{_OF_ONE_DIGIT})|整数|自然数|カード)|桁|けた|ケタ|数字?)"
    r"|(?:(?<=この)|(?<=うち)|(?<=から))\d[つ個枚]"
)
_COUNT_OF_SIGNS = (
    rf"{STARTS}(\d++)(?: (?:(?!(?:{LITTLE_WORDS}|the)\b)[a-z]+ |\0+ ){{0,2}}?"
    r"(?:sign|operat|symbol|step)\w*|[つ個]の(?:記号|演算))"
)
_ABOUT_DIGITS = (
    r"digit|number|plate|ticket|solv|hand|card|calculat|puzzle|\bus(?:e|ing)|with|from|try|about"
    r"|please|\b(?:sign|operator|operation)s\b|数|ナンバー|切符|解|パズル|メイク|問|で|を"
)
_AIM_BEFORE_A_LIST = rf"\b(?:{AIMS})\b(?: to| is| number)*:? ?|メイク|目標[:は]?"
_A_BOUND = r"以[上下内外]|未満| or (?:more|less|higher|lower|above|below)\b"
_UP_TO = r"(?<!add )(?<!adds )(?<!sum )(?<!adding )(?<!them )up to "
_OTHER_TASKS = (
    r"\b(?:next|missing|average|mean|median|sort\w*|pattern|series|sequence|sum|product|lcm|gcd"
    r"|primes?|factors?|odd|even|magic(?! number)|how many(?! (?:\w+ )?(?:ways|solutions)))\b"
    r"|平均|次に来る|規則|魔方陣"
)


class Roles(NamedTuple):
    hand: Mention
    targets: range | None  # None for the usual one
    is_joined: bool = False  # a worked example joins digits


def roles_in(text: Text, *, joins: bool) -> list[Roles]:
    """The likeliest first. There is more than one only if the text has been left in doubt."""
    counts, counts_of_signs = text.take(_COUNT), text.take(_COUNT_OF_SIGNS)
    mentions = mentions_in(text)
    examples = [each for each in mentions if each.form == Form.SUM]
    others = _without_worked_hands([each for each in mentions if each not in examples], examples)
    hand = _hand_among(text, others, examples, counts)
    others = [each for each in others if each is not hand and not _repeats(text, each, hand)]
    aimed = [each for each in others if _is_a_target(text, each, hand)]
    aimed = [each for each in aimed if not _is_a_forbidden_join(text, each, hand)] or aimed
    refuse_a_typo(text, hand.span)
    refuse_a_bad_target(text, others, has_target=bool(aimed))
    others = [each for each in others if each not in aimed]
    likely = _with_targets(text, hand, aimed) if aimed else _without_a_cue(text, hand, others)
    hand, targets, _ = likely[0]
    for stray in others:
        is_the_target = targets and stray.targets == targets
        if not is_the_target and not _is_scenery(text, stray, likely[0], joins):
            text.unplaced.append(stray.span)
            likely += _with_stray(text, stray, likely[0])
    likely += _as_examples_have_it(text, examples, likely[0], mentions)
    _check_counts(text, [] if joins else counts, counts_of_signs, len(hand.hand))
    if not targets:
        text.take_unapplied(_OTHER_TASKS)
        likely.sort(key=lambda roles: not roles.targets)
    joined = (each.span for each in examples if any(_is_a_join(n, hand) for n in each.hand))
    is_joined = not all(map(text.is_denied, joined))
    return [roles._replace(is_joined=is_joined) for roles in likely]


def _without_worked_hands(mentions: list[Mention], examples: list[Mention]) -> list[Mention]:
    """A hand that the text itself solves is only an example, if there is another."""
    worked = [sorted(example.hand) for example in examples]
    rest = [each for each in mentions if sorted(each.hand) not in worked]
    return rest if any(each.form == Form.LIST for each in rest) else mentions


def _hand_among(
    text: Text, mentions: list[Mention], examples: list[Mention], counts: list[re.Match[str]]
) -> Mention:
    def fitness(mention: Mention) -> tuple[bool, bool, int]:
        is_free = not (mention.targets and is_aimed_at(text, mention.span))
        is_a_list = mention.form in {Form.LIST, Form.BOXED} and len(mention.hand) > 2
        return is_free, is_a_list, len(mention.hand)

    hands = [mention for mention in mentions if mention.hand]
    nine = [said for said in counts if re.fullmatch("[9９] digits", said[0])] + text.find("小町算")
    if nine and not examples and not any(len(hand.hand) > 3 for hand in hands):
        hands.append(Mention(Form.SPAN, nine[0].span(), tuple(range(1, 10))))
    if hand := max(hands, key=fitness, default=None):
        if hand.flaw:
            raise hand.flaw
        if hand.form != Form.NUMBER or mentions[1:] or not is_aimed_at(text, hand.span):
            return hand
    if examples:
        raise BadInput("has-signs", text=text.quote(examples[0].span))
    for mention in mentions:
        refuse_a_typo(text, mention.span)
    raise next((each.flaw for each in mentions if each.flaw), BadInput("too-few-numbers"))


def _repeats(text: Text, mention: Mention, hand: Mention) -> bool:
    if text.follows("= ?", mention.span[0]):
        return False
    is_reordered = mention.form != Form.NUMBER and sorted(mention.hand) == sorted(hand.hand)
    return is_reordered or mention.hand == hand.hand


def _is_a_join(number: int, hand: Mention) -> bool:
    digits = Counter(map(int, str(abs(number))))
    return number > 9 and number not in hand.hand and digits <= Counter(hand.hand)


def _is_a_forbidden_join(text: Text, mention: Mention, hand: Mention) -> bool:
    """As in "you can't put the 8 and the 3 together to make 83"."""
    is_forbidding = text.says(r"not\b|n't\b|\bno\b|禁止", text.clause(mention.span[0]))
    return bool(is_forbidding and mention.targets and _is_a_join(mention.targets[0], hand))


def _is_a_target(text: Text, mention: Mention, hand: Mention) -> bool:
    if not mention.targets:
        return False
    if is_aimed_at(text, mention.span):
        return True
    is_next = re.fullmatch(",? ", text.whole[hand.span[1] : mention.span[0]])
    if mention.form == Form.SPAN and is_next:
        return True
    return mention.form != Form.LIST and may_be_aimed_at(text, mention.span, hand.span)


def _with_targets(text: Text, hand: Mention, aimed: list[Mention]) -> list[Roles]:
    targets = list(dict.fromkeys(each.targets for each in aimed))
    (start, end), first = aimed[0].span, targets[0]
    if targets[1:]:
        text.unplaced += [each.span for each in aimed]
    elif bound := text.precedes(_A_BOUND, end):
        text.unapplied.append((start, bound.end()))
    elif first and not first[1:] and (text.follows(_UP_TO, start) or text.precedes("まで", end)):
        text.unplaced.append((start, end))
        targets.insert(0, range(1, first.stop) or first)
    return [Roles(hand, each) for each in targets]


def _without_a_cue(text: Text, hand: Mention, others: list[Mention]) -> list[Roles]:
    """The first or the last of a list may be its target, or its label."""
    as_written = Roles(hand, None)
    for at, is_aimed in _ends(text, hand):
        end, rest = _split(text, hand, at)
        is_large = hand.hand[at] > 9
        if is_aimed and (is_large or _stands_apart(text, hand, at)):
            return [Roles(rest, end.targets)]
        if is_aimed or (is_large and _stands_apart(text, hand, at)):
            text.unplaced.append(end.span)
            return [Roles(rest, end.targets), as_written]
    if hand.items[2:] and text.follows(rf"\b(?:{ITEM_NOUNS}) ?", hand.span[0]):
        text.unplaced.append(hand.items[0])
        return [Roles(_split(text, hand, 0)[1], None), as_written]
    left = [each for each in others if not text.counts(each.span)]
    if len(left) == 1 and _can_only_be_the_target(text, left[0], hand):
        return [Roles(hand, left[0].targets)]
    if hand.form == Form.NUMBER and text.words and not text.says(_ABOUT_DIGITS):
        text.unplaced.append(hand.span)  # as in "Spring term 2027"
    return [as_written]


def _can_only_be_the_target(text: Text, number: Mention, hand: Mention) -> bool:
    """It is a famous one; or something is to be made, and it ends a sentence and is no card."""
    if number.form != Form.NUMBER or not number.targets:
        return False
    start, end = number.span
    is_sought = text.has(rf"\b(?:{AIMS})\b") and not text.follows("(?:i'm|am|aged?) ", start)
    is_last = number.span > hand.span and text.precedes(r"$|[.?\n]", end)
    is_large = number.targets[0] > HIGHEST_CARD
    return number.targets in _WELL_KNOWN or bool(is_sought and is_last and is_large)


def _ends(text: Text, hand: Mention) -> Iterator[tuple[int, bool]]:
    """Those without which a hand is left, with whether each is aimed at."""
    is_aimed = text.follows(_AIM_BEFORE_A_LIST, hand.span[0])
    has_digits = hand.items and re.fullmatch("[0-9]{3,}", text.whole[slice(*hand.items[-1])])
    is_countdown = len(hand.items) == countdown.TILES + 1 and text.says("countdown")
    if hand.items[2:] or (is_aimed and has_digits):
        yield 0, bool(is_aimed or (is_countdown and hand.hand[0] > max(countdown.BAG)))
    if hand.items[2:]:
        yield -1, hand.hand[-1] > 9 and bool(is_countdown or is_aimed_at(text, hand.items[-1]))


def _split(text: Text, hand: Mention, at: int) -> tuple[Mention, Mention]:
    kept = slice(1, None) if at == 0 else slice(-1)
    numbers, items = hand.hand[kept], hand.items[kept]
    end = lone(text, hand.hand[at], hand.items[at])
    if not items[1:]:
        return end, lone(text, numbers[0], items[0])
    return end, Mention(Form.LIST, (items[0][0], items[-1][1]), numbers, items=items)


def _stands_apart(text: Text, hand: Mention, at: int) -> bool:
    """As the 24 of `1,2,3,4 24` does."""
    gaps = [text.whole[left[1] : right[0]].strip(" ") for left, right in pairwise(hand.items)]
    own = gaps.pop(at)
    return len(gaps) > 1 and len(set(gaps)) == 1 and own != gaps[0] and not re.search(r"[\w&]", own)


def _is_scenery(text: Text, stray: Mention, roles: Roles, joins: bool) -> bool:
    (start, end), hand = stray.span, roles.hand
    if stray.flaw:
        return False
    if stray.form == Form.SPAN:  # the deck, as in "cards from 1 to 13"
        return bool(roles.targets) and all(number in (stray.targets or ()) for number in hand.hand)
    numbers = tuple(stray.targets or ()) if stray.form == Form.NUMBER else stray.hand
    if roles.targets and Counter(numbers) <= Counter(hand.hand):
        is_named = text.follows("the |both ", start) and text.precedes("'?s", end)
        is_apart = text.sentence(start) != text.sentence(hand.span[0])
        if is_named or (is_apart and not (numbers[2:] and is_given_as_a_hand(text, stray.span))):
            return not text.precedes(" times", end)
    if roles.targets and all(_is_a_join(number, hand) for number in numbers):
        return joins or text.is_denied(stray.span)
    if stray.form != Form.NUMBER or text.precedes(" (?:times|\0)|[回度]", end):
        return False
    is_one = text.whole[start:end] == "１" and not text.follows("(?:and|an?) ", start)
    is_in_a_name = text.follows("[a-z]{2}|[a-mo-wyz]", start) and not stray.hand  # x2 is a square
    is_a_year = (
        roles.targets and 1900 < numbers[0] < 2100 and text.follows(r"\b(?:in|since) ", start)
    )
    is_a_count = text.counts(stray.span) and (roles.targets or numbers[0] < 10)
    return bool(is_one or is_in_a_name or is_a_year or is_a_count)


def _with_stray(text: Text, stray: Mention, roles: Roles) -> Iterator[Roles]:
    """It may be the target, another hand, or more of this one."""
    hand, targets, _ = roles
    if stray.flaw or text.precedes(" times", stray.span[1]):
        return
    if stray.form != Form.LIST and stray.targets:
        yield Roles(hand, stray.targets)
    more = stray.hand if stray.form == Form.LIST else tuple((stray.targets or ())[:2])
    is_beside = text.sentence(stray.span[0]) == text.sentence(hand.span[0])
    if targets and is_beside and stray.form != Form.SPAN and hand.form == Form.LIST:
        both = more + hand.hand if stray.span < hand.span else hand.hand + more
        yield Roles(Mention(Form.LIST, hand.span, both), targets)
    if stray.form in {Form.LIST, Form.BOXED}:
        yield Roles(stray, targets)


def _as_examples_have_it(
    text: Text, examples: list[Mention], roles: Roles, mentions: list[Mention]
) -> Iterator[Roles]:
    """A worked sum is scenery if it is of a hand in the text, unless it holds the only target."""
    hands = [
        {*"".join(map(str, each.hand))} for each in (roles.hand, *mentions) if each not in examples
    ]
    for example in examples:
        is_of_a_hand = any({*"".join(map(str, example.hand))} <= digits for digits in hands)
        if not is_of_a_hand or (not roles.targets and example.targets not in {None, range(10, 11)}):
            text.unplaced.append(example.span)
            if is_of_a_hand:
                yield Roles(roles.hand, example.targets)


def _check_counts(
    text: Text, counts: list[re.Match[str]], counts_of_signs: list[re.Match[str]], size: int
) -> None:
    """ "The four numbers" is scenery only if there are four."""
    for said in counts:
        is_any_pair = int(said[0][0]) <= 2 and " of " not in said[0]
        if int(said[0][0]) != size and not is_any_pair and not re.search("large|small", said[0]):
            text.unplaced.append(said.span())
    for said in counts_of_signs:
        if int(said[1]) not in {size - 1, 4} and not text.follows("(?:each|any) ", said.start()):
            text.unapplied.append(said.span())
