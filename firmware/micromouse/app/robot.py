"""The robot on a board: the saved settings, the hardware built from them, and the mission."""

import gc

import micropython

from micromouse.app.console import CTRL_C, NO_INTERRUPT, Console, say
from micromouse.app.hardware import build
from micromouse.errors import SOLVED, Refused
from micromouse.kernels import const
from micromouse.maze.buffers import release_buffers
from micromouse.maze.directions import DIRECTIONS
from micromouse.maze.wallmap import WallMap
from micromouse.mission import REST_MS, Mission, record_capacity, reserve_buffers
from micromouse.run import Run
from micromouse.settings import FASTEST, FLOOD
from micromouse.storage import saved
from micromouse.storage.history import add_to_history
from micromouse.storage.log import ROWS, Log
from micromouse.strategies import BUILT_IN, name_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.strategies.guard import Guard

_UNTRUSTED_STEPS = const(4)  # the last ones of a run that went wrong
# What a run needs of the heap besides a user's strategy: for each step of the record, and in all.
_BYTES_PER_STEP = const(3)
_WORKING_BYTES = const(16_000)
# With less free, the garbage needs the room more than the log does. A 32x32 search and the whole
# log take 22 KB of this on an emulated Pico, and must leave 30 KB.
_SHORT_OF_BYTES = const(54_000)
_NO_SPARE_BYTES = const(24_000)  # with less, holding any back would be what fills the heap
_SHORT_LOG_ROWS = const(50)


