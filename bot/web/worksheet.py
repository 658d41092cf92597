"""A worksheet, as a page to print in the reader's language, or as a PDF."""

from aiohttp import web

from bot.drawing.scene import PAPER
from bot.drawing.svg import svg
from bot.play.secrets import spoils_any
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Values
from bot.puzzles.registry import HAND_OPTIONS, KINDS, MIXED, hand_options_of
from bot.puzzles.worksheets import (
    DIFFICULTIES,
    MAX_COUNT,
    USUAL_COUNT,
    Questions,
    Worksheet,
    new_seed,
)
from bot.web.forms import cause
from bot.web.request import Request, redirect
from bot.web.seated import secrets_of
from bot.workers.pool import Lane
from solver import BadInput, Level

routes = web.RouteTableDef()

_USUAL = {"kind": MIXED, "difficulty": Level.MEDIUM, "count": str(USUAL_COUNT)}
_FORM = {
    "kinds": KINDS,
    "difficulties": DIFFICULTIES,
    "most": MAX_COUNT,
    "takes": {kind: hand_options_of(kind) for kind in KINDS},
}


@routes.get("/worksheet")
@routes.get("/worksheet.pdf")
async def worksheet(raw: web.Request) -> web.Response:
    """With no seed typed, it keeps that of the sheet that was `shown`, unless it is to be `new`."""
    request = Request(raw)
    fields, run = request.fields, request.workers.run
    seed, kept, is_new = fields.word("seed"), fields.pop("shown", ""), fields.pop("new", "")
    if not seed:  # so that the address always gives the same sheet
        return redirect(raw.path + request.link(seed=kept if kept and not is_new else new_seed()))
    menus = Fields({name: fields.word(name) or usual for name, usual in _USUAL.items()})
    form = _FORM | {"menus": menus, "seed": seed if seed.isdecimal() else kept}
    try:
        sheet = Worksheet(
            menus.choice("kind", KINDS, ""),
            menus.choice("difficulty", DIFFICULTIES, ""),
            menus.number("count") or 0,
            _seed_in(fields),
            int(fields.choice("seven", ["3", "4"], "4")),
            tuple((o.name, fields[o.name]) for o in HAND_OPTIONS if fields.word(o.name)),
        )
        dealt = await run(Lane.HEAVY, sheet.deal)
        if spoils_any(await secrets_of(request), (puzzle for _, puzzle in dealt)):
            raise BadInput("sheet-spoils")
    except BadInput as error:
        return request.page("worksheet.html", error, cause=cause(request.say, error), **form)
    if raw.path.endswith(".pdf"):
        named = {"Content-Disposition": f'attachment; filename="tenstick-{sheet.seed}.pdf"'}
        data = await run(Lane.HEAVY, sheet.pdf, dealt, request.say.language)
        return web.Response(body=data, content_type="application/pdf", headers=named)
    drawn = await run(Lane.HEAVY, _drawn, sheet, dealt, request.say.language)
    return request.page("worksheet.html", **form, **drawn)


def _seed_in(fields: Fields) -> int:
    try:
        return fields.number("seed") or 0
    except BadInput:
        raise BadInput("bad-seed") from None


def _drawn(sheet: Worksheet, dealt: Questions, language: str) -> Values:
    printout = sheet.printout(dealt, language)
    pictures = {
        (page.is_key, cell.number): svg(cell.scene, cell.alt, ground=PAPER)
        for page in printout.pages
        for cell in page.cells
        if cell.scene
    }
    return {"printout": printout, "pictures": pictures}
