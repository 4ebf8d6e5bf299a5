import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from micromouse_sim.errors import InputError
from micromouse_sim.mazes.diff import Comparison
from micromouse_sim.mazes.reader import MAX_BYTES, read_maze
from tests.support.maze_samples import C_ARRAY, DRAWN, MAZ, NUM, SAMPLES, table
from tests.support.mazes import DRAWING, GRID, parse


def edited(text, line, column, new, length=1):
    lines = text.splitlines(keepends=True)
    lines[line - 1] = lines[line - 1][: column - 1] + new + lines[line - 1][column - 1 + length :]
    return "".join(lines)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited(DRAWING, 3, 11, "="), "line 3, column 10: '-=-' is not a wall"),
        (edited(DRAWING, 4, 5, "!"), "line 4, column 5: '!' is not a wall"),
        (edited(DRAWING, 4, 3, "x"), "line 4, column 3: a cell holds S, G or nothing"),
        (edited(DRAWING, 4, 3, "S"), "line 6, column 3: a second S"),
        (edited(DRAWING, 4, 2, ""), "line 4, column 4: this is out of line"),
        (edited(DRAWING, 4, 17, "|  |"), "line 4, column 18: the line goes on"),
        (edited(DRAWING, 6, 18, ""), "line 6, column 1: this row of cells has no line of posts"),
        (DRAWING.partition("\n")[2], "line 1, column 1: this row of cells has no line of posts"),
        (DRAWING + "\n" + DRAWING, "line 9, column 1: .* one whole maze"),
        (edited(GRID, 3, 12, "", 2), "line 3, column 11: this row has 6 squares and others have 7"),
        (edited(GRID, 5, 12, "", 2), "line 5, column 11: this row has 6 squares"),
        (edited(GRID, 2, 5, "2"), "line 2, column 5: '2' is not a square"),
        (edited(GRID, 1, 5, "l"), "line 1, column 5: 'l' is not a square"),
        (edited(GRID, 1, 6, ","), "line 1, column 1: '1 1 1' is not a square"),
        (edited(table(","), 3, 5, ""), "line 3, column 5: an empty cell among 0s and 1s"),
        (GRID + "\n" + GRID.replace("S", "0"), "line 7, column 1: a second grid"),
        (edited(DRAWN, 3, 3, ""), "line 3, column 6: this row has 6 squares"),
        (edited(DRAWN, 3, 4, "\n", 0), "line 3, column 3: this row has 3 squares"),
        (edited(SAMPLES["array"], 3, 1, "[["), "line 3, column 2: .* brackets do not match"),
        (SAMPLES["array"][:-4], r"line 4, column \d+: .* brackets do not match"),
        (edited(NUM, 2, 5, "2"), "line 2, column 5: a wall is 1 and a gap is 0"),
        (edited(NUM, 2, 3, "0"), r"line 2, column 1: cell \(0, 0\) is on line 1 too"),
        (edited(NUM, 1, 10, "", 2), "line 1, column 9: this line has 5 numbers"),
        (edited(NUM, 1, 7, "0"), r"line 4, column 1: cell \(1, 0\) has a wall to the west, but"),
        (edited(C_ARRAY, 38, 5, "0x1F", 4), "line 38, column 5: '0x1F' is not a set of walls"),
        (edited(C_ARRAY, 38, 5, "", 6), r"line 53, column \d+: the array has 255 values"),
        ("\nDear Sir,\n", "line 2: no maze was found"),
    ],
    ids=lambda value: value if value.startswith("line") else "",
)
def test_a_broken_file_is_refused_with_its_place(text, message):
    with pytest.raises(InputError, match=rf"^maze\.txt, {message}"):
        parse(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is binary"),
        (MAZ[:-1], "is binary, but it is not a .maz"),
        (NUM.partition("\n")[2], r"cell \(0, 0\) has no line"),
        (b" " * (MAX_BYTES + 1), "larger than 2 MB"),
        (("1" * 256 + "\n") * 3, "256x3; the largest is 255x255"),
        ("1 1 1\n" * 256, "3x256; the largest is 255x255"),
        ("o---" * 256 + "o\n|\n" + "o---" * 256 + "o\n", "256x1; the largest is 255x255"),
        (NUM + "255 0 1 1 1 1\n", "255 is past the largest maze"),
        ("0\n" * 100_000, "100,000 lines; the largest maze is 255x255"),
    ],
    ids=lambda value: value if len(value) < 50 and isinstance(value, str) else "",
)
def test_a_file_that_holds_no_maze_or_too_large_a_one(content, message):
    with pytest.raises(InputError, match=message):
        parse(content)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs /dev/stdin")
