"""Buttons that lead to one subject from the messages of others."""

from bot.chat.ui.controls import Control, Item, button
from bot.i18n.words import Words
from bot.puzzles.registry import MIXED


def today_button(say: Words, label: str = "button.today") -> Item:
    return button(say(label), Control.TODAY.id(), main=True)


def sprint_button(say: Words, kind: str = MIXED, label: str = "button.sprint") -> Item:
    return button(say(label), Control.SPRINT.id(kind))


def decline_button(say: Words, *, decline: bool) -> Item:
    choice = "decline" if decline else "allow"
    return button(say(f"button.{choice}-duels"), Control.DECLINE.id(choice))


def yesterday_button(say: Words, number: int) -> list[Item]:
    return [button(say("button.yesterday"), Control.TODAY.id(number - 1))] if number > 1 else []


def missing_button(say: Words) -> Item:
    return button(say("button.missing"), Control.MISSING.id(0))


def own_day_button(say: Words) -> Item:
    return button(say("button.own-day"), Control.OWN_DAY.id("show"))
