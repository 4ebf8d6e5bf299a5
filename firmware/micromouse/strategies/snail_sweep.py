"""Sweep an open floor in a spiral: inward from beside a wall, outward from the open."""

from micromouse.mouse import Mouse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class SnailSweep:
    def __init__(self, mouse: Mouse) -> None:
        self.mouse = mouse
        self.swept = bytearray(mouse.belief.course.size)
        self.swept[mouse.here] = 1

    def explore(self) -> None:
        mouse = self.mouse
        ahead, right, behind, left = (self._look_and_turn() for _ in range(4))
        if not (ahead or right or behind or left):
            self._outward()
        elif right and not left:
            self._inward(mouse.turn_left)
        else:
            self._inward(mouse.turn_right)

    def _inward(self, turn: "Callable[[], None]") -> None:
        """Straight on, and turn wherever a wall or a swept cell is ahead."""
        while self.mouse.wall_ahead():
            turn()
        while True:
            if not self._advance():
                turn()
                if not self._advance():
                    return

    def _outward(self) -> None:
        """Anticlockwise: turn left as soon as the cell on that side has not been swept."""
        moved = self._advance()
        while moved:
            self.mouse.turn_left()
            if self._is_swept_ahead():
                self.mouse.turn_right()
            moved = self._advance()

    def _advance(self) -> bool:
        mouse = self.mouse
        while not (self._is_swept_ahead() or mouse.wall_ahead()):
            if mouse.go_forward():
                self.swept[mouse.here] = 1
                return True
        return False

    def _is_swept_ahead(self) -> bool:
        ahead = self.mouse.belief.course.neighbour(self.mouse.here, self.mouse.heading)
        return ahead >= 0 and bool(self.swept[ahead])

    def _look_and_turn(self) -> bool:
        wall = self.mouse.wall_ahead()
        self.mouse.turn_right()
        return wall
