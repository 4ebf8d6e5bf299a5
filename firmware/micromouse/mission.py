"""The mission: explore, save, be back at the start, drive the route."""

from micromouse.chassis import Chassis
from micromouse.clock import Clock
from micromouse.errors import SOLVED, STOPPED, Bump, Crashed, Stopped
from micromouse.kernels import const
from micromouse.maze.belief import MazeBelief
from micromouse.maze.buffers import (
    COUNTS,
    FROM_START,
    KEYS,
    PATH,
    QUEUE,
    SIGHTINGS,
    STATES,
    TIMES,
    TO_GOAL,
    VOTES,
    record_buffer,
    reserve,
)
from micromouse.maze.course import Course
from micromouse.maze.directions import DIRECTIONS
from micromouse.maze.wallmap import WallMap
from micromouse.mouse import Mouse
from micromouse.robots.capabilities import Capabilities
from micromouse.routes.choice import choose_route
from micromouse.routes.timing import Timing, within_reach
from micromouse.run import Run
from micromouse.settings import FASTEST, FLOOD, LEFT_HAND, OWN, SAFE, SNAIL, Settings
from micromouse.strategies import BUILT_IN, name_of
from micromouse.strategies.attempt import SPARE_BLOCKS, Attempt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.maze.record import Record
    from micromouse.settings import Profile
    from micromouse.strategies.guard import Guard

REST_MS = 2000  # contests ask for this before a robot restarts itself
_STEP_US = const(900)  # what an RP2040 takes over the primitives and the record, for one move
_LEAST_RECORD_STEPS = const(4096)  # room for a strategy to wander in a small maze
_FLOOD_STEPS_PER_CELL = const(2)  # it walks about 1.1 in contest mazes, with sound sensors


def record_capacity(course: Course) -> int:
    """A wall follower enters a cell at most four times."""
    return max(4 * course.size + 2, _LEAST_RECORD_STEPS)


def expected_steps(settings: Settings) -> int:
    """What memory is set aside for. A longer run takes more while it goes on."""
    cells = settings.course.size
    return (_FLOOD_STEPS_PER_CELL * cells if settings.strategy == FLOOD else 4 * cells) + 2


def reserve_buffers(settings: Settings) -> None:
    """For a board, before its heap is in pieces."""
    cells, steps = settings.course.size, expected_steps(settings)
    lengths = [(record_buffer(cells), steps), (SIGHTINGS, steps)]
    lengths.append((VOTES, 4 * cells))
    per_cell = TO_GOAL + (KEYS, QUEUE)
    lengths += [(buffer, cells) for buffer in per_cell]
    if settings.strategy == FLOOD:
        lengths += [(buffer, cells) for buffer in (FROM_START[0], PATH)]
    if settings.route == FASTEST:
        lengths.insert(0, (TIMES, STATES * cells))
    elif settings.strategy == FLOOD:
        lengths.append((COUNTS, cells))
    reserve(lengths)


def ends_at_home(run: Run) -> bool:
    return len(run.record) > 0 and run.record[len(run.record) - 1] == run.course.start


def _timing_part(profile: "Profile", course: Course, speed: str) -> "Profile":
    """As much of the profile as it takes to time and replay the route as it was driven."""
    part = {name: profile[name] for name in ("body", "search")}
    part["speeds"] = {speed: within_reach(profile["speeds"][speed], profile)}
    part["sensors"] = {place: {"kind": one["kind"]} for place, one in profile["sensors"].items()}
    if "encoders" in profile:
        part["encoders"] = {}
    part["capabilities"] = Capabilities(profile, course).to_dict()
    return part


