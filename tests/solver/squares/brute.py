"""A slow solver that shares nothing with the real one: it moves sticks, then counts squares."""

from itertools import combinations


def sides(x, y, size):
    level = {((x + i, row), (x + i + 1, row)) for i in range(size) for row in (y, y + size)}
    upright = {((col, y + i), (col, y + i + 1)) for i in range(size) for col in (x, x + size)}
    return frozenset(level | upright)


def moves(sticks, taken, laid):
    """Every square in reach, and each way to take and lay the sticks."""
    width, height = (max(end[axis] for _, end in sticks) for axis in (0, 1))
    squares = [
        sides(x, y, size)
        for x in range(-1, width + 1)
        for y in range(-1, height + 1)
        for size in range(1, min(width + 1 - x, height + 1 - y) + 1)
    ]
    free = sorted(frozenset().union(*squares) - sticks)
    ways = ((a, b) for a in combinations(sorted(sticks), taken) for b in combinations(free, laid))
    return squares, ways, len(free)


def is_solved(figure, squares, make):
    made = [square for square in squares if square <= figure]
    return len(made) == make and figure == frozenset().union(*made)


def solutions(sticks, taken, laid, make):
    squares, ways, _ = moves(sticks, taken, laid)
    return {
        (frozenset(gone), frozenset(new))
        for gone, new in ways
        if is_solved(sticks.difference(gone).union(new), squares, make)
    }


def sizes(sticks, taken, laid):
    """Those of the squares that are then whole."""
    figure = sticks.difference(taken).union(laid)
    return {n for (x, y), _ in figure for n in range(1, 6) if sides(x, y, n) <= figure}
