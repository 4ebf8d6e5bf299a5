"""The check of a route that a user's strategy has set, against the robot's map."""

from micromouse.errors import Stopped
from micromouse.maze.belief import MazeBelief
from micromouse.maze.record import Record


def check_own_route(strategy: str, route: Record, belief: MazeBelief) -> None:
    """Raises `Stopped` unless it walks from the start to a goal, through gaps that were seen."""
    fault = _fault(route, belief)
    if fault:
        raise Stopped(f"{strategy}: the route given to set_route() {fault}")


def _fault(route: Record, belief: MazeBelief) -> str:
    course, walls = route.course, belief.walls
    if not len(route) or route[0] != course.start:
        return f"must begin at the start, {course.place(course.start)}"
    for step in range(1, len(route)):
        cell, beyond = route[step - 1], route[step]
        direction = course.direction(cell, beyond)
        if course.neighbour(cell, direction) != beyond:
            fault = "which are not next to each other"
        elif walls.is_wall(cell, direction):
            fault = "through a wall"
        elif not walls.is_open(cell, direction):
            fault = "where the robot has not seen if there is a wall"
        else:
            continue
        return f"goes from {course.place(cell)} to {course.place(beyond)}, {fault}"
    last = route[len(route) - 1]
    return "" if belief.is_goal(last) else f"ends at {course.place(last)}, which is no goal"
