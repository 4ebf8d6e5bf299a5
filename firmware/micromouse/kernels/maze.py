"""Kernels for `maze`: the flood, and the votes on walls."""

from micromouse.kernels import const, micropython, ptr8, ptr16

TIE = const(128)  # a wall's entry in `votes` while neither side leads
_MOST_MARGIN = const(4)  # votes; a wall that has been misread for long can still be put right
_UP = const(1)
_RIGHT = const(2)
_DOWN = const(4)
_LEFT = const(8)
_ALL = const(15)
_SEEN = const(0x10)  # in a sighting, for UP. The other directions are shifted left
_SEEN_WALL = const(0x11)
_CELL_MASK = const(0xFFFF)  # cells and their offsets are added modulo 0x10000
_UNREACHED = const(0xFFFF)


@micropython.viper
def fill(numbers: ptr16, count: int, value: int) -> int:
    for index in range(count):
        numbers[index] = value
    return count


@micropython.viper
def fill_bytes(numbers: ptr8, count: int, value: int) -> int:
    for index in range(count):
        numbers[index] = value
    return count


@micropython.viper
def flood(distance: ptr16, queue: ptr16, cell: int, owner: object) -> int:
    """Fill a `Flood`'s `distance` from the cells in `queue`, of which there are `cell` at first.

    A breadth-first search. `cell` is then used again, as only the arguments are in registers.
    Returns how many cells it reached; `queue` then holds them, nearest first.
    """
    tail = cell
    exits = ptr8(owner.belief.exits)
    view = int(owner.view)
    width = int(owner.belief.course.width)
    cell = int(owner.belief.course.size)
    while cell:
        cell -= 1
        distance[cell] = _UNREACHED
    for head in range(tail):
        distance[queue[head]] = 0
    head = 0
    while head ^ tail:  # `!=`, but faster
        cell = queue[head]
        head += 1
        further = distance[cell] + 1
        gaps = exits[cell] >> view
        # Only UNREACHED carries into bit 16, and viper shifts faster than it compares.
        if gaps & _UP and (distance[cell + width] + 1) >> 16:
            distance[cell + width] = further
            queue[tail] = cell + width
            tail += 1
        if gaps & _RIGHT and (distance[cell + 1] + 1) >> 16:
            distance[cell + 1] = further
            queue[tail] = cell + 1
            tail += 1
        if gaps & _DOWN and (distance[cell - width] + 1) >> 16:
            distance[cell - width] = further
            queue[tail] = cell - width
            tail += 1
        if gaps & _LEFT and (distance[cell - 1] + 1) >> 16:
            distance[cell - 1] = further
            queue[tail] = cell - 1
            tail += 1
    return tail


@micropython.viper
def vote(cell: int, sighting: int, weight: int, belief: object) -> int:
    """Add `weight` votes for each wall in a sighting; with 0, mark those walls unknown.

    `votes` has four entries a cell: TIE, plus the votes for a wall, less those for a gap.
    Returns the bits that changed in `walls[cell]`, plus 256 for each vote against a majority.
    """
    votes = ptr8(belief.votes)
    walls = ptr8(belief.walls.cells)
    exits = ptr8(belief.exits)
    confirmed = ptr8(belief.confirmed)
    inner_sides = ptr8(belief.inner_sides)
    offsets = ptr16(belief.offsets)
    before = walls[cell]
    disagreements = 0
    for bit in range(4):  # of the direction
        if sighting & (_SEEN << bit):
            margin = votes[4 * cell + bit] - TIE
            added = weight if (sighting >> bit) & 1 else 0 - weight
            if margin * added < 0:
                disagreements += 1
            margin += added
            if margin * margin > _MOST_MARGIN * _MOST_MARGIN:
                margin = _MOST_MARGIN if margin > 0 else -_MOST_MARGIN
            owner = cell
            side = bit
            for _ in range(1 + ((inner_sides[cell] >> bit) & 1)):  # both cells that share the wall
                votes[4 * owner + side] = TIE + margin
                state = walls[owner] & (0xFF ^ (_SEEN_WALL << side))
                confirmed[owner] &= 0xFF ^ (_SEEN << side)
                if margin * weight:
                    state |= (_SEEN_WALL if margin > 0 else _SEEN) << side
                    if margin * margin > 1:
                        confirmed[owner] |= _SEEN << side
                walls[owner] = state
                optimistic = inner_sides[owner] & (state ^ _ALL)
                exits[owner] = optimistic | ((optimistic << 4) & state)  # and those seen to be open
                owner = (owner + offsets[1 << bit]) & _CELL_MASK
                side ^= 2  # the opposite one
    return (disagreements << 8) | (before ^ walls[cell])
