"""Mazes as students have them: other symbols, other countries' spreadsheets, other tools."""

import json
import re
import shlex

import pytest

from micromouse.maze.directions import DOWN, RIGHT, UP
from micromouse_sim.errors import InputError
from micromouse_sim.mazes.reader import parse_maze, read_maze
from micromouse_sim.mazes.writer import write_maze
from tests.support.command_line import call, refusal

ROWS = ["111111", "S00001", "111101", "000000", "1G1111"]
UNMARKED = [re.sub("[SG]", "0", row) for row in ROWS]


def read(text, legend=None):
    return parse_maze(text.encode(), "maze", legend)


def written(symbols, between="", rows=ROWS):
    """`symbols` are those for wall, floor, start and goal."""
    table = dict(zip("10SG", symbols, strict=False))
    return "".join(between.join(table[square] for square in row) + "\n" for row in rows)


def as_array(symbols):
    return "grid = {" + ",\n".join(f"{{{row}}}" for row in written(symbols, ",").split()) + "};"


CLEAN, CLEAN_UNMARKED = read(written("10SG")), read(written("10", rows=UNMARKED))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, text):
    with open(name, "w", encoding="utf-8") as file:
        file.write(text)
    return name


@pytest.mark.parametrize("between", [",", ";", "\t"])
def test_a_row_of_empty_cells_is_floor(between):
    assert read(written(("1", "", "S", "G"), between)) == CLEAN


@pytest.mark.parametrize(
    ("wall", "floor", "between"),
    [("1,0", "0,0", ";"), ("1,00", "0,00", "\t"), ("1,0", "0,0", " "), ('"1,0"', '"0,0"', ",")],
)
def test_decimal_commas(wall, floor, between):
    assert read(written((wall, floor, "S", "G"), between)) == CLEAN


@pytest.mark.parametrize("between", ["", " ", ","])
@pytest.mark.parametrize("wall", "*Xx█")
def test_other_signs_for_a_wall(wall, between):
    assert read("My maze\n" + written(f"{wall}.SG", between)) == CLEAN


@pytest.mark.parametrize("sign", "*X")
def test_such_a_sign_beside_other_walls_is_not_guessed(sign):
    with pytest.raises(InputError, match="line 2, column 3"):
        read(written("#.SG").replace("S..", f"S.{sign}"))


@pytest.mark.parametrize("size", ["11", "10 11", "11,10", "11x10", "10\n11"])
@pytest.mark.parametrize("between", ["", " "])
def test_a_size_line_is_no_row(size, between):
    grid = written("10", between, ["1" * 11, *["0" * 10 + "1"] * 8, "1" * 11])
    assert read(f"{size}\n{grid}") == read(grid)


def test_a_short_first_row_that_is_not_the_size_is_refused():
    with pytest.raises(InputError, match="line 1"):
        read("11\n" + written("10SG"))


@pytest.mark.parametrize("between", ["", " "])
def test_a_grid_with_no_walls(between):
    maze = read(written("#.SG", between, ["0S0", "000", "G00"]))
    assert (maze.width, maze.solid, maze.start, maze.goals) == (3, set(), (1, 0), ((0, 2),))


@pytest.mark.parametrize(
    "text",
    [
        written("1023", ","), written("1023"), written("1023", " "), as_array("1023"),
        written("#.AB"), written("#.SE"), written("WOAB"), written("20SG", ","), as_array("9023"),
        written(("-1", "0", "S", "G"), ";"), written("@.SG"),
    ],
)  # fmt: skip
def test_a_refusal_offers_a_legend_that_reads_it_rightly(text):
    with pytest.raises(InputError) as refused:
        read(text)
    offered = shlex.split(str(refused.value).partition("try ")[2])
    assert offered[0] == "--legend" and read(text, offered[1]) == CLEAN


@pytest.mark.parametrize("legend", ["wall=0,floor=1", "wall=0", " Floor = 1 "])
def test_zero_and_one_can_be_swapped(legend):
    assert read(written("01SG", " "), legend) == CLEAN


def test_a_legend_leaves_no_symbol_to_be_guessed():
    with pytest.raises(InputError, match="'1' is not in the legend"):
        read(written("21SG", ","), "wall=2")


