"""Kernels for `search`: the path to take, and the walls that are still to be verified."""

from micromouse.kernels import const, micropython, ptr8, ptr16, ptr32

_ALL = const(15)  # `directions.ALL`
_CELL_MASK = const(0xFFFF)  # cells and their offsets are added modulo 0x10000
_UNREACHED = const(0xFFFF)


@micropython.viper
def cheapest_path(entered_by: ptr8, cell: int, direction: int, finder: object) -> int:
    """A* from `cell`, facing `direction`, to one of a `PathFinder`'s targets.

    A cell's priority is the cost of the path to it, plus a weight times its heuristic distance.
    `entered_by` gets the direction in which each cell is first reached. During the search `path`
    and `priorities` are the open list, sorted with the best cell last. Then `path` gets the
    directions, with the first last. Returns their number: 0 if no target is in reach.
    """
    exits = ptr8(finder.belief.exits)
    walls = ptr8(finder.belief.walls.cells)
    offsets = ptr16(finder.belief.offsets)
    view = int(finder.view)
    targets = ptr8(finder.targets)
    distance = ptr16(finder.heuristic.distance)
    path = ptr16(finder.path)
    priorities = ptr32(finder.priorities)
    distance_weight = int(finder.weights.goal_distance)
    step_costs = ptr8(finder.weights.first_step_costs)
    later_step_costs = ptr8(finder.weights.step_costs)
    turn_costs = ptr8(finder.weights.turn_costs)
    start = cell
    entered_by[cell] = direction
    cost = 0
    open_cells = 0
    while True:
        gaps = (exits[cell] >> view) & _ALL
        while gaps:
            direction = gaps & (0 - gaps)  # the lowest bit
            gaps ^= direction
            beyond = (cell + offsets[direction]) & _CELL_MASK
            if not entered_by[beyond]:
                entered_by[beyond] = direction
                priority = cost + turn_costs[entered_by[cell] | direction]
                priority += step_costs[(direction << 4) | (walls[beyond] >> 4)]
                priority += distance_weight * distance[beyond]
                index = open_cells
                while index and priorities[index - 1] < priority:  # an insertion sort
                    priorities[index] = priorities[index - 1]
                    path[index] = path[index - 1]
                    index -= 1
                priorities[index] = priority
                path[index] = beyond
                open_cells += 1
        if not open_cells:
            return 0
        open_cells -= 1
        cell = path[open_cells]
        if targets[cell]:
            break
        cost = priorities[open_cells] - distance_weight * distance[cell]
        step_costs = later_step_costs
    length = 0
    while cell != start:
        path[length] = entered_by[cell]
        length += 1
        cell = (cell - offsets[entered_by[cell]]) & _CELL_MASK
    return length


@micropython.viper
def count_unverified(marks: ptr8, cell: int, distance: ptr16, owner: object) -> int:
    """Follow every shortest route from `cell` to a goal, breadth first, for `UnverifiedWalls`.

    Its `queue` gets the cells on them, and its `counts` the fewest unverified walls on the way to
    each. `marks` is all zero at first. Its high nibbles get the directions that lead nearer to
    the goal. Returns the length of the queue.
    """
    exits = ptr8(owner.belief.exits)
    offsets = ptr16(owner.belief.offsets)
    verified = ptr8(owner.verified)
    counts = ptr16(owner.counts)
    queue = ptr16(owner.queue)
    queue[0] = cell
    counts[cell] = 0
    head = 0
    tail = 1
    while head < tail:
        cell = queue[head]
        head += 1
        nearer = 0
        gaps = exits[cell] & _ALL
        while gaps:
            direction = gaps & (0 - gaps)  # the lowest bit
            gaps ^= direction
            beyond = (cell + offsets[direction]) & _CELL_MASK
            if distance[beyond] < distance[cell]:
                nearer |= direction
                count = counts[cell]
                if not (verified[cell] >> 4) & direction:
                    count += 1
                if not marks[beyond]:
                    marks[beyond] = 1  # it is in the queue
                    queue[tail] = beyond
                    tail += 1
                    counts[beyond] = count
                elif count < counts[beyond]:
                    counts[beyond] = count
        marks[cell] = nearer << 4
    return tail


@micropython.viper
def mark_unverified(marks: ptr8, counts: ptr16, cells: int, owner: object) -> int:
    """After `count_unverified`, go backwards over the first `cells` of the queue.

    A route is dropped if it leads to a cell whose count is UNREACHED, or if it has more unverified
    walls than need be. On the rest, both sides of each unverified wall are set in `marks`.
    """
    offsets = ptr16(owner.belief.offsets)
    verified = ptr8(owner.verified)
    queue = ptr16(owner.queue)
    while cells:
        cells -= 1
        cell = queue[cells]
        gaps = marks[cell] >> 4
        marks[cell] = 0
        so_far = counts[cell]
        counts[cell] = _UNREACHED  # unless a route that is kept goes on from here
        while gaps:
            direction = gaps & (0 - gaps)  # the lowest bit
            gaps ^= direction
            beyond = (cell + offsets[direction]) & _CELL_MASK
            if (verified[cell] >> 4) & direction:
                if counts[beyond] == so_far:
                    counts[cell] = so_far
            elif counts[beyond] == so_far + 1:
                counts[cell] = so_far
                marks[cell] |= direction
                marks[beyond] |= ((direction << 2) | (direction >> 2)) & _ALL  # the opposite
    return 0
