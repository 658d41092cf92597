"""A list reads the same from a queue's file as from stdin."""

import pytest

from bot.i18n.words import Words
from bot.play.own_puzzles import read_list
from solver import BadInput

SAY = Words()
NOTES = "Columns that were not read", "Lines skipped"
LISTS = [
    ("No,Puzzle,Level\n1,2 3 7 9,3", ["2 3 7 9 → 10"]),
    ("Numbers,Target\n3 3 8 8,24", ["3 3 8 8 → 24"]),
    ("Numbers,Answer\n3 3 8 8,24\n1 1 5 8,8/(1-1/5)", ["3 3 8 8 → 24", "1 1 5 8 → 10"]),
    ("1st,2nd,3rd,4th,Target\n1,2,3,4,24", ["1 2 3 4 → 24"]),
    ("Card 1,Card 2,Card 3,Card 4,Target\n2,3,4,,24", ["empty-cell"]),
    (
        "Day,A,B,C,D,Target\nMon,1,2,3,4,24\nTue,3,4,9,9,20\nTotal,4,6,12,13,44",
        ["1 2 3 4 → 24", "3 4 9 9 → 20"],
    ),
    ("Numbers,Total\n1 2 3 4,-2\n1 2 3 4,'24", ["1 2 3 4 → −2", "1 2 3 4 → 24"]),
    ("Numbers,Target\n1 2 3 4,24\n2 3 5 5,", ["1 2 3 4 → 24", "needs-target"]),
    ("Numbers,Target\n1 2 3 4,two dozen", ["bad-target"]),
    ("Numbers;Operations;Whole\n1 2 3 4;+-;yes", ["1 2 3 4 → 10 (only + −, whole steps)"]),
    ("Puzzle,Target\n3x3 remove 8,2", ["3×3 (remove 8 sticks, 2 squares)"]),
    ("Puzzle,Goal\n508,smallest", ["508 (move 1 stick, smallest)"]),
    ("Numbers,Wanted,Level\n3 3 8 8,24,2\n1 1 5 8,,3", ["unknown-column", "1 1 5 8 → 10"]),
    ("Numbers,Answer\n3 3 8 8,8/(3-8/3)", ["other-answer"]),
    ("Numbers,Rules\n1 2 3 4,in order", ["1 2 3 4 → 10 (in order)"]),
    ("Puzzle,Rules\n6+4=4,classic", ["6 + 4 = 4 (move 1 stick)"]),
    ("A,B,C,D\n1,2,NaN,4\n1,2,?,4", ["not-a-number"] * 2),
    ("A,B,C,D\n1,2,3,4\n1,1,5,8\n2,3,8,12", ["1 2 3 4 → 10", "1 1 5 8 → 10"]),
    ("Numbers,Topic\n1 2 3 4,Sum", ["1 2 3 4 → 10"]),
    ("Numbers,Target\n3 3 8 8,24\nTarget,Numbers\n6,1 2 3", ["3 3 8 8 → 24", "1 2 3 → 6"]),
    ("Make 24\nNumbers\n3 3 8 8", ["3 3 8 8 → 24"]),
    ("Make 24:\n3 3 8 8\nMake 6:\n1 2 3\n1 2 = 3", ["3 3 8 8 → 24", "1 2 3 → 6", "unsure"]),
    ("hexagon move 4\n6+4=4", ["needs-make", "6 + 4 = 4 (move 1 stick)"]),
    ("Move 2 matches\n9+3=5", ["9 + 3 = 5 (move 2 sticks)"]),
    ("Use 3 3 8 8 to make 24, no brackets\n1,1,5,8", ["unsure", "1 1 5 8 → 10"]),
    ("3\t3\t8\t8\t24\n1,2,3,4,5", ["unnamed-cells", "1 2 3 4 5 → 10"]),
    ("North,East,South,Wanted\n1,2,3,6", ["unnamed-cells"]),
    ("3 3 8 8,24\n3388\t24", ["unnamed-cells"] * 2),
    ("(1) 3 3 8 8 = 24\n② 1 2 3 4 = 24", ["3 3 8 8 → 24", "1 2 3 4 → 24"]),
    (
        "- 6+4=4\n-1+5=2\n* 1 1 5 8",
        ["6 + 4 = 4 (move 1 stick)", "−1 + 5 = 2 (move 1 stick)", "1 1 5 8 → 10"],
    ),
    ("5+7=2|9-7=2\n5+7=2|6+4=4", ["5 + 7 = 2 (move 1 stick)", "other-answer"]),
    ("2 3 7 9 **\t7+9-2*3\n3 3 8 8\t8/(3-8/3)", ["2 3 7 9 → 10", "other-answer"]),
    ("3. Numbers: 2, 3, 7, 9 Find at least two different ways to make 36.", ["2 3 7 9 → 36"]),
    ("Spring term 2027\n1 1 5 8", ["unsure", "1 1 5 8 → 10"]),
    ("Spring term 2027\nPuzzle\n1 1 5 8", ["1 1 5 8 → 10"]),
    ('1 1 5 8\n"3 4 7 8\n6+4=4', ["1 1 5 8 → 10", "3 4 7 8 → 10", "6 + 4 = 4 (move 1 stick)"]),
]


