"""The interface between solver and body. Wheels, the grid simulator and mms each implement it."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.maze.record import Record
    from micromouse.maze.wallmap import WallMap


class Chassis:
    """A body that can look, step and drive a route.

    `begin`, `face` and `step` return a sighting (see `maze.wallmap`) of the cell that the
    robot is then in. Any method may raise `Crashed` or `Stopped`.
    """

    heading = 0  # the way that the body faces
    turns = 0  # quarter turns really made since `begin`
    rolls = False  # true if it takes corners without stopping, so that `face` costs time
    hurries = False  # true if it drives faster where it knows what to `expect`
    glances = False  # true if it reads walls in passing, which is less sure than to face them

    def begin(self, walls: "WallMap") -> int:
        """Start an exploration or a second run, standing in the start cell of `walls.course`.

        The mouse keeps `walls` up to date; the chassis may read it, to line up on walls.
        """
        raise NotImplementedError

    def face(self, direction: int) -> int:
        """Stand, turn that way, and look. The sighting includes `direction`."""
        raise NotImplementedError

    def do_on_the_move(self, job: "Callable[[], None]") -> None:
        """Slow work, for which a robot that rolls should not stand. It may put that off a step."""
        job()

    def expect(self, known: "Record") -> None:
        """If it `hurries`: the next steps will follow these cells, all of whose walls are known.

        The robot is in the first, and leaves it straight ahead or straight back.
        """
        raise NotImplementedError

    def step(self, direction: int) -> int:
        """Enter the next cell that way, turning as needed, or raise `Bump`.

        It may return at that cell's edge, still rolling; if no step follows in time, the
        robot brakes at the centre.
        """
        raise NotImplementedError

    def stop(self) -> None:
        """Stand at the centre of this cell, so that flash memory can be written."""
        raise NotImplementedError

    def park(self) -> None:
        """Back in the start cell, take the start heading, ready for a second run."""
        raise NotImplementedError

    def drive(self, route: "Record", speed: str, diagonals: bool) -> "dict[str, float] | None":
        """After `begin`, drive a route at a speed level and stand in the goal.

        A robot on wheels gives more figures for the run.
        """
        raise NotImplementedError

    def release(self) -> None:
        """Cut the power to motors and emitters at once. Called on every way out."""
        raise NotImplementedError
