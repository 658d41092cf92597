"""Buttons, menus and forms. Each carries all of its state in its id, so a restart loses nothing.

An id is `t1:control:argument:…`. Posted messages keep their ids for ever: add controls, and add
arguments with defaults, but never rename or reorder them. A round, run or duel is given as its
`ref`, which only `Access` looks up. A form's id ends with one more argument, which keeps it new.
An argument called touch is `BY_TOUCH` for a player who is on the keypad, and otherwise empty.
"""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from discord import ButtonStyle, SelectOption, ui

_PREFIX = "t1"
BY_TOUCH = "t"
MENU_OPTIONS, MENUS = 25, 5  # the most that a menu, and a message, can hold

Item = ui.Item[Any]


class Control(StrEnum):
    SOLUTIONS_PAGE = "hand"  # owner, puzzle, ideas or all, page
    TARGETS_PAGE = "targets"  # owner, puzzle with the first target, the last target, page
    EXPLAIN = "explain"  # puzzle; a menu also sends the expression
    ANSWERS_PAGE = "board"  # owner, puzzle, answer; a menu sends the answer instead
    IDEAS_PAGE = "figure"  # owner, puzzle, idea, then "sheet" or "menu"; a menu sends the idea
    SOLVE_AS = "solveas"  # a reading in its message, its puzzle's name, hints, private
    CHALLENGE_AS = "poseas"  # the same two, then the opponent and the minutes, each 0 for none
    QUEUE_AS = "queueas"  # the same two, then the schedule's number and the author
    ANSWER = "answer"  # round, kind, puzzle, then "form" to skip a figure's numbers
    SUBMIT = "submit"  # round
    PICK_ROUND = (
        "pick"  # the menu sends a round, a leg or a day; older ones also hold what was typed
    )
    PICK_OLDER_ROUND = "pickolder"  # a label that keeps ids apart; the menu sends the round
    TOUCH = "touch"  # round
    TAP = "tap"  # owner, round, taps so far, then a label that keeps ids apart
    HINT = "hint"  # round, hints seen (0: the next), then the taps that they start from, if any
    KEYPAD_HINT = "padhint"  # the same, on a keypad
    GIVE_UP = "giveup"  # round, touch, then "all" for every answer
    NEXT = "next"  # round, touch
    PRACTISE = "practise"  # kind, the round that was revealed if any, touch
    LIKE = "like"  # kind, theme, level, the puzzle that it follows, touch, "next" to replace
    RETRY = "retry"  # kind, puzzle, touch
    SHARE = "share"  # round
    LEADERBOARD = "standings"  # owner, period, page, a label that keeps ids apart, periods back
    FORGET = "forget"  # owner, yes or no
    BEGIN = "begin"  # round, then a label if it is on the round's own post
    BOARD = "open"  # round
    REPLAY = "replay"  # round; a menu sends it instead
    ARCHIVE = "archive"  # when the last round that was listed closed, then its id
    CHALLENGE = "pose"  # kind, puzzle
    DECLINE = "duels"  # decline or allow
    RACE = "race"  # join, start or stop; a round of the race
    STOP_REMINDERS = "unremind"  # server, then the round that it is sent for, if any
    SET_UP = "setup"  # the round that came with the hello
    SET_UP_SUBMIT = "setupform"
    PREVIEW = "preview"  # the schedule's number
    UNQUEUE = "unqueue"  # the same, then the page; the menu sends a puzzle's id, then its code
    QUEUE_PAGE = "queue"  # the schedule's number, page
    CLEAR_QUEUE = "clear"  # the same; once agreed, the id of the last puzzle that goes
    PASTE = "paste"  # the schedule's number
    PASTE_SUBMIT = "pasteform"  # the same
    MISSING = "missing"  # page, then "turn" if it replaces its message
    MEMBER = "member"  # the menu sends the member
    LESSON = "lesson"  # the menu sends the preset, "scoring" or "commands"
    TODAY = "today"  # a day whose answers are wanted; or "" to play, a message's day, its round
    DAY = "day"  # the day to open, or 0 for the player's own; a menu sends it instead
    PAST_DAYS = "days"  # the day that they are before, or 0 for the player's own
    OWN_DAY = "ownday"  # show, hide-clock, show-clock or leave
    ZONE = "zone"  # the menu sends the zone, or "other" to type one
    ZONE_SUBMIT = "zoneform"
    REMIND = "remind"
    SPRINT = "sprint"  # kind, touch
    DUEL = "bout"  # start, result or rematch; the duel
    LEG = "leg"  # what to do, the run, the leg; for a key, the taps and a label
    LEG_ANSWER = "leganswer"  # run, leg, kind, puzzle, then the same
    LEG_SUBMIT = "legsubmit"  # run, leg
    RUN = "run"  # share, open or review; the run. A menu sends the leg to review.
    BESTS = "bests"  # owner, kind, page; a menu sends the kind instead

    def id(self, *arguments: object) -> str:
        return ":".join([_PREFIX, self, *map(str, arguments)])


def parse_id(custom_id: str) -> tuple[Control, list[str]] | None:
    prefix, _, rest = custom_id.partition(":")
    name, *arguments = rest.split(":")
    return (Control(name), arguments) if prefix == _PREFIX and name in set(Control) else None


def button(
    label: str, custom_id: str, *, main: bool = False, danger: bool = False, disabled: bool = False
) -> Item:
    style = ButtonStyle.danger if danger else ButtonStyle.primary if main else ButtonStyle.secondary
    return ui.Button(style=style, label=label, custom_id=custom_id, disabled=disabled)


def link(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def menu(prompt: str, custom_id: str, options: Iterable[tuple[str, object]]) -> Item:
    choices = [SelectOption(label=label[:100], value=str(value)) for label, value in options]
    return ui.Select(placeholder=prompt, custom_id=custom_id, options=choices[:MENU_OPTIONS])


def pager(page: int, pages: int, previous_id: str, next_id: str) -> list[Item]:
    if pages < 2:
        return []
    return [
        button("◀", previous_id, disabled=page <= 0),
        button(f"{page + 1}/{pages} ▶", next_id, disabled=page >= pages - 1),
    ]
