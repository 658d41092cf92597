"""`deal`, `questions` and `crib`."""

import csv
import json
import sys
from argparse import Namespace
from dataclasses import replace

from bot.cli.files import check_format, save_picture
from bot.cli.solving import read_board
from bot.pictures.crib import crib_scene
from bot.replies.dealing import dealt
from bot.replies.views import VIEWS
from bot.text.words import Words
from solver import Level, sticks
from solver.ten.reading import read_target


def deal(options: Namespace, say: Words) -> int:
    level, view = Level(options.difficulty or Level.MEDIUM), VIEWS[options.kind]
    target = None if options.target is None else read_target(options.target)
    for code in dealt(options.kind, level, options.seed, options.seven, target, options.count):
        line = f"{view.shown(code)}    {view.rule(say, code)}"
        print(json.dumps(view.dealt_json(code)) if options.json else line, flush=True)
    return 0


def questions(options: Namespace, say: Words) -> int:
    boards, rules = sticks.boards_of_shape(options.shape), read_board("0=0", options)
    table = csv.writer(sys.stdout, lineterminator="\n")
    if options.format == "csv":
        table.writerow(["puzzle", "action", "count", "answers"])
    for board in boards:
        answers = [
            found.equation for found in sticks.solve(replace(rules, equation=board)).solutions
        ]
        if not answers:
            continue
        if options.format == "csv":
            # A spreadsheet would run a cell that starts with a minus as a formula.
            guard = "'" if answers[0].startswith("-") else ""
            table.writerow([board, rules.action, rules.count, guard + " ".join(answers)])
        else:
            row = {
                "puzzle": board,
                "action": rules.action,
                "count": rules.count,
                "answers": answers,
            }
            print(json.dumps(row))
    return 0


def crib(options: Namespace, say: Words) -> int:
    check_format(options.picture, ".png", ".svg")
    save_picture(options.picture, crib_scene(options.seven), say("alt.crib"))
    return 0
