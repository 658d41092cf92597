import subprocess
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from bot.drawing.svg import svg
from bot.puzzles.matchstick.puzzle import Matchstick
from tests.standin.process import TENSTICK


def test_make10_json_keeps_its_contract(tenstick):
    run = tenstick("make10", 7, 7, 8, 9, "--json")
    assert run.status == 0
    assert (
        run.objects[0].items()
        >= {
            "numbers": [7, 7, 8, 9],
            "target": 10,
            "solutions": [],
            "ideas": [],
            "complete": True,
            "nearest": [{"value": "71/7", "expression": "(7*9+8)/7"}],
            "difficulty": None,
        }.items()
    )


def test_matchstick_json_keeps_its_contract(tenstick):
    (reply,) = tenstick("matchstick", "6+4=4", "--json").objects
    move = {"from": {"cell": 0, "slot": "g"}, "to": {"cell": 0, "slot": "b"}}
    assert reply["solutions"][0] == {"equation": "0+4=4", "tricks": [], "moves": [move]}
    assert (reply["equation"], reply["complete"], reply["difficulty"]["level"]) == (
        "6+4=4",
        True,
        "easy",
    )


def test_a_stick_laid_in_a_gap_names_the_gap(tenstick):
    (reply,) = tenstick("matchstick", "1+1=8", "--rules", "open", "--json").objects
    answer = next(a for a in reply["solutions"] if a["equation"] == "-1+1=0")
    assert answer["moves"][0]["to"] == {"gap": 0, "slot": "level"}


def test_ideas_are_shown_and_all_shows_every_solution(tenstick):
    assert tenstick("make10", "2577").out.count("= 10") < tenstick(
        "make10", "2577", "--all"
    ).out.count("= 10")


def test_a_long_list_is_cut_to_a_screenful_unless_all_is_asked(tenstick):
    for command in ["make10", "123456"], ["matchstick", "1+2+3+4+5=6+7+8+9", "--moves", 3]:
        brief, whole = tenstick(*command).out, tenstick(*command, "--all").out
        assert brief.endswith("Add --all for every solution.\n")
        assert len(brief) < len(whole)


def test_hints_take_the_place_of_the_answers(tenstick):
    lines = tenstick("make10", "3478", "--hints", 2).out.splitlines()
    assert lines[:-1] == ["The last step uses ×.", "The last step is 5/4 × 8 = 10."]
    assert (
        tenstick("matchstick", "6+4=4", "--hints", 1).out.splitlines()[-2]
        == "Only the 6 has to change."
    )


def test_two_pairs_get_a_note_about_digits(tenstick):
    assert "For four digits, type 1236" in tenstick("make10", 12, 36).out


def test_a_limit_cuts_the_list_and_says_so(tenstick):
    (reply,) = tenstick("make10", "12345", "--limit", 3, "--json").objects
    assert (len(reply["solutions"]), reply["complete"]) == (3, False)


def test_values_may_begin_with_a_minus(tenstick):
    assert "1 − 2 × 3 = −5" in tenstick("make10", "123", "--target", "-5").out
    assert "−1 + 3 = 2" in tenstick("matchstick", "-1+5=2").out
    assert tenstick("check", "make10", "1245", "-1+2+4+5", "--allow", "neg").status == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_stdin_gives_one_object_a_line_and_a_bad_line_stops_nothing(tenstick, encoding):
    run = tenstick(
        "make10", "-", "--json", stdin='1158\r\n\r\n7 nine\r\n"3","4","7","8"\r\n'.encode(encoding)
    )
    first, bad, last = run.objects
    assert (run.status, first["solutions"], last["solutions"]) == (2, ["8/(1-1/5)"], ["(3-7/4)*8"])
    assert "“nine” is not a number" in bad["error"]


