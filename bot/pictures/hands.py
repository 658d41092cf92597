"""The ten puzzle: a hand as cards, and a solution as a tree with the value at each node."""

from collections.abc import Sequence

from bot.pictures.lettering import lettering, width_of
from bot.pictures.scene import CHALK, FAINT, GOLD, GROUND, PANEL, Figure, Scene, Stroke, disc, line
from solver.ten import Expression

_SIGNS = {"/": "÷", "neg": "-", "sqrt": "√"}
_TEXT, _NODE, _LEVEL, _MARGIN = 36, 76, 160, 60
_CARD_WIDTH, _CARD_HEIGHT, _CARD_GAP, _CARD_CORNER = 180, 250, 28, 40


def hand_scene(numbers: Sequence[int]) -> Scene:
    x, y = (_CARD_WIDTH - _CARD_CORNER) / 2, (_CARD_HEIGHT - _CARD_CORNER) / 2
    edge = ((-x, -y), (x, -y), (x, y), (-x, y), (-x, -y))
    card = Stroke(edge, _CARD_CORNER, CHALK), Stroke(((0, -y), (0, y)), 2 * x, CHALK, rounded=False)
    figures = []
    for at, number in enumerate(numbers):
        centre = (
            _MARGIN + at * (_CARD_WIDTH + _CARD_GAP) + _CARD_WIDTH / 2,
            _MARGIN + _CARD_HEIGHT / 2,
        )
        height = min(120, 112 / width_of(str(number), 1))
        figures += [Figure(card, *centre), lettering(str(number), *centre, height, GROUND)]
    width = 2 * _MARGIN + len(numbers) * (_CARD_WIDTH + _CARD_GAP) - _CARD_GAP
    return Scene(width, 2 * _MARGIN + _CARD_HEIGHT, figures)


def tree_scene(solution: Expression) -> Scene:
    edges: list[Figure] = []
    nodes: list[Figure] = []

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
        edges.extend(line((x, y + _NODE * 0.85), (to, y + _LEVEL), 5, FAINT) for to in xs)
        fill, ink = (
            (GOLD, GROUND) if node is solution else (PANEL, CHALK) if xs else (CHALK, GROUND)
        )
        half = max(width_of(str(node.value), _TEXT) - _TEXT, 0) / 2
        nodes.append(line((x - half, y), (x + half, y), _NODE, fill))
        nodes.append(lettering(str(node.value), x, y, _TEXT, ink))
        if node.symbol:
            sign = _SIGNS.get(node.symbol, node.symbol)
            nodes.append(disc(x, y + _NODE * 0.85, 66, GROUND))
            nodes.append(lettering(sign, x, y + _NODE * 0.85, 40, GOLD))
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
