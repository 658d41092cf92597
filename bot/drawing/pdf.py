"""A printout as a PDF, in lines and in fonts that the viewer supplies. Lengths are in points."""

import io
from typing import NamedTuple

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.textsplit import wordSplit
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from bot.drawing.printout import ANSWERS_A_PAGE, QUESTIONS_A_PAGE, Cell, Page, Printout
from bot.drawing.scene import Scene

_WIDTH, _HEIGHT = A4[0], LETTER[1]  # the smaller of each, so that it fits both unscaled
_MARGIN, _HEAD, _FOOT, _PADDING, _BLANK, _ROWS = 36, 34, 14, 7, 20, 4
_PLAIN, _BOLD, _TEXT, _SMALL, _LEADING = "Helvetica", "Helvetica-Bold", 9.5, 8, 10.6
_CID_FONTS = {"ja": "HeiseiKakuGo-W5"}  # for the languages that Helvetica cannot write
_FIRST_CJK = "\u3000"
_ASKEW = 0.01  # degrees. Poppler snaps a level stroke to whole pixels, and loses its thin edge.
_MOST_ZOOM = 0.42  # at which a stick is about 15 mm long


class _Pen(NamedTuple):
    """It writes sums and numbers in Helvetica in every language, since that is narrower."""

    canvas: Canvas
    cid_font: str | None

    def write(self, x: float, y: float, text: str, size: float, *, bold: bool = False) -> None:
        text, font = self._with_font(text)
        self.canvas.setFont(_BOLD if bold and font == _PLAIN else font, size)
        self.canvas.drawString(x, y, text)

    def width_of(self, text: str, size: float) -> float:
        return self.canvas.stringWidth(*self._with_font(text), size)

    def lines(self, text: str, size: float, width: float) -> list[str]:
        text, font = self._with_font(text)
        if font == _PLAIN:
            return list(simpleSplit(text, font, size, width))
        lines = (line for _, line in wordSplit(text, width - size, font, size))  # a 。 may hang
        return "\n".join(lines).replace("（\n", "\n（").splitlines()

    def _with_font(self, text: str) -> tuple[str, str]:
        """Helvetica has no minus sign, and a CID font no middle dot. Each has a stand-in."""
        if self.cid_font and any(character >= _FIRST_CJK for character in text):
            return text.replace(" · ", "・"), self.cid_font
        return text.replace("−", "–"), _PLAIN


def pdf(printout: Printout) -> bytes:
    file, size = io.BytesIO(), (_WIDTH, _HEIGHT)
    canvas = Canvas(file, size, invariant=True, pageCompression=1, lang=printout.language)
    canvas.setTitle(printout.title)
    canvas.setAuthor("Tenstick")
    if cid_font := _CID_FONTS.get(printout.language):
        registerFont(UnicodeCIDFont(cid_font))
    pen = _Pen(canvas, cid_font)
    for number, page in enumerate(pages := printout.pages, 1):
        _head(pen, printout, page)
        _cells(pen, page)
        _foot(pen, printout.recipe, f"{number} / {len(pages)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _head(pen: _Pen, printout: Printout, page: Page) -> None:
    y, right = _HEIGHT - _MARGIN - 14, _WIDTH - _MARGIN
    pen.canvas.setLineWidth(0.5)
    pen.write(_MARGIN, y, page.title, 17, bold=True)
    if page.is_key:
        pen.write(_MARGIN, y - 14, printout.marking, _TEXT)
        return
    for blank, (start, end) in zip(printout.blanks, [(275, 115), (75, 0)], strict=True):
        pen.write(right - start - 5 - pen.width_of(blank, _TEXT), y, blank, _TEXT)
        pen.canvas.line(right - start, y - 2, right - end, y - 2)


def _foot(pen: _Pen, recipe: str, place: str) -> None:
    size = min(_SMALL, (_WIDTH - 3 * _MARGIN) / pen.width_of(recipe, 1))
    pen.write(_MARGIN, _MARGIN, recipe, size)
    pen.write(_WIDTH - _MARGIN - pen.width_of(place, _SMALL), _MARGIN, place, _SMALL)


def _cells(pen: _Pen, page: Page) -> None:
    canvas, columns = pen.canvas, (ANSWERS_A_PAGE if page.is_key else QUESTIONS_A_PAGE) // _ROWS
    top = _HEIGHT - _MARGIN - _HEAD
    width, height = (_WIDTH - 2 * _MARGIN) / columns, (top - _MARGIN - _FOOT) / _ROWS
    for at, cell in enumerate(page.cells):
        canvas.saveState()
        canvas.translate(_MARGIN + at % columns * width, top - (at // columns + 1) * height)
        canvas.rect(0, 0, width, height)
        canvas.translate(_PADDING, _PADDING)
        _cell(pen, cell, width - 2 * _PADDING, height - 2 * _PADDING)
        canvas.restoreState()


def _cell(pen: _Pen, cell: Cell, width: float, height: float) -> None:
    canvas, y, floor = pen.canvas, height - _TEXT, _BLANK * cell.has_blank
    pen.write(0, y, f"{cell.number}.", 11, bold=True)
    pen.write(22, y, cell.label, _TEXT)
    y -= 2
    for text in cell.texts:
        for line in pen.lines(text, _TEXT, width):
            pen.write(0, y := y - _LEADING, line, _TEXT)
    if cell.has_blank:
        canvas.line(0, 0, width, 0)
    if scene := cell.scene:
        room = y - floor - 4
        zoom = min(width / scene.width, room / scene.height, _MOST_ZOOM)
        canvas.translate((width - zoom * scene.width) / 2, floor + (room + zoom * scene.height) / 2)
        canvas.scale(zoom, -zoom)
        _scene(canvas, scene)


def _scene(canvas: Canvas, scene: Scene) -> None:
    canvas.setLineJoin(1)
    for graphic in scene.graphics:
        canvas.saveState()
        canvas.translate(graphic.x, graphic.y)
        canvas.rotate(graphic.angle + _ASKEW)
        canvas.scale(graphic.scale, graphic.scale)
        for stroke in graphic.strokes:
            (start, *rest), path = stroke.points, canvas.beginPath()
            path.moveTo(*start)
            for point in rest:
                path.lineTo(*point)
            canvas.setStrokeColor(stroke.colour)
            canvas.setLineWidth(stroke.width)
            canvas.setLineCap(1 if stroke.rounded else 0)
            canvas.drawPath(path)
        canvas.restoreState()
