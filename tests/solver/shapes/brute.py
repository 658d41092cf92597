"""A slow solver that shares nothing with the real one: it moves sticks, then counts shapes."""

from itertools import combinations, product


def walk(x, y, size, steps):
    """The sticks met on the way round a shape."""
    sticks = set()
    for dx, dy in steps:
        for _ in range(size):
            sticks.add(tuple(sorted([(x, y), (x + dx, y + dy)])))
            x, y = x + dx, y + dy
    return frozenset(sticks)


def room(name, sticks):
    """Every shape with its size, and every place, up to a stick outside the figure's box."""
    span = 1 if name == "squares" else 2
    width, height = (max(end[axis] for stick in sticks for end in stick) for axis in (0, 1))
    points = {
        (x, y)
        for x, y in product(range(-span, width + span + 1), range(-1, height + 2))
        if (x + y - sum(min(sticks)[0])) % span == 0
    }
    ways = [[(1, 0), (0, 1), (-1, 0), (0, -1)]]
    if name == "triangles":
        ways = [[(2, 0), (-1, 1), (-1, -1)], [(2, 0), (-1, -1), (-1, 1)]]
    walks = {walk(*at, size, way): size for at, size, way in product(points, range(1, 9), ways)}
    places = {stick for shape in walks for stick in shape if points.issuperset(stick)}
    return {shape: size for shape, size in walks.items() if shape <= places}, places


def moves(name, sticks, taken, laid):
    """The shapes, each way to take and lay the sticks, and how many places are free."""
    shapes, places = room(name, sticks)
    free = sorted(places - sticks)
    ways = ((a, b) for a in combinations(sorted(sticks), taken) for b in combinations(free, laid))
    return shapes, ways, len(free)


def sizes_made(figure, shapes):
    """Of its shapes; or None if it has some, and a loose stick."""
    made = [shape for shape in shapes if shape <= figure]
    return [shapes[s] for s in made] if not made or figure == frozenset().union(*made) else None


def outcomes(name, sticks, taken, laid):
    shapes, ways, _ = moves(name, sticks, taken, laid)
    shapes = {shape: size for shape, size in shapes.items() if len(shape - sticks) <= laid}
    found = {(a, b): sizes_made(sticks.difference(a).union(b), shapes) for a, b in ways}
    return {tuple(map(frozenset, way)): sizes for way, sizes in found.items() if sizes is not None}
