"""The home page, and each puzzle's solving form with its result."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from html import escape

from aiohttp import web

from bot.play.secrets import guard, guard_reply
from bot.puzzles.protocol import Values
from bot.puzzles.reader import read_in
from bot.puzzles.registry import PUZZLES, SHOWCASE, preset_of
from bot.web import previews
from bot.web.forms import (
    cause,
    kind_meant,
    link_to_other_form,
    links_to_readings,
    options_of,
    read_form,
)
from bot.web.request import Request, bare_link, one_of, redirect
from bot.web.seated import secrets_of
from solver.results import BadInput, Refusal

routes = web.RouteTableDef()

_LATER = "<!-- later -->"


@routes.get("/")
async def home(raw: web.Request) -> web.Response:
    request = Request(raw)
    picture = await SHOWCASE.inline_svg(request.say, request.workers)
    return request.page("home.html", picture=picture, showcase=bare_link(SHOWCASE.name, SHOWCASE))


@routes.get(f"/{one_of('name', PUZZLES)}")
async def solve(raw: web.Request) -> web.StreamResponse:
    request, name = Request(raw), raw.match_info["name"]
    kind = PUZZLES[name]
    wants_game = request.fields.pop("play", "")
    form: Values = {"name": name, **await kind.form(request.say, request.fields, request.workers)}
    if kind.subject.name not in request.fields:
        return request.page("solve.html", reply=None, **form)
    typed = request.typed(kind, kind.subject.name)
    try:
        if request.fields.pop("switch", ""):
            link = await read_in(request.workers, link_to_other_form, typed, request.fields, kind)
            return redirect(raw.path + link)
        meant = await read_in(request.workers, kind_meant, typed, request.fields, kind)
        if meant is not kind:
            request.fields = request.fields.without(kind.subject.name, *options_of(kind))
            return redirect(f"/{meant.name}{request.link(**{meant.subject.name: typed})}")
        puzzle, request.fields = await read_in(
            request.workers, read_form, typed, request.fields, kind
        )
        is_one = type(puzzle) is kind  # and not a range of them
        guard(secrets := await secrets_of(request), puzzle)
        reply = await puzzle.verdict_in(request.workers)
        await guard_reply(request.workers, secrets, reply)
        puzzle = puzzle.from_code(reply.code)
        can_be_played = (
            reply.is_solved and reply.difficulty and await puzzle.is_playable_in(request.workers)
        )
        bare = bare_link(preset_of(puzzle), puzzle) if can_be_played else None
        if wants_game and bare:
            return redirect(bare)
        if wants_game and reply.is_solved:
            raise BadInput("too-large-to-play")
        values = await reply.page(request.say, request.fields, request.workers)
    except Refusal as error:
        form |= {
            "cause": cause(request.say, error),
            "readings": links_to_readings(request.say, error),
        }
        return request.page("solve.html", error, reply=None, **form)
    form["preview"] = previews.of_puzzle(request.say, preset_of(puzzle), puzzle) if is_one else None
    page = request.page("solve.html", reply=reply, bare=bare, **form, **values)
    if not values.get("later") or raw.method != "GET":
        return page

    async def later() -> list[str]:
        fuller, lines = await values["later"]()
        await guard_reply(request.workers, secrets, fuller)
        return list(lines)

    return await _in_two_parts(raw, page, later)


async def _in_two_parts(
    raw: web.Request, page: web.Response, later: Callable[[], Awaitable[list[str]]]
) -> web.StreamResponse:
    """A browser shows the verdict while the lines that belong at `_LATER` are worked out."""
    start, _, end = (page.text or "").partition(_LATER)
    response, lines = web.StreamResponse(headers=page.headers), []
    response.headers["X-Accel-Buffering"] = "no"  # or nginx would hold the first part back
    response.force_close()  # after a fault, an error page would follow this one
    with suppress(ConnectionError):
        await response.prepare(raw)
        await response.write(start.encode())
        try:
            with suppress(Refusal):
                lines = await later()
        finally:
            rest = "".join(f"<p>{escape(line)}</p>" for line in lines) + end
            await response.write_eof(rest.encode())
    return response