@pytest.mark.parametrize("form", ["drawing", "num", "maz", "c"])
def test_a_legend_does_not_touch_other_formats(form):
    data = write_maze(read_maze("contest"), form)
    assert parse_maze(data, "a", "wall=0,start=2") == parse_maze(data, "a")


@pytest.mark.parametrize("legend", ["wall", "door=1", "wall=1,floor=1", "wall="])
def test_a_bad_legend_is_refused(legend):
    assert "legend" in refusal("sim", "--legend", legend)


def test_every_reader_of_mazes_takes_the_legend():
    name, flag = save("a.txt", written("@.AB")), ("--legend", "wall=@,start=A,goal=B")
    for words in (
        ("sim", name), ("bench", name), ("show", name), ("maze", "convert", name, "b.txt"),
        ("maze", "diff", name, name),
    ):  # fmt: skip
        assert call(*words, *flag).status == 0, words
    assert "route to the goal is 10 moves" in call("maze", "check", name, *flag).out


def test_a_swap_is_hinted_at():
    name = save("a.txt", written("01", " ", UNMARKED))
    assert "--legend wall=0,floor=1" in call("show", name).err
    assert "--legend wall=0,floor=1" in refusal("sim", name, "--start", "0,1")
    assert call("show", save("b.txt", written("10", " ", UNMARKED))).err == ""


@pytest.mark.parametrize("post", [1, 2])
def test_a_goal_on_a_post_is_the_four_cells_round_it(post):
    middle = "o   o   o   o"
    lines = ["o---o---o---o", "|           |", f"{middle[: 4 * post]}G{middle[4 * post + 1 :]}"]
    maze = read("\n".join([*lines, *reversed(lines[:2])]))
    assert maze.goals == ((post - 1, 0), (post - 1, 1), (post, 0), (post, 1))


def test_pyamazes_rows_count_from_the_top():
    maze = read(
        "cell;N;S;E;W\r\n(1, 1);0;1;0;0\r\n(2, 1);1;0;1;0\r\n(1, 2);0;0;0;0\n(2, 2);0;0;0;1"
    )
    assert [~maze.blocked(cell) & 15 for cell in (0, 2, 3)] == [UP | RIGHT, DOWN, 0]
    with pytest.raises(InputError, match=r"cell \(1, 2\) has no line"):
        read('cell,E,W,N,S\n"(1, 1)",0,0,0,0\n"(2, 2)",0,0,0,0')


@pytest.mark.parametrize("strategy", ["right-hand", "flood"])
def test_a_closed_grid_needs_a_goal(strategy):
    name = save("a.txt", "1111\n1001\n1001\n1111\n")
    assert "no way out; give --goal" in call("sim", name, "--strategy", strategy).out


def test_json_is_a_maze_or_a_run_by_its_keys():
    grid = [list(map(int, row)) for row in UNMARKED]
    assert call("show", save("a.json", json.dumps({"format": "grid", "rows": grid}))).status == 0
    objects = [[{"top": True, "left": False}] * 3] * 3
    assert "does not read that format" in refusal("show", save("b.json", json.dumps(objects)))


def test_what_is_wrong_with_a_run_file_is_said():
    text = call("sim", "--json").out
    assert "text above its run" in refusal("show", save("a.json", "$ micromouse sim\n" + text))
    for key in ("format", "width", "moves", "goal_step", "record"):
        quoted = re.sub(rf'("{key}": \[?)(\d+)', r'\1"\2"', text)
        assert "quotes round a number" in refusal("show", save("a.json", quoted))


def test_remarks_on_a_hidden_start_and_a_divided_goal():
    assert "is in a wall" in call("show", save("a.txt", "###\n.#.\n#..\n")).err
    divided = save("b.txt", "o-o-o\n|G|G|\no o o\n|S  |\no-o-o\n")
    assert "walls divide the goal" in call("maze", "check", divided).out
    assert "divide" not in call("maze", "check", "contest").out


def test_a_block_grid_as_a_c_array_reads_back():
    assert read(write_maze(CLEAN_UNMARKED, "c").decode()) == CLEAN_UNMARKED


