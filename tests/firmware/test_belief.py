from micromouse.maze.belief import OPTIMISTIC, PESSIMISTIC, MazeBelief
from micromouse.maze.course import Course
from micromouse.maze.directions import DOWN, LEFT, RIGHT, UP
from micromouse.maze.flood import UNREACHED, Flood
from micromouse.maze.wallmap import WallMap, sighting

WALL, GAP = sighting(RIGHT, RIGHT), sighting(RIGHT, 0)


def believed(*sightings):
    belief = MazeBelief(WallMap(Course(width=2, height=2)))
    for seen in sightings:
        belief.add_sighting(0, seen)
    return belief


def test_a_wall_is_known_from_both_sides():
    walls = believed(WALL).walls
    assert walls.is_wall(0, RIGHT) and walls.is_wall(1, LEFT) and not walls.is_known(0, UP)


def test_a_tie_is_unknown_and_the_majority_is_believed():
    assert not believed(WALL, GAP).walls.is_known(1, LEFT)
    belief = believed(WALL, GAP, GAP)
    assert belief.walls.is_open(1, LEFT) and belief.disagreements == 1


def test_driving_through_outweighs_any_readings():
    belief = believed(*[WALL] * 300)
    belief.set_certain(0, RIGHT, False)
    assert belief.walls.is_open(0, RIGHT)


def test_two_readings_confirm():
    assert not believed(GAP).confirmed[1]
    assert believed(GAP, GAP).confirmed[1] == LEFT << 4


def test_a_wall_marked_unknown_stays_so_until_it_is_read_again():
    belief = believed(WALL)
    belief.mark_unknown(0, RIGHT)
    assert not belief.walls.is_known(0, RIGHT) and belief.exits[0] & RIGHT
    belief.add_sighting(0, WALL)
    assert belief.walls.is_wall(0, RIGHT) and belief.vote_margin(1, LEFT) == 2


def test_a_gap_in_the_boundary_is_no_way():
    assert believed(sighting(DOWN | LEFT, 0)).exits[0] == UP | RIGHT


def test_a_saved_map_gives_the_same_ways():
    belief = believed(WALL, sighting(UP, 0))
    assert MazeBelief(WallMap(belief.course, belief.walls.cells)).exits == belief.exits


def test_the_optimistic_flood_passes_unknown_walls_and_the_pessimistic_one_does_not():
    belief = believed(WALL, sighting(UP, 0))
    for view, distances in (
        (OPTIMISTIC, [0, 3, 1, 2]),
        (PESSIMISTIC, [0, UNREACHED, 1, UNREACHED]),
    ):
        flood = Flood(belief, view)
        flood.spread([0])
        assert list(flood.distance) == distances
