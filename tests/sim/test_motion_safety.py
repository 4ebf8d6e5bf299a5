"""Every way out of a run leaves the pins of motors and emitters low."""

import pytest

from micromouse.control.segment import Segment
from micromouse.errors import CRASHED, STOPPED, Bump, Crashed
from micromouse.maze.directions import RIGHT, UP
from micromouse.maze.wallmap import WallMap
from tests.support.wheels import Trial, corridor, open_floor

STRAIGHT, ROUTE = corridor("N" * 15)
BOTH = pytest.mark.parametrize("robot", ["gemini", "front"])


def fail(error):
    raise error


def test_building_the_chassis_moves_nothing():
    trial = Trial(STRAIGHT)
    pose = trial.plant.pose
    trial.world.clock.sleep_ms(200)
    assert (trial.plant.pose, trial.high_pins()) == (pose, [])


@BOTH
def test_a_button_stops_it(robot):
    trial = Trial(STRAIGHT, robot)
    trial.at(2, lambda: trial.plant.press(["left"]))
    run = trial.run()
    assert run.outcome == STOPPED
    assert run.message.startswith("a button was pressed, near (0, ")
    assert run.explore["seconds"] < 2.4
    assert abs(trial.plant.trace()[-1, 3]) < 10
    assert trial.high_pins() == []


@pytest.mark.parametrize("error", [KeyboardInterrupt(), ZeroDivisionError()], ids=repr)
def test_an_exception_in_the_tick_cuts_the_power_at_once_and_reaches_the_main_code(error):
    trial = Trial(STRAIGHT)
    trial.begin()
    trial.chassis.step(UP)
    assert trial.high_pins()
    trial.at(0, lambda: fail(error))
    trial.world.chip.sleep_us(3000)
    assert trial.high_pins() == []
    with pytest.raises(type(error)):
        trial.chassis.step(UP)
    assert trial.high_pins() == []


@pytest.mark.parametrize("time_constant_s", [0.08, 0.2])
@pytest.mark.parametrize("in_the_tick", [True, False])
def test_a_run_that_is_cut_short_stands_before_it_is_saved(in_the_tick, time_constant_s):
    trial = Trial(STRAIGHT, changes={"motors": {"time_constant_s": time_constant_s}})
    speeds = []
    trial.world.write_flash = lambda: speeds.append(trial.plant.trace()[-1, 3])

    def interrupt(*_):
        speeds.append(trial.plant.trace()[-1, 3])
        raise KeyboardInterrupt

    estimate = trial.chassis.pilot.estimate
    trial.at(2, interrupt if in_the_tick else lambda: setattr(estimate, "predict", interrupt))
    with pytest.raises(KeyboardInterrupt):
        trial.run()
    assert speeds == [pytest.approx(470, abs=30), pytest.approx(0, abs=5)]
    assert trial.high_pins() == []


def test_a_timer_that_stops_is_noticed():
    trial = Trial(STRAIGHT)
    trial.at(2, trial.world.clock.stop_ticks)
    run = trial.run()
    assert run.message.startswith("the control tick has stopped")
    assert trial.high_pins() == []


@pytest.mark.parametrize(
    "fault",
    ["reversed-left-motor", "reversed-right-encoder", "dead-left-motor", "dead-right-encoder"],
)
def test_a_wrong_sign_or_a_dead_part_ends_as_a_crash_within_a_second(fault):
    trial = Trial(STRAIGHT, faults=[fault])
    run = trial.run()
    assert run.outcome == CRASHED
    assert run.explore["seconds"] < 1
    assert trial.high_pins() == []


@pytest.mark.parametrize("speed_mm_s", [100, 700])
def test_the_tick_alone_notices_a_crash(speed_mm_s):
    trial = Trial(corridor("N")[0])
    trial.without_crash_check()
    trial.begin()
    trial.chassis.pilot.follow([Segment((1000, 0, 0), speed_mm_s, 0, 4000)])
    while not trial.plant.crash:
        trial.world.chip.idle()
    trial.world.chip.sleep_us(150_000)
    assert trial.high_pins() == []
    with pytest.raises(Crashed, match="a wheel stalled"):
        trial.chassis.stop()


def test_a_crash_keeps_what_was_learned():
    trial = Trial(STRAIGHT)
    trial.without_crash_check()
    trial.at(3, lambda: setattr(trial.plant.state, "crashed", 1))
    run = trial.run()
    assert run.outcome == CRASHED
    assert run.walls.is_wall(trial.course.cell(0, 3), RIGHT)


@BOTH
@pytest.mark.parametrize("maze", [STRAIGHT, open_floor(12)], ids=["walls", "floor"])
@pytest.mark.parametrize("seconds", [2.0, 3.3])
def test_lifting_it_ends_an_exploration(robot, maze, seconds):
    trial = Trial(maze, robot)
    trial.at(seconds, trial.plant.lift)
    run = trial.run()
    assert "it was lifted" in run.message
    looks_s = 1 if robot == "front" else 0  # it first turns to look for each wall of its cell
    assert run.explore["seconds"] < seconds + 3 + looks_s
    assert trial.high_pins() == []


def test_lifting_it_ends_a_second_run():
    trial = Trial(STRAIGHT)
    trial.begin()
    trial.at(1, trial.plant.lift)
    with pytest.raises(Crashed, match="it was lifted or is lost"):
        trial.chassis.drive(ROUTE, "fast", False)
    assert trial.plant.now_us < 1_500_000


def test_a_floor_without_posts_is_not_taken_for_being_lifted():
    trial = Trial(open_floor(11))
    trial.chassis.begin(WallMap(trial.course))
    trial.plant.tiles[:] = 0
    for _ in range(5):
        trial.chassis.step(UP)
    trial.chassis.stop()
    assert trial.plant.cell == trial.course.cell(0, 5)


@BOTH
def test_it_will_not_set_off_into_a_wall_that_it_has_turned_to(robot):
    trial = Trial(STRAIGHT, robot)
    trial.begin()
    with pytest.raises(Bump):
        trial.chassis.step(RIGHT)
    assert (trial.plant.crash, trial.plant.cell, trial.chassis.heading) == ("", 0, RIGHT)


def test_it_keeps_still_while_a_flash_write_holds_up_the_tick():
    trial = Trial(STRAIGHT)
    trial.begin()
    trial.chassis.step(UP)
    trial.chassis.stop()
    pose = trial.plant.pose
    trial.world.chip.freeze(800_000)
    assert trial.plant.pose == pytest.approx(pose, abs=0.5)
