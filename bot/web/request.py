"""One request: its fields, its language, and the ways to answer it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import urlencode

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.errors import Busy, Incident
from bot.text.words import LANGUAGES, Words, own_name
from bot.workers.pool import Workers
from solver import BadInput, sticks, ten
from solver.normalise import excerpt, plain
from solver.results import Refusal
from solver.sticks.reading import is_missing_a_sign
from solver.ten.reading import read_target

WORKERS = web.AppKey("workers", Workers)

_templates = Environment(
    loader=PackageLoader("bot.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Request:
    def __init__(self, raw: web.Request) -> None:
        self.raw = raw
        self.workers = raw.config_dict[WORKERS]
        self.fields = {name: ",".join(raw.query.getall(name)) for name in raw.query}
        accepted = re.findall(r"\b[a-z]{2,3}(?:-\w+)?\b", raw.headers.get("Accept-Language", ""))
        self.say = Words(self.fields.get("lang"), raw.cookies.get("lang"), *accepted)

    def text(self, name: str) -> str:
        return self.fields.get(name, "")

    def flag(self, name: str) -> bool:
        return self.choice(name, ["", "0", "false", "off", "1", "true", "on"], "") in {
            "1",
            "true",
            "on",
        }

    def choice(self, name: str, known: Iterable[str], default: str) -> str:
        given, known = plain(self.text(name)) or default, list(known)
        if given not in known:
            raise BadInput(
                "bad-choice", name=name, text=excerpt(given), known=", ".join(filter(None, known))
            )
        return given

    def number(self, name: str) -> int | None:
        given = plain(self.text(name))
        if given and not given.isdecimal():
            raise BadInput("bad-number", name=name, text=excerpt(given))
        return int(given) if given else None

    def hand(self, name: str) -> ten.Puzzle:
        return ten.read(
            self.text(name),
            target=self.target,
            keep_order=self.flag("keep_order"),
            allow=self.text("allow"),
            countdown=self.flag("countdown"),
        )

    def equation(self, name: str) -> str:
        """In an address typed by hand, each + arrives as a space."""
        text = self.text(name)
        return re.sub(r"(?<=\d) (?=\d)", "+", text) if is_missing_a_sign(text) else text

    @property
    def target(self) -> int | None:
        return read_target(self.text("target")) if self.text("target").strip() else None

    def board(self, name: str) -> sticks.Puzzle:
        """The API says `moves=2`, as the command line does; the form says `action=move&count=2`."""
        puzzle = sticks.read(
            self.equation(name),
            moves=self.number("moves"),
            add=self.number("add"),
            remove=self.number("remove"),
            rules=sticks.Rules(self.choice("rules", sticks.Rules, "classic")),
            seven=self.seven,
        )
        action, count = self.choice("action", sticks.Action, puzzle.action), self.number("count")
        return replace(
            puzzle, action=sticks.Action(action), count=puzzle.count if count is None else count
        )

    @property
    def seven(self) -> int:
        return int(self.choice("seven", "43", "4"))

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
            languages={code: own_name(code) for code in LANGUAGES},
            error=error,
            **values,
        )
        response = web.Response(text=html, content_type="text/html", status=_status(error, 200))
        response.headers["Vary"] = "Accept-Language, Cookie"
        if "lang" in self.fields:
            response.set_cookie(
                "lang", self.say.language, max_age=365 * 86_400, samesite="Lax", httponly=True
            )
        return response

    def refuse(self, error: Refusal, status: int | None = None) -> web.Response:
        if self.raw.path.startswith("/api/"):
            response = web.json_response({"error": self.say.refusal(error), "reason": error.reason})
        else:
            response = self.page("error.html", error)
        response.set_status(status or _status(error, 400))
        if isinstance(error, Busy):
            response.headers["Retry-After"] = "5"
        return response


def _status(error: Refusal | None, otherwise: int) -> int:
    return 503 if isinstance(error, Busy) else 500 if isinstance(error, Incident) else otherwise
