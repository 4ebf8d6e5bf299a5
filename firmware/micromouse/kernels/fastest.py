"""The kernel of `routes.fastest`, which explains the states and the tables.

Headings are 0 to 3 here, clockwise, so that a right turn adds 1 and a left turn adds 3.
"""

from micromouse.kernels import const, micropython, ptr8, ptr16

_STATES = const(12)  # of a cell
_CELL_MASK = const(0xFFFF)  # cells and their offsets are added modulo 0x10000
_RIGHT = const(1)
_LEFT = const(3)
# The parts of an index into `groups`. Joined after adds 1.
_GROUP_CELL = const(4)
_JOINED_BEFORE = const(2)
_GROUPS = const(12)


@micropython.viper
def sweep_times(
    exits: ptr8, view: int, offsets: ptr16, distance: ptr16, order: ptr16, count: int,
    straights: ptr16, diagonals: ptr16, groups: ptr16, least_per_move: int, best: int,
    times: ptr16, changed: ptr16,
) -> int:  # fmt: skip
    """One pass of Bellman-Ford over the first `count` cells of `order`, the last first.

    From each state whose bit is set in `changed`, follow its straight or diagonal. After each
    step of that, try every group of turns, and lower the time of the state in which it ends.
    Returns the best time to a goal, or -1 if no state had changed.
    """
    any_changed = 0
    while count:
        count -= 1
        origin = order[count]
        state = 0
        while changed[origin]:
            while not (changed[origin] >> state) & 1:
                state += 1
            changed[origin] ^= 1 << state
            any_changed = 1
            start_time = times[_STATES * origin + state]
            cell = origin
            heading = state & 3
            # A diagonal is a zigzag through the cells. This is its next turn; 0 on a straight.
            zigzag = 2 * (state >> 2) - 1 if state >> 2 else 0
            length = 0
            while True:
                time = start_time + (diagonals[length] if zigzag else straights[length])
                if time + least_per_move * distance[cell] >= best:
                    break
                if not zigzag:
                    if not distance[cell]:
                        best = time
                        if time < times[_STATES * cell + heading]:
                            times[_STATES * cell + heading] = time
                        break
                    if not (exits[cell] >> view >> heading) & 1:
                        break
                    cell = (cell + offsets[1 << heading]) & _CELL_MASK
                turn = zigzag if zigzag else _RIGHT
                while turn <= _LEFT:  # both turns after a straight, and only one after a diagonal
                    beyond = cell
                    new_heading = (heading + turn) & 3
                    group = _GROUP_CELL + _JOINED_BEFORE if zigzag else _GROUP_CELL
                    while group < _GROUPS and (exits[beyond] >> view >> new_heading) & 1:
                        beyond = (beyond + offsets[1 << new_heading]) & _CELL_MASK
                        for joined_after in range(2):
                            # Joined, a right turn ends in kind 2 (8), and a left in kind 1 (4).
                            end = new_heading + (10 - 2 * turn) * joined_after
                            if time + groups[group + joined_after] < times[_STATES * beyond + end]:
                                times[_STATES * beyond + end] = time + groups[group + joined_after]
                                changed[beyond] |= 1 << end
                        new_heading = (new_heading + turn) & 3
                        group += _GROUP_CELL
                    turn += 4 if zigzag else _LEFT - _RIGHT
                if zigzag:
                    heading = (heading + zigzag) & 3
                    if not (exits[cell] >> view >> heading) & 1:
                        break
                    cell = (cell + offsets[1 << heading]) & _CELL_MASK
                    zigzag ^= _LEFT ^ _RIGHT  # the other turn
                length += 1
            state = 0  # a loop can lead back to this cell
    return best if any_changed else -1
