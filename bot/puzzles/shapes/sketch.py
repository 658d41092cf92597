"""For the page: an empty lattice to tap sticks onto, and a gallery of figures to start from."""

from contextlib import suppress
from urllib.parse import urlencode

from bot.drawing.matches import as_button, small_stick, vacancy
from bot.drawing.scene import Graphic
from bot.drawing.svg import svg
from bot.i18n.words import Words
from bot.puzzles.protocol import Values
from bot.puzzles.shapes import pictures, text
from bot.puzzles.shapes.grid import Grid
from solver import BadInput
from solver.shapes import boards
from solver.shapes.finding import board_in
from solver.shapes.gallery import GALLERY
from solver.shapes.lattice import Edge, Edges, Lattice, at_origin, bounds, shifted
from solver.shapes.puzzle import MAX_ACROSS, Puzzle


def values(language: str, kind: type[Puzzle], typed: str) -> Values:
    say, lattice = Words(language), kind.lattice
    # Half a stick wider for triangles, so that the widest fits whichever way it leans.
    places = lattice.edges((0, 0), ((MAX_ACROSS + 1) * lattice.span - 1, MAX_ACROSS), 0)
    grid, sticks = Grid(lattice, places), _placed(lattice, typed, frozenset(places))

    def box(edge: Edge) -> Graphic:
        pose, code = grid.pose(edge), boards.written_line(edge)
        both = vacancy(pose)._replace(strokes=vacancy(pose).strokes + small_stick(pose).strokes)
        drawn = as_button(both, "place", code, code, False)
        state = {"role": "checkbox", "aria-checked": str(edge in sticks).lower()}
        return drawn._replace(data=tuple((dict(drawn.data) | state).items()))

    return {
        "lattice": svg(grid.scene(map(box, places)), say("web.lattice"), role="group"),
        "sticks": " ".join(boards.written_line(edge) for edge in places if edge in sticks),
        "gallery": [
            {
                "name": text.name(say, named.name),
                "link": link(named.name, named.action, named.sticks, named.make),
                "picture": svg(
                    pictures.small_scene(kind(boards.read(lattice, named.name), 1)), "", role="none"
                ),
            }
            for named in GALLERY[lattice]
        ],
    }


def link(board: str, action: str, count: int | None, make: int, *, equal: bool = False) -> str:
    """To the lattice with this figure on it, not yet solved."""
    task = {"action": action, "count": count or "", "make": make} | ({"equal": 1} if equal else {})
    return f"?{urlencode({'draw': 1, 'sketch': board} | task)}"


def as_typed(kind: type[Puzzle], listed: str) -> str:
    """The tapped sticks, in the shortest text that holds them."""
    with suppress(BadInput):
        return text.shortest(kind(board_in(kind.lattice, listed), 1))
    return listed


def _placed(lattice: Lattice, typed: str, places: Edges) -> Edges:
    """Sticks that were tapped stay where they are. Any other figure goes in the middle."""
    with suppress(BadInput):
        sticks = board_in(lattice, typed)
        if boards.LIST.fullmatch(typed) and sticks <= places:
            return sticks
        (width, height), (across, down) = bounds(sticks := at_origin(sticks))[1], bounds(places)[1]
        x, y = (across - width) // 2, (down - height) // 2
        x += lattice.phase(shifted([min(sticks)], x, y)[0][0])
        return places.intersection(shifted(sticks, x, y))
    return frozenset()