def as_read(data, kind="mixed"):
    rows = read_list(data if isinstance(data, bytes) else data.encode(), kind, ()).rows
    return [
        read.reason if isinstance(read, BadInput) else read.question(SAY) for _, _, read in rows
    ]


@pytest.mark.parametrize(("text", "rows"), LISTS)
def test_a_row_is_read_rightly_or_left_out_with_its_cause(tenstick, text, rows):
    assert as_read(text) == rows
    run, solved = tenstick("make10", "-", stdin=text), [row for row in rows if " " in row]
    footers = [line.partition(" · ")[0] for line in run.out.splitlines()]
    assert [footer for footer in footers if footer in solved] == solved
    complaints = [line for line in run.err.splitlines() if not line.startswith(NOTES)]
    assert len(complaints) == len(rows) - len(solved)
    assert run.status == (2 if complaints else 0)


@pytest.mark.parametrize(
    ("kind", "text", "rows"),
    [
        ("24", "3 3 8 8\n1555\n1 1 5 8 = 10", ["3 3 8 8 → 24", "1 5 5 5 → 24", "1 1 5 8 → 10"]),
        ("24", "1 2 3 4 in order\n6+4=4", ["1 2 3 4 → 24 (in order)", "6 + 4 = 4 (move 1 stick)"]),
        ("ticket", "1234\n3 3 8 8 = 24", ["1 2 3 4 → 10 (in order)", "3 3 8 8 → 24"]),
        ("countdown", "25 4 3 = 103\n25 4 3", ["25 4 3 → 103 (Countdown)", "needs-target"]),
        ("largest", "508\n1 1 5 8 = 10", ["508 (move 1 stick, largest)", "1 1 5 8 → 10"]),
        ("matchstick", "1158", ["1 1 5 8 → 10"]),
    ],
)
def test_a_queue_reads_a_bare_hand_by_its_schedules_kind(kind, text, rows):
    assert as_read(text, kind) == rows


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "utf-8-sig", "utf-16"])
def test_a_hundred_lines_keep_their_signs(encoding):
    text = "問題\r\n" + "6×5=12\r\n8÷2=3\r\n" * 50
    expected = ["6 × 5 = 12 (move 1 stick)", "8 ÷ 2 = 3 (move 1 stick)"] * 50
    assert as_read(text.encode(encoding)) == expected


def test_a_file_that_does_not_decode_is_refused_with_how_to_save_it(tenstick):
    data = "１ ２ ３ ４\n".encode("utf-8-sig") + b"6\x81 4=4\n"
    with pytest.raises(BadInput, match="not-utf-8"):
        as_read(data)
    run = tenstick("make10", "-", stdin=data)
    assert (run.status, run.out, "Save it again as UTF-8" in run.err) == (2, "", True)
