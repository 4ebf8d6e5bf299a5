"""The route with the fewest cells, and of those the one with the fewest turns."""

from micromouse.maze.buffers import QUEUE, borrow
from micromouse.maze.directions import DIRECTIONS, quarter_turns
from micromouse.maze.flood import UNREACHED, Flood
from micromouse.maze.record import Record


def shortest_route(flood: Flood) -> Record:
    """Along a flood from the goals; empty if it did not reach the start."""
    course = flood.belief.course
    length = flood.distance[course.start]
    if length == UNREACHED:
        return Record(course, 0)

    # For each cell, from the goal outward: the fewest turns still to come, and the ways
    # out of it that need no more. To arrive on any other heading costs one turn more.
    turns = borrow(QUEUE, course.size)
    best_exits = bytearray(course.size)
    for index in range(flood.reached):
        cell = flood.order[index]
        if flood.distance[cell] > length:
            break
        nearer = flood.nearer_directions(cell)
        fewest = UNREACHED if nearer else 0
        for direction in DIRECTIONS:
            if nearer & direction:
                beyond = cell + course.offsets[direction]
                must_turn = flood.distance[beyond] and not best_exits[beyond] & direction
                count = turns[beyond] + (1 if must_turn else 0)
                if count < fewest:
                    fewest, best_exits[cell] = count, 0
                if count == fewest:
                    best_exits[cell] |= direction
        turns[cell] = fewest

    route = Record(course, length + 1)
    cell, heading = course.start, course.heading
    route.append(cell)
    for _ in range(length):
        heading = _least_turn(heading, best_exits[cell])
        cell += course.offsets[heading]
        route.append(cell)
    return route


def _least_turn(heading: int, exits: int) -> int:
    choices = [direction for direction in DIRECTIONS if exits & direction]
    return min(choices, key=lambda direction: abs(quarter_turns(heading, direction)))
