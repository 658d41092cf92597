"""The games. The address holds the whole state, which each request plays through afresh."""

from urllib.parse import urlencode

from aiohttp import web

from bot.play import likeness
from bot.play.endings import THEMES
from bot.play.ledgers import MemoryLedger
from bot.play.likeness import Likeness
from bot.play.secrets import guard
from bot.play.service import PlayService
from bot.play.view import puzzle_in
from bot.puzzles.fields import Fields
from bot.puzzles.registry import (
    KINDS,
    MIXED,
    PRESETS,
    ROTATIONS,
    SHOWCASE,
    preset_for,
    turn_of,
)
from bot.store.models import USUAL_SEVEN, Round
from bot.web import answers, previews
from bot.web.game import Shown, game_page, hints_in_address
from bot.web.request import Request, bare_link, one_of, redirect
from bot.web.seated import secrets_of
from bot.web.visitors import VISITORS
from solver import Level

routes = web.RouteTableDef()


@routes.get("/play{slash:/?}")
async def any_game(raw: web.Request) -> web.Response:
    return redirect(f"/play/{SHOWCASE.name}{Request(raw).link()}")


@routes.get(f"/play/{one_of('kind', KINDS)}")
@routes.post(f"/play/{one_of('kind', KINDS)}")
async def game(raw: web.Request) -> web.Response:
    """With no puzzle in the address, deal one and go to its address."""
    request, kind = Request(raw), raw.match_info["kind"]
    fields, visitors = request.fields, raw.app[VISITORS]
    visitor = visitors.name(raw)  # those who bring no cookie share a history
    play = PlayService(request.workers, MemoryLedger(visitors.history(visitor)))
    if code := fields.text("puzzle"):
        round = await play.take_up(kind, code)
        guard(await secrets_of(request), puzzle_in(round))
        response = await _page(request, play, round, fields.choice("level", Level, round.level))
    elif fields.text("theme") and kind in PRESETS:
        theme = fields.choice("theme", THEMES, "")
        level = Level(fields.choice("level", Level, Level.EASY))
        wanted = Likeness(kind, theme, level, fields.text("after"))
        round, note = await play.practise_like(wanted, _seven(fields))
        query = request.link(puzzle=round.puzzle, level=level, note=note, theme=None, after=None)
        response = redirect(f"/play/{kind}{query}")
    else:
        level, seven = Level(fields.choice("level", Level, Level.EASY)), _seven(fields)
        round = await play.practise(kind, level, seven)
        query = request.link(puzzle=round.puzzle, level=level, **_rotation(kind, 0))
        response = redirect(f"/play/{round.kind}{query}")
    if not visitor:
        visitors.greet(response, visitors.new_name())
    return response


async def _page(request: Request, play: PlayService, round: Round, level: str) -> web.Response:
    fields = request.fields
    sent, here = await answers.in_body(request), answers.in_address(request, round)
    if not sent or sent[-1] != here:
        sent.append(here)
    outcome = await answers.judged(request, play, round, sent)
    hints = await hints_in_address(request, play, await play.view(round), outcome.taps)
    if outcome.is_right:
        fields.pop("reveal", None)
    ending = await play.give_up(round) if fields.flag("reveal") else None
    if outcome.result and outcome.is_right:
        ending = await play.ending(outcome.result.view, outcome.result.verdict.answer)
    note = fields.choice("note", ["", *likeness.NOTES], "")
    kind = fields.choice("of", KINDS, round.kind)
    turn = 1 + (fields.number("turn") or turn_of(kind, round.kind))
    query = urlencode({"level": level, **_rotation(kind, turn)})
    return await game_page(
        request,
        round,
        outcome,
        Shown(hints, outcome.is_right, ending),
        bare=bare_link(round.kind, puzzle_in(round)),
        preview=previews.of_puzzle(request.say, round.kind, puzzle_in(round)),
        kind=kind,
        onward=f"/play/{preset_for(kind, turn)}?{query}",
        kinds=[kind for kind in KINDS if kind != MIXED],
        level=level,
        note=note and request.say(f"ending.{note}"),
    )


def _seven(fields: Fields) -> int:
    return int(fields.choice("seven", "43", str(USUAL_SEVEN)))


def _rotation(kind: str, turn: int) -> dict[str, object]:
    """The fields by which a preset's page knows what comes next."""
    return ({"of": kind} | ({"turn": turn} if turn else {})) if kind in ROTATIONS else {}
