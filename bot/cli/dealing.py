"""`deal`, `questions` and `crib`."""

import csv
import json
import sys
from argparse import Namespace
from dataclasses import replace
from random import Random

from bot.cli.files import check_format, save_picture
from bot.cli.solving import read_board
from bot.pictures.crib import crib_scene
from bot.replies.looks import LOOKS
from bot.text.words import Words
from solver import BadInput, Level, sticks, ten
from solver.kinds import KINDS
from solver.ten.reading import read_target


def deal(options: Namespace, say: Words) -> int:
    level, random = Level(options.difficulty or Level.MEDIUM), Random(options.seed)
    codes = KINDS[options.kind].deal(level, random, options.seven, ())
    if options.kind == "make10" and options.target:
        codes = (hand.code for hand in ten.deal(level, random, target=read_target(options.target)))
    look = LOOKS[options.kind]
    for dealt in range(options.count):
        if not (code := next(codes, None)):
            raise BadInput("pool-used-up", count=dealt)
        line = f"{look.shown(code)}    {look.rule(say, code)}"
        print(json.dumps(look.dealt_json(code)) if options.json else line, flush=True)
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
            guard = "'" * answers[0].startswith("-")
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
