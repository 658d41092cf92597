"""A hand as cards under its target, and a solution as a tree with the value at each node."""

from bot.drawing.lettering import lettering, width_of
from bot.drawing.paper import outlined
from bot.drawing.scene import (
    CHALK,
    FAINT,
    GOLD,
    GROUND,
    INK,
    PANEL,
    Graphic,
    Scene,
    Stroke,
    disc,
    line,
)
from solver.ten import Expression, Puzzle

_SIGNS = {"/": "÷", "neg": "-", "sqrt": "√"}
_TEXT, _NODE, _LEVEL, _MARGIN = 36, 76, 190, 60
_SIGN, _SIGN_DROP = 60, 74  # its disc's size, and how far below its node: clear of it
_CARD, _TILE, _CORNER = (180, 250), (150, 150), 40
_GAP, _GAP_IN_ORDER = 24, 64
_TARGET, _TARGET_TEXT, _UNDER_TARGET = 132, 76, 40
_CHEVRON = Stroke(((-7, -16), (8, 0), (-7, 16)), 8, GOLD)
# In black, a chevron would say "greater than". This is a place to write a sign.
_BOX = Stroke(((-22, -22), (22, -22), (22, 22), (-22, 22), (-22, -22)), 2, INK)


def hand_scene(puzzle: Puzzle) -> Scene:
    (width, height), count = _TILE if puzzle.countdown else _CARD, len(puzzle.numbers)
    pitch = width + (_GAP_IN_ORDER if puzzle.keep_order else _GAP)
    cards, target = (count - 1) * pitch + width, f"={puzzle.target}"
    reach = width_of(target, _TARGET_TEXT) / 2
    whole = max(cards, round(2 * reach) + _TARGET) + 2 * _MARGIN
    top, y = _MARGIN / 2 + _TARGET / 2, _MARGIN / 2 + _TARGET + _UNDER_TARGET + height / 2
    pill = line((whole / 2 - reach, top), (whole / 2 + reach, top), _TARGET, GOLD)
    card = _card(width, height)
    graphics = [
        pill._replace(on_paper=outlined(pill.strokes)),
        lettering(target, whole / 2, top, _TARGET_TEXT, GROUND),
    ]
    size = min(height / 2, 112 / max(width_of(str(number), 1) for number in puzzle.numbers))
    for at, number in enumerate(map(str, puzzle.numbers)):
        x = (whole - cards + width) / 2 + at * pitch
        graphics += [
            Graphic(card, x, y, on_paper=outlined(card)),
            lettering(number, x, y, size, GROUND),
        ]
        if puzzle.keep_order and at:
            graphics.append(Graphic((_CHEVRON,), x - pitch / 2, y, on_paper=(_BOX,)))
    return Scene(whole, y + height / 2 + _MARGIN, graphics)


def emblem(target: int, keep_order: bool, countdown: bool) -> tuple[Graphic, ...]:
    if countdown:
        hands = Stroke(((0, -32), (0, 0), (22, 14)), 8, GOLD)
        return disc(0, 0, 104, GOLD), disc(0, 0, 88, GROUND), Graphic((hands,))
    if keep_order:
        chevrons = (Graphic((_CHEVRON,), x) for x in (-72, -50))
        return *chevrons, lettering(str(target), 16, 0, 56, GOLD)
    return (lettering(str(target), 0, 0, 56, GOLD),)


def _card(width: float, height: float) -> tuple[Stroke, ...]:
    x, y = (width - _CORNER) / 2, (height - _CORNER) / 2
    edge = ((-x, -y), (x, -y), (x, y), (-x, y), (-x, -y))
    return Stroke(edge, _CORNER, CHALK), Stroke(((0, -y), (0, y)), 2 * x, CHALK, rounded=False)


def tree_scene(solution: Expression) -> Scene:
    edges: list[Graphic] = []
    nodes: list[Graphic] = []

    def place(node: Expression, left: float, y: float) -> float:
        """Draw a node in the strip that starts at `left`, and return where its centre is."""
        middle = left + _breadth(node) / 2
        edge = middle - sum(map(_breadth, node.operands)) / 2
        xs = []
        for operand in node.operands:
            xs.append(place(operand, edge, y + _LEVEL))
            edge += _breadth(operand)
        reach = _own_breadth(node) / 2
        x = sum(xs) / len(xs) if xs else middle
        x = min(max(x, left + reach), left + _breadth(node) - reach)
        edges.extend(line((x, y + _SIGN_DROP), (to, y + _LEVEL), 5, FAINT) for to in xs)
        fill, ink = (
            (GOLD, GROUND) if node is solution else (PANEL, CHALK) if xs else (CHALK, GROUND)
        )
        half = max(width_of(str(node.value), _TEXT) - _TEXT, 0) / 2
        nodes.append(line((x - half, y), (x + half, y), _NODE, fill))
        nodes.append(lettering(str(node.value), x, y, _TEXT, ink))
        if node.symbol:
            sign = _SIGNS.get(node.symbol, node.symbol)
            nodes.append(disc(x, y + _SIGN_DROP, _SIGN, GROUND))
            nodes.append(lettering(sign, x, y + _SIGN_DROP, 40, GOLD))
        return x

    place(solution, _MARGIN, _MARGIN + _NODE / 2)
    height = 2 * _MARGIN + _NODE + _depth(solution) * _LEVEL
    return Scene(round(_breadth(solution)) + 2 * _MARGIN, height, edges + nodes)


def _own_breadth(node: Expression) -> float:
    return max(width_of(str(node.value), _TEXT), _TEXT) + _NODE + 36


def _breadth(node: Expression) -> float:
    return max(_own_breadth(node), sum(map(_breadth, node.operands)))


def _depth(node: Expression) -> int:
    return max((1 + _depth(operand) for operand in node.operands), default=0)
