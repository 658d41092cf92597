"""A printout as a PDF, in lines and in the fonts that every reader has. Lengths are in points."""

import io

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

from bot.drawing.printout import ANSWERS_A_PAGE, QUESTIONS_A_PAGE, Cell, Page, Printout
from bot.drawing.scene import Scene

_WIDTH, _HEIGHT = A4[0], LETTER[1]  # the smaller of each, so that it fits both unscaled
_MARGIN, _HEAD, _FOOT, _PADDING, _BLANK, _ROWS = 36, 34, 14, 7, 20, 4
_PLAIN, _BOLD, _TEXT, _LEADING = "Helvetica", "Helvetica-Bold", 9.5, 11.5
_MOST_ZOOM = 0.42  # at which a stick is about 15 mm long


def pdf(printout: Printout) -> bytes:
    file = io.BytesIO()
    canvas = Canvas(file, (_WIDTH, _HEIGHT), invariant=True, pageCompression=1, lang="en")
    canvas.setTitle(printout.title)
    canvas.setAuthor("Tenstick")
    for number, page in enumerate(pages := printout.pages, 1):
        _head(canvas, printout, page)
        _cells(canvas, page)
        canvas.setFont(_PLAIN, 8)
        canvas.drawString(_MARGIN, _MARGIN, printout.recipe)
        canvas.drawRightString(_WIDTH - _MARGIN, _MARGIN, f"{number} / {len(pages)}")
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def _head(canvas: Canvas, printout: Printout, page: Page) -> None:
    y, right = _HEIGHT - _MARGIN - 14, _WIDTH - _MARGIN
    canvas.setLineWidth(0.5)
    canvas.setFont(_BOLD, 17)
    canvas.drawString(_MARGIN, y, page.title)
    canvas.setFont(_PLAIN, _TEXT)
    if page.is_key:
        canvas.drawString(_MARGIN, y - 14, printout.marking)
        return
    for blank, (start, end) in zip(printout.blanks, [(275, 115), (75, 0)], strict=True):
        canvas.drawRightString(right - start - 5, y, blank)
        canvas.line(right - start, y - 2, right - end, y - 2)


def _cells(canvas: Canvas, page: Page) -> None:
    columns = (ANSWERS_A_PAGE if page.is_key else QUESTIONS_A_PAGE) // _ROWS
    top = _HEIGHT - _MARGIN - _HEAD
    width, height = (_WIDTH - 2 * _MARGIN) / columns, (top - _MARGIN - _FOOT) / _ROWS
    for at, cell in enumerate(page.cells):
        canvas.saveState()
        canvas.translate(_MARGIN + at % columns * width, top - (at // columns + 1) * height)
        canvas.rect(0, 0, width, height)
        canvas.translate(_PADDING, _PADDING)
        _cell(canvas, cell, width - 2 * _PADDING, height - 2 * _PADDING)
        canvas.restoreState()


def _cell(canvas: Canvas, cell: Cell, width: float, height: float) -> None:
    y, floor = height - _TEXT, _BLANK * cell.has_blank
    canvas.setFont(_BOLD, 11)
    canvas.drawString(0, y, f"{cell.number}.")
    canvas.setFont(_PLAIN, _TEXT)
    canvas.drawString(22, y, cell.label)
    for text in cell.texts:
        # Helvetica has no minus sign, but its dash is as wide.
        for line in simpleSplit(text.replace("−", "–"), _PLAIN, _TEXT, width):
            canvas.drawString(0, y := y - _LEADING, line)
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
        canvas.rotate(graphic.angle)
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