def offered_legend(text):
    with pytest.raises(InputError) as refused:
        read(text)
    return shlex.split(str(refused.value).partition("try ")[2])[1:]


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("A..B\n.##.\n....\n", "S..G\n.##.\n....\n"),
        ("....\n.##.\n🐭..🧀\n", "....\n.##.\nS..G\n"),
        ("Start,0,End\n1,0,1\n1,1,1\n", "S,0,G\n1,0,1\n1,1,1\n"),
        ("XXXX\n#SG#\n#..#\nXXXX\n", "####\n#SG#\n#..#\n####\n"),
    ],
)
def test_a_first_or_last_row_with_other_symbols_is_not_taken_for_a_note(text, clean):
    assert read(text, *offered_legend(text)) == read(clean)


def test_a_title_of_a_rows_length_gets_a_remark():
    maze = read("Maze 1\n" + written("#.SG"))
    assert maze == CLEAN and "Line 1 is as long as a row" in maze.remarks[0]
    assert not read("Maze 12\n" + written("#.SG")).remarks


@pytest.mark.parametrize(
    "text", [",,,,\n,1,1,1,\nS,1,G,1,\n,1,,1,\n", "S   #\n## ##\n    G\n     \n"]
)
def test_an_empty_edge_that_may_be_floor_gets_a_remark(text):
    assert "Empty rows or columns" in call("show", save("a.txt", text)).err
    assert not read(",,,,\n,1,1,1\n,S,,G\n,1,1,1\n").remarks


def test_a_legend_for_the_marks_alone_keeps_the_hint_on_a_swap():
    name, flags = save("a.csv", written("0123", ",")), ("--legend", "start=2,goal=3")
    assert call("sim", name, *flags).err.count("may be swapped") == 1
    assert call("bench", name, *flags, "--seeds", 2).err.count("may be swapped") == 1
    assert "swapped" not in call("sim", name, "--legend", "wall=1,start=2,goal=3").err


def test_a_flat_c_array_has_the_shape_that_it_declares():
    squares = ",".join("".join(UNMARKED))
    assert read(f"int maze[5][6] = {{{squares[:20]}\n{squares[20:40]}\n{squares[40:]}}};") == (
        CLEAN_UNMARKED
    )


@pytest.mark.parametrize("row", ["new int[]{{{commas}}}", 'list("{packed}")'])
def test_rows_that_a_program_builds(row):
    rows = [row.format(commas=",".join(one), packed=one) for one in UNMARKED]
    assert read("maze = [\n" + ",\n".join(rows) + "]") == CLEAN_UNMARKED


@pytest.mark.parametrize(
    "text",
    [
        written(("⬛\ufe0f", "⬜\ufe0f", "S", "G")),
        as_array(('"wall"', '"open"', '"S"', '"G"')),
        as_array("W0SG"),
    ],
)
def test_emoji_words_and_names_can_be_symbols(text):
    assert read(text, *offered_legend(text)) == CLEAN


@pytest.mark.parametrize("row", ["|{}|", "maze.append([{}])"])
def test_no_legend_is_offered_for_pieces_of_code_or_tables(row):
    between = "|" if "|" in row else ","
    assert not offered_legend("\n".join(row.format(between.join(one)) for one in UNMARKED))


def test_a_start_in_the_goal_gets_a_remark():
    assert "start is in its goal" in call("sim", "cardboard", "--goal", "0,0").err


def test_bench_names_the_mazes_that_it_leaves_out(tmp_path):
    save("a.txt", written("#.SG")), save("b.py", as_array("10SG")), save("c.py", "x = 1")
    notes = call("bench", tmp_path).err
    assert "b.py was left out" in notes and "c.py" not in notes


def test_a_bad_maze_file_does_not_count_against_a_student(tmp_path):
    names = save("a.txt", written("#.SG")), save("b.txt", "no maze")
    call("bench", *names, "--report", "marks")
    assert "1 of 1" in (tmp_path / "marks" / "index.html").read_text()


def test_a_last_row_of_spaces_keeps_its_goal():
    assert read("S   #\n## ##\n    G\n") == read("S...#\n##.##\n....G\n")