class Mission:
    """`save` is called only while the robot stands.

    `report` is given an event (explore, step, goal, rest, run, stopping or end) and a few words
    on it.
    """

    def __init__(
        self,
        settings: Settings,
        chassis: Chassis,
        clock: Clock,
        save: "Callable[[Run], None]",
        report: "Callable[[str, str], None] | None" = None,
    ) -> None:
        self.settings = settings
        self.chassis = chassis
        self.clock = clock
        self.speed = SAFE
        self.error: BaseException | None = None  # one that the run swallowed, for the log
        self.guard: Guard | None = None  # for a user's strategy, where a board has its own
        self.spare_blocks = SPARE_BLOCKS  # see `Attempt`
        self._save = save
        self._report = report or (lambda event, text: None)
        self._began_ms = 0
        self._ended_ms = 0
        self._run = Run(settings.course, 0)

    def explore(self, resume: "WallMap | None" = None, speed: str = SAFE) -> Run:
        """Explore from an empty map, or from `resume`. `speed` is the level to plan for."""
        settings = self.settings
        user_strategy = settings.user
        if not (user_strategy or settings.strategy in BUILT_IN):
            from micromouse.strategies.user_file import read_strategy

            user_strategy = read_strategy(settings.strategy)
        self.speed = speed
        capacity = record_capacity(settings.course)
        run = self._run = Run(settings.course, capacity, True, expected_steps(settings))
        run.strategy = name_of(settings.strategy)
        run.route_kind = settings.route
        run.robot = settings.profile["name"]
        if resume:
            run.walls_before = bytes(resume.cells)
            run.walls = WallMap(settings.course, resume.cells)
        mouse = Mouse(self.chassis, run, self._on_step)
        self._report("explore", run.strategy)
        attempt = self._attempt = Attempt(run, self.chassis, self._report, self.spare_blocks)
        try:
            with attempt:
                self._began_ms = self.clock.now_ms()
                if user_strategy:
                    mouse.begin()
                    user_strategy(mouse, self.guard)
                else:
                    # Its arrays come first: once the robot has moved, the free heap is in pieces.
                    strategy = self._built_in_strategy(mouse)
                    mouse.begin()
                    strategy()
                self._end_exploration(mouse)
        finally:
            strategy = None  # type: ignore[assignment]  # planning needs its memory
            self._ended_ms, self.error = self.clock.now_ms(), attempt.error
            self._count_exploration()
            if attempt.is_sensor_fault:
                self._forget_way_out(mouse.here)
            try:
                self._plan(mouse.belief, mouse.own_route if run.outcome == SOLVED else None)
            except MemoryError as error:
                if run.outcome == SOLVED:
                    run.outcome, self.error = STOPPED, error
                    run.message = "the memory is full, so no route was planned"
            finally:
                self._finish()
        return run

    def rest(self, run: Run) -> None:
        """Stand until the rest is over. Planning and saving count towards it."""
        self._report("rest", "")
        self.clock.sleep_ms(self._ended_ms + REST_MS - self.clock.now_ms())

    def second_run(self, run: Run, speed: str = SAFE) -> Run:
        """Drive from the start cell. After a mishap the run keeps its route."""
        self._run = run
        run.run = None
        is_own = run.route_kind == OWN and not self.settings.is_route_given
        if not is_own and (run.route_kind != self.settings.route or run.route_kind == FASTEST):
            self.speed = speed
            self._plan(MazeBelief(run.walls))
        self._report("run", speed)
        if run.outcome != SOLVED:  # a solved exploration's message still holds
            run.message = ""
        attempt = Attempt(run, self.chassis, self._report, self.spare_blocks)
        try:
            with attempt:
                run.profile = _timing_part(self.settings.profile, run.course, speed)
                self.chassis.begin(run.walls)
                self._began_ms = self.clock.now_ms()
                try:
                    figures = self.chassis.drive(run.route, speed, run.route_kind == FASTEST)
                except Bump as bump:
                    raise Crashed(f"the route is blocked: {bump}")
                run.run = {
                    "moves": len(run.route) - 1,
                    "turns": self.chassis.turns,
                    "seconds": self._seconds(),
                    "speed": speed,
                }
                run.run.update(figures or {})
        finally:
            self._ended_ms, self.error = self.clock.now_ms(), attempt.error
            self._finish()
        return run

    def free_spare(self) -> None:
        """During an exploration: give up the memory that is held back for braking and saving."""
        self._attempt.free_spare()

    def save_unfinished(self, message: str) -> None:
        """Save the exploration so far, with the message that holds if no other save follows."""
        run = self._run
        self._count_exploration()
        run.message = message
        self._save(run)
        run.message = ""

    def _built_in_strategy(self, mouse: Mouse) -> "Callable[[], None]":
        """Returned and not called, which saves a frame. Only the one in use is imported."""
        settings, clock = self.settings, self.clock
        if settings.strategy == SNAIL:
            from micromouse.strategies.snail_sweep import SnailSweep

            return SnailSweep(mouse).explore
        if settings.strategy != FLOOD:
            from micromouse.strategies.wall_follower import left_hand, right_hand

            mouse.watch_for_circles()
            return lambda: left_hand(mouse) if settings.strategy == LEFT_HAND else right_hand(mouse)
        from micromouse.search.time_budget import TimeBudget
        from micromouse.strategies.flood_search import FloodSearch

        fastest = None
        if settings.route == FASTEST:
            from micromouse.routes.fastest import FastestPlanner
            from micromouse.search.fastest_route_walls import FastestRouteWalls

            planner = FastestPlanner(mouse.belief, settings, self.speed, clock)
            fastest = FastestRouteWalls(planner, self.chassis.do_on_the_move)
        limit_s = settings.profile["contest"]["time_limit_s"] if clock.counts else 0
        run_s_a_move = Timing(settings.profile, settings.course, SAFE, False).most_seconds_a_move()
        budget = TimeBudget(mouse.belief, clock, self._began_ms, limit_s, run_s_a_move)
        sees_sides = Capabilities(settings.profile, settings.course).sees_sides
        return FloodSearch(
            mouse, clock, sees_sides, budget, fastest, self._on_goal, self._on_time_spent
        ).explore

    def _on_goal(self) -> None:
        """Keep the map, in case the robot does not get home."""
        run = self._run
        self.chassis.stop()
        self._report("goal", run.course.place(run.record[run.goal_step]))
        self._attempt.free_spare()
        self.save_unfinished("it reached the goal, and was switched off before it was home")
        self._attempt.take_spare()

    def _on_time_spent(self) -> None:
        self._run.message = "the time for searching was spent, so a better route may exist"

    def _on_step(self, moves: int) -> None:
        self.clock.charge(_STEP_US)
        self._report("step", str(moves))

    def _seconds(self) -> float:
        """Rounded in integers, so that a board and a laptop agree."""
        return (self.clock.now_ms() - self._began_ms + 5) // 10 / 100

    def _end_exploration(self, mouse: Mouse) -> None:
        run = self._run
        if run.strategy == SNAIL:
            run.goal_step = len(run.record) - 1
        if run.goal_step < 0:
            place = run.course.place(mouse.here)
            raise Stopped(f"{run.strategy}: explore() returned at {place}, before the goal")
        if self.settings.is_route_given:
            mouse.own_route = None
        elif mouse.own_route is not None:
            from micromouse.strategies.own_route import check_own_route

            check_own_route(run.strategy, mouse.own_route, mouse.belief)
        self.chassis.stop()
        self._count_exploration()
        if mouse.here == run.course.start:
            self.chassis.park()

    def _forget_way_out(self, cell: int) -> None:
        """To a dead sensor, any wall of the boundary looks like the way out."""
        run = self._run
        if run.course.seeks_gap and run.goal_step == len(run.record) - 1:
            run.goal_step = -1
            for direction in DIRECTIONS:
                if run.course.outward(cell) & direction:
                    run.walls.put(cell, direction, None)

    def _count_exploration(self) -> None:
        run = self._run
        if run.outcome != SOLVED:  # a solved one was counted before it turned round to park
            run.explore["moves"] = max(len(run.record) - 1, 0)
            run.explore["turns"] = self.chassis.turns
            run.explore["seconds"] = self._seconds()

    def _plan(self, belief: MazeBelief, own: "Record | None" = None) -> None:
        if self._run.goal_step >= 0:
            choose_route(self._run, belief, self.settings, self.speed, self.clock, own)

    def _finish(self) -> None:
        self._save(self._run)
        self._report("end", self._run.outcome)
