"""Kernels for `maze`: the flood, and the votes on walls."""

from micromouse.kernels import micropython, ptr8, ptr16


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

    Returns how many cells it reached; `queue` then holds them, nearest first.
    """
    tail = cell
    ways = ptr8(owner.survey.ways)
    shift = int(owner.view)
    width = int(owner.survey.course.width)
    cell = int(owner.survey.course.size)
    while cell:
        cell -= 1
        distance[cell] = 0xFFFF
    for head in range(tail):
        distance[queue[head]] = 0
    head = 0
    while head ^ tail:
        cell = queue[head]
        head += 1
        further = distance[cell] + 1
        gaps = ways[cell] >> shift
        # Only FAR carries into bit 16, and viper shifts faster than it compares.
        if gaps & 1 and (distance[cell + width] + 1) >> 16:
            distance[cell + width] = further
            queue[tail] = cell + width
            tail += 1
        if gaps & 2 and (distance[cell + 1] + 1) >> 16:
            distance[cell + 1] = further
            queue[tail] = cell + 1
            tail += 1
        if gaps & 4 and (distance[cell - width] + 1) >> 16:
            distance[cell - width] = further
            queue[tail] = cell - width
            tail += 1
        if gaps & 8 and (distance[cell - 1] + 1) >> 16:
            distance[cell - 1] = further
            queue[tail] = cell - 1
            tail += 1
    return tail


@micropython.viper
def vote(cell: int, sighting: int, weight: int, survey: object) -> int:
    """Add `weight` votes for each wall in a sighting; with 0, hold those walls unknown.

    A tally is 128 for a tie, and leads by at most 4, so that a wall which has been misread for
    long can still be put right. Returns what changed in `walls[cell]`, plus 256 for each vote
    against a majority.
    """
    tallies = ptr8(survey.tallies)
    walls = ptr8(survey.walls.cells)
    ways = ptr8(survey.ways)
    confirmed = ptr8(survey.confirmed)
    inward = ptr8(survey.inward)
    steps = ptr16(survey.steps)
    before = walls[cell]
    disagreements = 0
    for slot in range(4):
        if sighting >> 4 >> slot & 1:
            lead = tallies[4 * cell + slot] - 128
            votes = weight if sighting >> slot & 1 else 0 - weight
            if lead * votes < 0:
                disagreements += 1
            lead += votes
            if lead * lead > 16:
                lead = 4 if lead > 0 else -4
            side = cell
            facing = slot
            for _ in range(1 + (inward[cell] >> slot & 1)):  # both cells that share the wall
                tallies[4 * side + facing] = 128 + lead
                state = walls[side] & (0xFF ^ 0x11 << facing)
                confirmed[side] &= 0xFF ^ 0x10 << facing
                if lead * weight:
                    state |= (0x11 if lead > 0 else 0x10) << facing
                    if lead * lead > 1:
                        confirmed[side] |= 0x10 << facing
                walls[side] = state
                hoped = inward[side] & (state ^ 15)
                ways[side] = hoped | hoped << 4 & state
                side = (side + steps[1 << slot]) & 0xFFFF
                facing ^= 2
    return disagreements << 8 | before ^ walls[cell]