class Robot:
    """With `reports`, it prints its progress on the serial port. For `has_tool`, see `Console`."""

    def __init__(self, reports: bool = False, has_tool: bool = False) -> None:
        self._reports, self._has_tool = reports, has_tool
        self._mission: Mission | None = None
        self._saved_run: Run | None = None
        self.settings = saved.load_settings()
        self.hardware = build(self.settings.profile, self.settings.course)
        self._rested_ms = 0
        reserve_buffers(self.settings)
        self._load_code()
        self._chassis = self.hardware.chassis
        gc.collect()
        self._free_bytes = gc.mem_free()
        rows = _SHORT_LOG_ROWS if self._free_bytes < _SHORT_OF_BYTES else ROWS
        self._log = Log(self.settings.profile, self.hardware.loop, rows)
        self.console = Console(self.hardware.clock, self._has_tool)

    def starting_map(self, speed: str, resume: bool) -> "WallMap | None":
        """For an exploration. Refuses now if need be, before anything moves."""
        self._check_ready(speed)
        saved.check_room(self.settings.course)
        if not resume:
            return None
        return _trusted_map(self._on_this_course(saved.newest_run(borrows=True)))

    def solved_run(self, speed: str) -> Run:
        """For a second run. Refuses now if need be, before anything moves."""
        self._check_ready(speed)
        return self._on_this_course(saved.solved_run(borrows=True))

    def __enter__(self) -> Mission:
        """A mission for one run, after which the log is saved.

        A `with` block, not a call: the search, the control and the tick need all the stack.
        """
        clock, motors = self.hardware.clock, self.hardware.motors
        if motors and motors.battery:
            motors.battery.check()  # before the run begins, so that the saved run is not replaced
        gc.collect()
        clock.sleep_ms(self._rested_ms - clock.now_ms())
        self._log.clear()
        self._mission = Mission(self.settings, self._chassis, clock, self._save, self._report)
        if self.settings.strategy not in BUILT_IN:
            self._guard(self._mission)
        elif self._free_bytes < _SHORT_OF_BYTES:
            # `flash` has checked that a built-in strategy fits, so less need be held back.
            self._mission.spare_blocks = int(self._free_bytes > _NO_SPARE_BYTES)
        return self._mission

    def __exit__(self, kind: object, error: "BaseException | None", traceback: object) -> None:
        self.hardware.release()
        mission, run = self._mission, self._saved_run
        self._mission = self._saved_run = None  # the next run needs their memory
        if mission and run:
            self._save_log(run, error or mission.error)
        micropython.kbd_intr(CTRL_C)
        self.console.leave_tool()
        self._rested_ms = self.hardware.clock.now_ms() + REST_MS
        if isinstance(error, MemoryError) and mission and mission.guard:
            self._blame_strategy(mission.guard)
        if isinstance(error, MemoryError):
            raise Refused("the board's memory is too small for this maze. Choose a smaller one.")

    def calibrate_sensors(self) -> None:
        """In the start cell. It takes the runs' memory, so the board must restart afterwards."""
        release_buffers()
        gc.collect()
        from micromouse.calibration.prompts import unattended
        from micromouse.calibration.steps import calibrate

        profile = self.settings.profile
        values = calibrate(self.hardware, profile, self.settings.course, unattended(), True)
        saved.save_calibration(profile, values)

    def switch_off(self) -> None:
        self.hardware.release()
        self.hardware.panel.light(0)

    def _load_code(self) -> None:
        """Now, so that no run stands still for an import, and the free heap stays in one piece."""
        if self._has_tool:
            say("busy")  # compiling sources takes a chip some seconds
        if self.settings.strategy == FLOOD:
            from micromouse.strategies.flood_search import FloodSearch  # noqa: F401
        if self._has_tool:
            say("busy")
        if self.settings.route == FASTEST:
            from micromouse.search.fastest_route_walls import FastestRouteWalls  # noqa: F401

    def _guard(self, mission: Mission) -> None:
        from micromouse.app.board_guard import BoardGuard

        def save(message: str) -> None:
            mission.save_unfinished(name_of(self.settings.strategy) + ": " + message)
            assert self._saved_run
            self._save_log(self._saved_run, None)

        needed_bytes = _BYTES_PER_STEP * record_capacity(self.settings.course) + _WORKING_BYTES
        has_room = gc.mem_free() >= needed_bytes
        mission.guard = BoardGuard(self.hardware, self.console, save, mission.free_spare, has_room)

    def _blame_strategy(self, guard: "Guard") -> None:
        if guard.is_strategy_to_blame():
            name = name_of(self.settings.strategy)
            raise Refused(f"{name} leaves too little memory for the run. Keep less data in it.")

    def _report(self, event: str, text: str) -> None:
        if event == "stopping":  # a second Ctrl-C must not cut short the braking or the save
            micropython.kbd_intr(NO_INTERRUPT)
        if self._reports and event == "step":
            self.console.report_progress(event, text)
        elif self._reports and (self._has_tool or event != "stopping"):  # braking must not wait
            self.console.report(event, text)

    def _save(self, run: Run) -> None:
        try:
            saved.save_run(run)
        except KeyboardInterrupt:  # a tool that connects just now must not cost the run
            self._save(run)
            raise
        self._saved_run = run

    def _save_log(self, run: Run, error: "BaseException | None") -> None:
        try:
            self._log.save(run, error)
            add_to_history(run)
        except (Refused, MemoryError) as trouble:  # the run is saved, and matters more
            self.console.report("log", f"not saved: {trouble}")

    def _check_ready(self, speed: str) -> None:
        levels = self.settings.profile["speeds"]
        if speed not in levels:
            raise Refused(f"the robot has no speed '{speed}'. It has {', '.join(levels)}.")
        saved.check_runs()

    def _on_this_course(self, run: Run) -> Run:
        difference = saved.course_difference(run.course, self.settings.course)
        if difference:
            raise Refused(
                f"the saved run is from another course: its {difference} differs."
                + " Explore again, or flash the course that it was made on."
            )
        run.course.pitch_mm = self.settings.course.pitch_mm
        run.course.wall_mm = self.settings.course.wall_mm
        return run


def _trusted_map(run: Run) -> WallMap:
    """What a robot read while it was askew or in the air, before it noticed, is forgotten."""
    if run.outcome != SOLVED:
        for step in range(max(len(run.record) - _UNTRUSTED_STEPS, 0), len(run.record)):
            for direction in DIRECTIONS:
                run.walls.put(run.record[step], direction, None)
    return run.walls
