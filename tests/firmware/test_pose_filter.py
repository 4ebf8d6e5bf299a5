from math import cos, sin

from micromouse.localisation.pose_filter import HEADING, PoseFilter, X, Y

NO_NOISE = (0.0, 0.0, 0.0)


def test_it_follows_an_arc():
    estimate = PoseFilter()
    for _ in range(10):
        estimate.predict(10, 0.1, (), (), NO_NOISE)
    x, y, heading = estimate.state
    assert abs(x - 100 * sin(1)) + abs(y - 100 * (1 - cos(1))) + abs(heading - 1) < 0.01


def test_an_error_in_the_heading_grows_into_one_across_the_path():
    estimate = PoseFilter()
    estimate.reset(HEADING, 0.0, 0.01)
    for _ in range(10):
        estimate.predict(100, 0.0, (), (), NO_NOISE)
    assert abs(estimate.std_dev(((Y, 1.0),)) - 10) < 0.01
    assert estimate.std_dev(((X, 1.0),)) < 0.01
    assert estimate.observe(5, ((Y, 1.0),), 1e-4)
    assert abs(estimate.state[HEADING] - 0.005) < 1e-5


def test_two_equal_errors_meet_half_way():
    estimate = PoseFilter()
    estimate.reset(X, 0.0, 2.0)
    assert estimate.observe(6, ((X, 1.0),), 4)
    assert abs(estimate.state[X] - 3) + abs(estimate.std_dev(((X, 1.0),)) - 2**0.5) < 1e-5


def test_it_learns_an_added_state_from_the_pose():
    estimate = PoseFilter()
    too_far = estimate.add_state(0.0, 0.05)
    estimate.predict(1000, 0.0, ((too_far, 1000),), (), NO_NOISE)
    estimate.observe(20, ((X, 1.0),), 0.01)
    assert abs(estimate.state[too_far] - 0.02) < 1e-4


def test_it_drops_an_outlier():
    estimate = PoseFilter()
    estimate.reset(Y, 0.0, 3.0)
    assert not estimate.observe(20, ((Y, 1.0),), 4)
    assert estimate.state[Y] == 0


def test_a_combined_value_has_the_mean_and_the_variance_of_its_sum():
    estimate = PoseFilter()
    first, second = estimate.add_state(2.0, 3.0), estimate.add_state(10.0, 2.0)
    estimate.combine(first, ((first, 1.0), (second, -2.0)), 0.5)
    assert estimate.state[first] == -17.5 and estimate.std_dev(((first, 1.0),)) == 5
    assert estimate.std_dev(((first, 1.0), (second, 2.0))) == 3
