"""A worksheet, as a page to print in the reader's language, or as a PDF."""

from aiohttp import web

from bot.drawing.scene import PAPER
from bot.drawing.svg import svg
from bot.play.secrets import spoils_any
from bot.puzzles.protocol import Values
from bot.puzzles.registry import KINDS, MIXED
from bot.puzzles.worksheets import (
    DIFFICULTIES,
    MAX_COUNT,
    USUAL_COUNT,
    Questions,
    Worksheet,
    new_seed,
)
from bot.web.request import Request, redirect
from bot.web.seated import secrets_of
from bot.workers.pool import Lane
from solver import BadInput, Level

routes = web.RouteTableDef()

_FORM = {"kinds": KINDS, "difficulties": DIFFICULTIES, "most": MAX_COUNT, "usual": USUAL_COUNT}


@routes.get("/worksheet")
@routes.get("/worksheet.pdf")
async def worksheet(raw: web.Request) -> web.Response:
    request = Request(raw)
    fields, run = request.fields, request.workers.run
    if not fields.text("seed").strip():  # so that the address always gives the same sheet
        return redirect(raw.path + request.link(seed=new_seed()))
    try:
        count = fields.number("count")
        sheet = Worksheet(
            fields.choice("kind", KINDS, MIXED),
            fields.choice("difficulty", DIFFICULTIES, Level.MEDIUM),
            USUAL_COUNT if count is None else count,
            fields.number("seed") or 0,
            int(fields.choice("seven", ["3", "4"], "4")),
        )
        dealt = await run(Lane.HEAVY, sheet.deal)
        if spoils_any(await secrets_of(request), (puzzle for _, puzzle in dealt)):
            raise BadInput("sheet-spoils")
    except BadInput as error:
        return request.page("worksheet.html", error, sheet=None, **_FORM)
    if raw.path.endswith(".pdf"):
        named = {"Content-Disposition": f'attachment; filename="tenstick-{sheet.seed}.pdf"'}
        data = await run(Lane.HEAVY, sheet.pdf, dealt)
        return web.Response(body=data, content_type="application/pdf", headers=named)
    drawn = await run(Lane.HEAVY, _drawn, sheet, dealt, request.say.language)
    return request.page("worksheet.html", sheet=sheet, **_FORM, **drawn)


def _drawn(sheet: Worksheet, dealt: Questions, language: str) -> Values:
    printout = sheet.printout(dealt, language)
    pictures = {
        (page.is_key, cell.number): svg(cell.scene, cell.alt, ground=PAPER)
        for page in printout.pages
        for cell in page.cells
        if cell.scene
    }
    return {"printout": printout, "pictures": pictures}
