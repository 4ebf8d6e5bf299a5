"""What main.py, the tools and plain mpremote call on a board.

    mpremote exec "from micromouse import board; board.explore()"

Each function raises `Refused`, before anything moves, if it cannot do its job.
"""

from micromouse.app.console import outcome_text, say
from micromouse.errors import Refused
from micromouse.maze.course import Course
from micromouse.settings import SAFE, Settings
from micromouse.storage import saved
from micromouse.storage.container import exists, parse_json
from micromouse.strategies import BUILT_IN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from micromouse.app.robot import Robot
    from micromouse.run import Run
    from micromouse.settings import Profile


def boot() -> None:
    """Serve the buttons. With no robot chosen, say so and touch no pin."""
    try:
        robot = _robot(reports=False)
    except Refused as refusal:
        say("refused", str(refusal))
        return
    from micromouse.app.menu import Menu

    say("ready")
    try:
        Menu(robot).serve()
    finally:
        robot.switch_off()


def configure(
    robot: "str | Profile" = "gemini",
    strategy: "str | None" = None,
    route: "str | None" = None,
    **course: "Any",
) -> None:
    """Choose the robot, the strategy, the route, and the course by the names in `Course`.

    `robot` is a shipped profile's name, the path of one in JSON, or the profile itself.
    """
    _tidy_after_mip()
    profile = _read_profile(robot) if isinstance(robot, str) else robot
    try:
        settings = Settings(profile, Course.from_dict(course), strategy, route)
    except (TypeError, ValueError) as error:
        raise Refused(f"the course or the route is wrong: {error}.")
    _check_strategy(settings.strategy)
    saved.SETTINGS.save(saved.SETTINGS_PATH, saved.settings_facts(settings))


def check() -> None:
    """Load the strategy, and move nothing."""
    settings = saved.load_settings(calibrated=False)
    _check_strategy(settings.strategy)


def explore(speed: str = SAFE, resume: bool = False, pulse: bool = False) -> None:
    """Explore from an empty map or, with `resume`, from the saved one.

    `pulse` is for a tool that acknowledges what it reads: see `Console`.
    """
    robot = _robot(reports=True, pulse=pulse)
    walls = robot.starting_map(speed, resume)
    with robot as mission:
        run = mission.explore(walls, speed)
    _print_outcome(run)


def shortest(speed: str = SAFE, pulse: bool = False) -> None:
    """Drive the route of the newest solved run."""
    robot = _robot(reports=True, pulse=pulse)
    run = robot.solved_run(speed)
    with robot as mission:
        mission.second_run(run, speed)
    _print_outcome(run)


def arm(job: str, speed: str = SAFE, resume: bool = False) -> None:
    """Do 'explore' or 'shortest' once it is started by hand, and then serve the buttons."""
    if job not in ("explore", "shortest"):
        raise Refused(f"a robot is armed for explore or shortest, not for '{job}'.")
    robot = _robot(reports=False)
    from micromouse.app.menu import EXPLORE, RESUME, RUN, Menu

    try:
        menu = Menu(robot)
        menu.arm(RUN if job == "shortest" else RESUME if resume else EXPLORE, speed)
        menu.serve()
    finally:
        robot.switch_off()


def show() -> None:
    """Print the newest run."""
    run = saved.newest_run()
    _print_outcome(run)
    for name in ("record", "pruned", "route"):
        print("[%s]" % name, end="")
        for piece in getattr(run, name).pieces():
            print("", *piece, end="")
        print()


def erase() -> None:
    """Forget the runs. The settings and the calibration stay."""
    saved.erase_runs()


def _robot(reports: bool, pulse: bool = False) -> "Robot":
    _tidy_after_mip()
    saved.load_settings()  # after half a flash, the import below might fail in any way
    if pulse:
        say("busy")  # compiling sources takes a chip some seconds
    from micromouse.app.robot import Robot

    return Robot(reports, pulse)


def _tidy_after_mip() -> None:
    if __file__.endswith(".py") and exists(saved.MIP_LIST_PATH):
        from micromouse.storage.leftovers import remove_leftovers

        remove_leftovers(saved.MIP_LIST_PATH)


def _check_strategy(name_or_path: str) -> None:
    if name_or_path not in BUILT_IN:
        from micromouse.strategies.user_file import read_strategy

        read_strategy(name_or_path)


def _print_outcome(run: "Run") -> None:
    say("outcome", outcome_text(run.outcome, run.message))


def _read_profile(robot: str) -> "Profile":
    shipped = __file__.rpartition("/")[0] + "/robots/" + robot + ".json"
    try:
        with open(robot if robot.endswith(".json") else shipped, "rb") as file:
            profile: Profile = parse_json(file.read())
    except (OSError, ValueError):
        raise Refused(
            f"cannot read the robot '{robot}'. Give a shipped one's name or a .json file."
        )
    return profile