@pytest.mark.parametrize(
    ("command", "text", "encoding"),
    [
        ("matchstick", "6−4=4\n", "utf-8"),
        ("matchstick", "6×4=4", "utf-8"),
        ("make10", "7、7、8、9\n", "utf-8"),
        ("make10", "１１５８\n" * 700, "utf-8"),
        ("make10", "# 今週の問題\r\n１１５８\r\n３ ４ ７ ８\r\n", "cp932"),
        ("matchstick", "6×5=12\r\n6+4=4\r\n" * 50, "cp932"),
        ("matchstick", "# café\r\n6×5=12\r\n", "cp1252"),
        ("make10", "1158\r\n3478\r\n", "utf-16-le"),
    ],
    ids=range(8),
)
def test_a_list_gives_what_its_lines_give_however_it_was_saved(tenstick, command, text, encoding):
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    alone = {line: tenstick(command, line, "--json").out for line in set(lines)}
    run = tenstick(command, "-", "--json", stdin=text.encode(encoding))
    assert (run.status, run.out) == (0, "".join(alone[line] for line in lines))


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["make10", "3 4 7 8", "8(3-7/4)"], 0, "Right! 8 × (3 − 7 ÷ 4) = 10"),
        (["make10", "2 2 6 8", "(8-6)(2)+2"], 1, "That makes 6, not 10."),
        (["make10", "1 1 1 10", "10*1"], 1, "That leaves out 2 of the 1s."),
        (["make10", "1234", "4+4+2*1"], 1, "That uses 4 too often"),
        (["make10", "1246", "12+4-6"], 1, "Digits may not be joined"),
        (["make10", "9999", "9**9**9**9", "--allow", "pow"], 1, "too large"),
        (["make10", "1234", "(1+2+3+4"], 2, "A bracket is not closed"),
        (["matchstick", "6+4=4", "6-4=2"], 1, "That moves 3 sticks. The task is to move 1 stick."),
        (["matchstick", "6+4=4", "8-8=0"], 1, "more sticks than the board"),
        (["matchstick", "6+4=4", "5+4=9"], 1, "needs a 9 without its tail"),
        (["matchstick", "6+4=4", "5+4=9", "--rules", "open"], 0, "Right, and clever!"),
        (["matchstick", "6+4=4", "move the plus"], 2, "such as 5+3=8"),
    ],
)
def test_check_says_what_is_wrong_and_exits_to_match(tenstick, arguments, status, said):
    run = tenstick("check", *arguments)
    assert run.status == status
    assert said in (run.err if status == 2 else run.out)


def test_check_json_keeps_its_contract(tenstick):
    (verdict,) = tenstick("check", "make10", "2355", "2*5", "--json").objects
    assert verdict == {
        "correct": False,
        "reason": "unused-number",
        "message": "That leaves out the 3 and the 5. Use every number.",
    }


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["make10", -1, 2, 3, 4], "no negative numbers"),
        (["make10", *range(1, 13)], "The limit is 7"),
        (["make10", "1234", "--picture", "tree.gif"], ".png, .svg"),
        (["make10", "1234", "--picture", "/no/such/folder.png"], "Cannot write"),
        (["matchstick", "6+4=4", "--moves", 9], "from 1 to 6"),
        (["questions", "xxxx+yyyy=zzzz"], "Fix some of its digits"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tenstick, arguments, cause):
    run = tenstick(*arguments)
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    "command", [["make10", "1158", "--picture"], ["matchstick", "6+4=4", "--picture"], ["crib"]]
)
def test_pictures_are_written_as_png_and_svg_of_one_shape(tenstick, tmp_path, command):
    for name in "a.png", "a.svg":
        assert tenstick(*command, tmp_path / name).status == 0
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    with Image.open(tmp_path / "a.png") as png:
        assert png.width / png.height == pytest.approx(
            float(svg.get("width")) / float(svg.get("height")), 0.01
        )


def test_solving_loads_neither_discord_nor_a_database():
    script = (
        "import sys; from bot.cli.main import main; main(['make10', '1158']); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True
    ).stdout.split()
    assert "solver.ten" in loaded
    assert not {"discord", "sqlalchemy", "aiohttp", "PIL"} & set(loaded)


@pytest.mark.parametrize(
    "puzzle",
    [
        "matchstick 8+8+8+8+8+8+8+8+8+8+8=88 --moves 4 --rules open",
        "matchstick 0*8*8*8*8*8*8*8*8*8*8=0 --moves 4 --rules open",
        "make10 3,4,9,16,25,36,49=987654321 --allow concat,neg,pow,sqrt,fact --megabytes 40",
    ],
)
def test_the_largest_searches_stop_within_their_memory_and_say_so(puzzle):
    resource, cap = pytest.importorskip("resource"), 260_000_000
    run = subprocess.run(
        [*TENSTICK, *puzzle.split(), "--seconds", "600"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)),
        capture_output=True,
        check=True,
    )
    assert b"There may still be" in run.stdout or b"there may be more" in run.stdout


