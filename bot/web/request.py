"""One request: its fields, its language, and the ways to answer it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from urllib.parse import unquote, urlencode

from aiohttp import web
from jinja2 import ChoiceLoader, Environment, PackageLoader, PrefixLoader, StrictUndefined

from bot.clock import Timer
from bot.errors import Busy, Incident
from bot.i18n.words import LANGUAGES, Words, own_name
from bot.play.bridge import BotBridge
from bot.puzzles.counts import task_of
from bot.puzzles.fields import Fields
from bot.puzzles.protocol import Puzzle
from bot.puzzles.reader import read_as, read_in
from bot.puzzles.registry import PRESETS, PUZZLES
from bot.puzzles.unsure import refusal_json
from bot.web import previews
from bot.web.gate import CLIENT_JOBS, client_of
from bot.workers.pool import Workers
from solver.results import BadInput, Refusal

WORKERS = web.AppKey("workers", Workers)
BRIDGE = web.AppKey("bridge", BotBridge)
TIMER = web.AppKey[Timer]("timer")
PUBLIC_URL = web.AppKey("public_url", str)
ARRIVED_MS = web.RequestKey("arrived_ms", int)
UNREADABLE = ValueError, LookupError, web.RequestPayloadError, web.HTTPRequestEntityTooLarge

_own_templates = PrefixLoader(
    {name: PackageLoader(kind.__module__.rpartition(".")[0]) for name, kind in PUZZLES.items()}
)
_templates = Environment(
    loader=ChoiceLoader([PackageLoader("bot.web"), _own_templates]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals["usual_preview"] = previews.usual


def one_of(name: str, values: Iterable[str]) -> str:
    """A part of a route's path."""
    return f"{{{name}:{'|'.join(values)}}}"


def bare_link(preset: str, puzzle: Puzzle) -> str:
    """To a game of it, with no move, hint or answer."""
    return f"/play/{preset}?{urlencode({'puzzle': puzzle.code})}"


def redirect(address: str) -> web.Response:
    return web.Response(status=302, headers={"Location": address})


class Request:
    def __init__(self, raw: web.Request) -> None:
        self.raw = raw
        self.workers = raw.config_dict[WORKERS].share(client_of(raw), CLIENT_JOBS)
        self.fields = Fields({name: ",".join(raw.query.getall(name)) for name in raw.query})
        if signs := re.findall(r"(?:^|&)operations=([^&]*)", raw.rel_url.raw_query_string):
            self.fields["operations"] = unquote(",".join(signs))  # here a + is no space
        accepted = re.findall(r"\b[a-z]{2,3}(?:-\w+)?\b", raw.headers.get("Accept-Language", ""))
        self.say = Words(self.fields.get("lang"), raw.cookies.get("lang"), *accepted)

    async def puzzle(self, preset: str, field: str | None = None) -> Puzzle:
        """The one in this field, or else in the field that its puzzle usually has."""
        puzzle = PRESETS[preset].puzzle
        typed = self.typed(puzzle, field or puzzle.subject.name)
        return await read_in(self.workers, read_as, typed, self.fields, preset)

    def typed(self, puzzle: type[Puzzle], field: str) -> str:
        """Only an address that was written by hand can have lost a + to a space."""
        is_from_form = "action" in self.fields and "%3D" in self.raw.raw_path
        text = self.fields.text(field)
        return text if is_from_form or self.raw.method == "POST" else puzzle.from_address(text)

    def task(self) -> tuple[str, int | None]:
        """For a form to show, however the address gave it. Nothing, where it gave nothing."""
        with suppress(Refusal):
            count, action = task_of(self.fields)
            return action or "", count
        return "", None

    @property
    def is_for_a_round(self) -> bool:
        return self.raw.path.startswith("/board")

    @property
    def site(self) -> str:
        """Its public address, which behind a proxy is not the one that it listens on."""
        is_secure = self.raw.headers.get("X-Forwarded-Proto", self.raw.scheme).startswith("https")
        return self.raw.config_dict.get(PUBLIC_URL) or f"http{'s' * is_secure}://{self.raw.host}"

    def now_ms(self) -> int:
        return self.raw.config_dict[TIMER]()

    async def arrived_ms(self) -> int:
        """The whole of it, or a player could stop their clock first and send the answer later."""
        await self.posted("")
        return self.raw.get(ARRIVED_MS) or self.now_ms()

    async def posted(self, field: str) -> str:
        return next(iter(await self.posted_all(field)), "")

    async def posted_all(self, field: str) -> list[str]:
        try:
            return list(map(str, (await self.raw.post()).getall(field, [])))
        except UNREADABLE:
            raise BadInput("bad-code") from None

    def link(self, **changes: object) -> str:
        """This page, with some fields changed, or with None left out."""
        fields = {
            name: value
            for name, value in (self.fields | changes).items()
            if value not in {None, ""}
        }
        return f"?{urlencode(fields)}"

    def page(
        self, template: str, error: Refusal | None = None, /, **values: object
    ) -> web.Response:
        html = _templates.get_template(template).render(
            request=self,
            say=self.say,
            fields=self.fields,
            puzzles=PUZZLES,
            languages={code: own_name(code) for code in LANGUAGES},
            error=error,
            **values,
        )
        response = web.Response(text=html, content_type="text/html", status=_status(error, 200))
        response.headers["Vary"] = "Accept-Language, Cookie"
        return response

    def refuse(self, error: Refusal, status: int | None = None) -> web.Response:
        if self.is_for_a_round and error.reason in {"no-such-page", "bad-code", "bad-number"}:
            error = BadInput("link-damaged")
        if self.raw.path.startswith("/api/"):
            response = web.json_response(refusal_json(self.say, error))
        else:
            response = self.page("error.html", error)
        response.set_status(status or _status(error, 400))
        if isinstance(error, Busy):
            response.headers["Retry-After"] = "5"
        return response


def _status(error: Refusal | None, otherwise: int) -> int:
    return 503 if isinstance(error, Busy) else 500 if isinstance(error, Incident) else otherwise