def test_reading_stops_at_the_limit_without_waiting_for_the_end():
    command = [sys.executable, "-m", "micromouse_tools", "maze", "check", "/dev/stdin"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdin.write(b"1" * (MAX_BYTES + 1))
        process.stdin.flush()
        assert process.wait(60) == 2
        assert b"larger than 2 MB" in process.stderr.read()


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read_maze(tmp_path / "gone.txt")
    with pytest.raises(InputError, match="is a folder"):
        read_maze(tmp_path)


def maze_or_none(data):
    try:
        return parse(data)
    except InputError as error:
        assert re.fullmatch(r"maze\.txt[,:] .+", str(error))
        return None


PIECES = st.sampled_from([bytes([byte]) for byte in b' 012#|-+o.,;:?\n\tSGx"[]{}(/*'])


@pytest.mark.parametrize("form", [*SAMPLES, "maz"])
@given(st.data())
def test_random_edits_give_a_maze_or_a_message(form, data):
    content = MAZ if form == "maz" else SAMPLES[form].encode()
    for _ in range(data.draw(st.integers(1, 4))):
        at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 30))
        content = content[:at] + data.draw(PIECES | st.binary(max_size=4)) + content[at + cut :]
    if maze := maze_or_none(content):
        assert len(maze.cells) == maze.course().size


@pytest.mark.parametrize("form", [form for form in SAMPLES if form != "c"])
def test_one_slip_of_the_finger_never_changes_more_than_one_wall(form):
    # Mirrored, since a row whose trailing spaces may be trimmed is a whole row at any length.
    mirrored = "".join(f"{row[::-1]}\n" for row in DRAWN.splitlines())
    text = mirrored if form == "drawn" else SAMPLES[form]
    meant = parse(text)
    for at in range(len(text)):
        for typed in ("", *(text[at] + char for char in " \n,1"), "x"):
            slipped = text[:at] + typed + text[at + 1 :]
            if maze := maze_or_none(slipped):
                assert (maze.kind, maze.width, maze.height) == (
                    meant.kind,
                    meant.width,
                    meant.height,
                ), slipped
                assert len(Comparison(meant, maze).differences) <= 1, slipped


ROWS = "[1,0,0,1],\n[0,0,1,1],\n[1,0,0,1]"


@pytest.mark.parametrize(
    "program",
    [
        "[[1]*4,\nROWS]",
        "[ROWS,\n[1] * n]",
        "[4*[1], ROWS, 4*[1]]",
        "[[1]+[0]*2+[1],\nROWS]",
        "maze = [[1]*4] + [ROWS]",
        "maze = [ROWS] + [[1]*4]",
        "wall = [1]*4\nmaze = [wall,\nROWS,\nwall]",
        "maze = [ROWS]\nmaze.append([1]*4)",
        "maze = [ROWS]\nmaze += [[1]*4]",
    ],
)
def test_rows_that_a_program_works_out_are_not_dropped(program):
    with pytest.raises(InputError, match="works out a part of the maze"):
        parse(program.replace("ROWS", ROWS))


@pytest.mark.parametrize(
    "program",
    [
        "row = [1]*4\nROWS",
        "**Maze**\n[ROWS]\n* by a student",
        "maze = [ROWS]\nseen = [[0]*4 for _ in maze]\npath = []\npath.append(maze[0][0] + 1)",
    ],
)
def test_sums_beside_the_array_do_not_matter(program):
    assert parse(program.replace("ROWS", ROWS)).cells == parse(f"[{ROWS}]").cells


@pytest.mark.parametrize("heading", ["", ",A,B,C,D,E\n"])
@pytest.mark.parametrize("numbers", [range(5), range(1, 6), range(5, 0, -1)])
@pytest.mark.parametrize("row", ["1,0,0,0,1", "1,0,1", "X,,,,X"])
def test_a_column_of_row_numbers_is_named(heading, numbers, row):
    with pytest.raises(InputError, match="number the rows"):
        parse(heading + "".join(f"{number},{row}\n" for number in numbers))