def test_a_damaged_row_is_an_error_in_its_place(tenstick):
    rows = 'sep=,\n# hands\n#N/A,2,3,5\n,2,3,5\n1,,5,8\n"=""0119"""\n1,1,5,8,,\n,,,\n1\t\t5\t8\n'
    listed = tenstick("make10", "-", "--json", stdin=rows).objects
    assert [row.get("numbers") for row in listed] == [None] * 3 + [[0, 1, 1, 9], [1, 1, 5, 8], None]
    assert "#N/A" in listed[0]["error"] and "empty cell" in listed[1]["error"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["matchstick", "3+2=7", "3-2=1", "--remove", 2], "needs the three-stick 7"),
        (["matchstick", "6+4=4", "06+4=10"], "A number can't start with 0."),
        (["matchstick", "6+4=4", "5+4≠4"], "≠ doesn't count"),
        (["make10", "2469", "9-4=5\n6-2=4\n5+4=10"], "Step 3 is wrong: 5 + 4 is 9, not 10."),
    ],
)
def test_a_verdict_names_the_one_rule_that_was_broken(tenstick, arguments, said):
    assert said in tenstick("check", *arguments).out


def test_roman_numerals_and_numbers_are_boards_too(tenstick):
    (roman,) = tenstick("matchstick", "iv=iii+iii", "--json").objects
    assert [answer["equation"] for answer in roman["solutions"]] == ["VI=III+III"]
    assert "upside down, it is true" in tenstick("matchstick", "XI+I=X").out
    assert (
        "under classic rules"
        in tenstick("matchstick", "5+5+5=550", "--add", 1, "--rules", "classic").out
    )
    listed = [
        line
        for line in tenstick("matchstick", 508, "--moves", 2).out.splitlines()
        if line[:1].isdigit()
    ]
    assert [line.split()[0] for line in listed] == ["999", "8118", "51181", "81151", "508"]
    (least,) = tenstick("matchstick", 508, "--moves", 2, "--goal", "smallest", "--json").objects
    assert least["solutions"][0]["equation"] == "208"
    assert "so can a larger" in tenstick("check", "largest", 508, 208, "--moves", 2).out


def test_squares_are_solved_checked_and_drawn(tenstick, tmp_path):
    task = "--make", 3, "--remove", 3
    (reply,) = tenstick("squares", "###/##.", *task, "--json").objects
    (solution,) = reply["solutions"]
    assert (len(solution["taken"]), solution["laid"], reply["complete"]) == (3, [], True)
    assert tenstick("check", "squares", "###/##.", solution["answer"], *task).status == 0
    drawn = "+-+-+-+\r\n| | | |\r\n+-+-+-+\r\n| | |\r\n+-+-+\r\n"
    assert tenstick("squares", "-", *task, "--json", stdin=drawn).objects == [reply]
    assert (
        tenstick("squares", "-", *task, "--json", stdin="# a list\n###/##.\n" * 2).objects
        == [reply] * 2
    )
    run = tenstick("squares", "###/##.", *task, "--picture", tmp_path / "a.gif")
    assert "Remove " in run.out and (tmp_path / "a.gif").stat().st_size > 10_000
    assert "Say how many squares" in tenstick("squares", "2x2").err


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["matchstick", "5+5+5=550"], "545 + 5 = 550 (a + that reads 4)"),
        (["matchstick", "ll+ll=lll"], "II + II = III (move"),
        (["matchstick", "xl+v=lv"], "XI + V = IV (move"),
        (["check", "roman", "XLVI+V=III", "xlvi+v=li"], "Right!"),
        (["check", "roman", "XLV-V=LI", "xlv+v=l"], "Right!"),
        (["check", "matchstick", "61=1+51", "91=1+51", "--rules", "open"], "upside down"),
        (["check", "largest", "8888", "999911", "--moves", "4"], "takes one new symbol"),
        (
            ["squares", "■■□/□■■", "--moves", "2", "--make", "3"],
            "A figure of 13 sticks (move 2 sticks, 3 squares)",
        ),
        (["squares", "□□/□□", "--make", "5"], "It has 5 squares as it stands."),
        (["squares", "2x2", "--remove", "2", "--make", "2", "--hints", "3"], "The last is one of"),
    ],
)
def test_it_reads_and_answers_as_a_puzzle_fan_expects(tenstick, arguments, said):
    assert said in tenstick(*arguments).out


def test_a_picture_beside_hints_shows_no_answer(tenstick, tmp_path):
    plain, hinted = tmp_path / "plain.svg", tmp_path / "hinted.svg"
    tenstick("matchstick", "6+4=4", "--picture", str(plain))
    tenstick("matchstick", "6+4=4", "--hints", "1", "--picture", str(hinted))
    scene = Matchstick.from_code("6+4=4;m1c4").scene()
    assert plain.read_text() != hinted.read_text() == svg(scene, "6 + 4 = 4 (move 1 stick)")


def test_a_figure_with_its_task_is_not_taken_for_a_comment(tenstick):
    listed = "# two\n##/## remove 2 make 2\n### remove 2 make 2\n"
    assert [r["board"] for r in tenstick("squares", "-", "--json", stdin=listed).objects] == [
        "2x2",
        "3x1",
    ]
