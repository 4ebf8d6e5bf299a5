import json
import random
from functools import partial

import pytest

from micromouse_tools.api import InputError, draw, read_maze, read_run, simulate
from tests.support.command_line import call


def left_hand(mouse):
    while mouse.still_in_maze():
        mouse.turn_left()
        while mouse.wall_ahead():
            mouse.turn_right()
        mouse.go_forward()


def test_simulate_gives_what_the_command_gives():
    flags = ("--robot", "front", "--start", "15,0", "--heading", "west", "--goal", "3,3")
    printed = json.loads(call("sim", "contest", *flags, "--json").out)
    result = simulate("contest", robot="front", start=(15, 0), heading="west", goal=[(3, 3)])
    for name in ("outcome", "record", "pruned", "route", "explore", "run", "proved"):
        assert getattr(result, name) == printed[name]


def test_a_function_is_a_strategy():
    assert simulate(strategy=left_hand).record == simulate(strategy="left-hand").record


def test_a_function_that_raises_is_told_by_its_line():
    def broken(mouse):
        mouse.jump()

    line = broken.__code__.co_firstlineno + 1
    for strategy in (broken, partial(broken)):
        assert f"test_api.py, line {line}: AttributeError" in simulate(strategy=strategy).message
    assert simulate(strategy=broken).strategy == "broken()"


def test_a_saved_result_reads_back_and_draws(tmp_path):
    result = simulate(read_maze("contest"))
    result.save(tmp_path)
    again = read_run(tmp_path)
    assert (again.record, again.route, again.run) == (result.record, result.route, result.run)
    assert 'class="route"' in draw(again, "svg") and "route has 64 moves" in draw(again)


@pytest.mark.parametrize(
    "options",
    [
        {"heading": "sideways"}, {"heading": 1}, {"goal": (3, 3)}, {"goal": ["11"]},
        {"start": (1.5, 1)}, {"start": 1}, {"route": "scenic"}, {"misread": 2}, {"misread": "0"},
        {"pitch": 5}, {"pitch": "90"}, {"seed": None}, {"maze": [[1, 1], [0, 1]]},
    ],
)  # fmt: skip
def test_a_wrong_argument_is_an_input_error(options):
    with pytest.raises(InputError):
        simulate(**options)


def test_draw_takes_a_name_and_refuses_an_unknown_form():
    assert draw("contest") == draw(read_maze("contest"))
    with pytest.raises(InputError, match="text, svg or html"):
        draw("contest", "png")


def test_the_seed_draws_a_strategys_random_numbers_everywhere(tmp_path):
    file = tmp_path / "dice.py"
    file.write_text(
        "import random\nFIRST = random.random()\n"
        "def explore(mouse):\n    raise ValueError(FIRST, random.random())\n"
    )
    dice, state = random.Random(7), random.getstate()
    drawn = str((dice.random(), dice.random()))
    assert drawn in simulate(strategy=file, seed=7).message
    assert random.getstate() == state
    for command in ("sim", "bench"):
        assert drawn in call(command, "demo", "--strategy", file, "--seed", 7, "--json").out


def test_a_run_from_a_newer_release_is_named_as_such(tmp_path):
    simulate().save(tmp_path)
    path = tmp_path / "run.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 2}))
    with pytest.raises(InputError, match="newer"):
        read_run(path)
