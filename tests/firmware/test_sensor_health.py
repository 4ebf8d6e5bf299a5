from micromouse.sensing.health import SensorHealth

LEFT, RIGHT = 0, 1


class Reflective:
    is_reflective = True

    def shows_something(self, value):
        return value > 0


def dead_after_two_misses(reading_between):
    """The left sensor misses two walls, while the right one sees all along."""
    health = SensorHealth([Reflective(), Reflective()], [LEFT, RIGHT])
    health.note_miss(LEFT, 1)
    health.update([reading_between, 900], [10, 10])
    health.note_miss(LEFT, 2)
    health.update([0, 900], [20, 20])
    return health.dead_sensor(False)


def test_a_sensor_that_misses_two_walls_in_a_row_is_dead():
    assert dead_after_two_misses(0) == LEFT


def test_a_miss_is_forgotten_once_the_sensor_sees_something():
    assert dead_after_two_misses(900) == -1
