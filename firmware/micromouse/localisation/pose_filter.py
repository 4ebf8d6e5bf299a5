"""An extended Kalman filter for the pose, and for whatever else is added to its state.

The state begins with x, y and heading, and P is its covariance. A *jacobian* says how some
quantity changes with the state, as pairs of an index and a derivative; the others are zero.

    predict:  pose = f(pose, distance, turn)        P = F P F' + G N G'
    observe:  gain = P H' / (H P H' + variance)     state += gain * residual     P -= gain H P

F is f's derivative by the state, G that by distance and turn, N their noise, and H the jacobian.
"""

from math import cos, sin, sqrt

from micromouse.kernels import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Jacobian = Sequence[tuple[int, float]]

X = const(0)
Y = const(1)
HEADING = const(2)
OUTLIER_STD_DEVS = 3.5  # a residual beyond this is of something else; 1 in 2,000 is by chance


class PoseFilter:
    def __init__(self) -> None:
        self.state = [0.0, 0.0, 0.0]
        self._covariance = [[0.0] * 3 for _ in range(3)]

    def add_state(self, value: float, std_dev: float = 0.0) -> int:
        """Estimate one more quantity, which moving does not change. Gives its index."""
        for row in self._covariance:
            row.append(0.0)
        self._covariance.append([0.0] * len(self.state) + [std_dev * std_dev])
        self.state.append(value)
        return len(self.state) - 1

    def reset(self, index: int, value: float, std_dev: float) -> None:
        """Set a value, as known independently of all others."""
        self.state[index] = value
        rows = self._covariance
        for other in range(len(rows)):
            rows[index][other] = rows[other][index] = 0.0
        rows[index][index] = std_dev * std_dev

    def add_variance(self, variance: float, *indices: int) -> None:
        """Add one unknown error to each of these values, the same error to all of them."""
        for row in indices:
            for column in indices:
                self._covariance[row][column] += variance

    def combine(self, index: int, jacobian: "Jacobian", constant: float) -> None:
        """Replace one value by that weighted sum of the values, plus a constant."""
        cross_covariance, variance = self._cross_covariance(jacobian), 0.0
        for other, weight in jacobian:
            constant += weight * self.state[other]
            variance += weight * cross_covariance[other]
        self.state[index], cross_covariance[index] = constant, variance
        self._covariance[index] = cross_covariance
        for row, covariance in zip(self._covariance, cross_covariance):
            row[index] = covariance

    def std_dev(self, jacobian: "Jacobian") -> float:
        variance = 0.0
        for row, row_derivative in jacobian:
            for column, derivative in jacobian:
                variance += row_derivative * derivative * self._covariance[row][column]
        return sqrt(max(variance, 0.0))

    def predict(
        self,
        distance: float,
        turn: float,
        distance_jacobian: "Jacobian",
        turn_jacobian: "Jacobian",
        noise: "tuple[float, float, float]",
    ) -> None:
        """The robot has gone along one arc. The jacobians are by the added states only.

        `noise` is the distance's variance, its covariance with the turn, and the turn's variance.
        """
        state, rows = self.state, self._covariance
        half_turn = turn / 2
        chord = distance * sin(half_turn) / half_turn if half_turn else distance
        cosine, sine = cos(state[HEADING] + half_turn), sin(state[HEADING] + half_turn)
        east, north = chord * cosine, chord * sine
        state[X] += east
        state[Y] += north
        state[HEADING] += turn

        # F P. An error in the distance lengthens the chord, and one in its direction swings it.
        x_row, y_row, heading_row = rows[X], rows[Y], rows[HEADING]
        by_distance = self._cross_covariance(distance_jacobian)
        by_turn = self._cross_covariance(turn_jacobian)
        for column in range(len(rows)):
            longer, swing = by_distance[column], heading_row[column] + by_turn[column] / 2
            x_row[column] += cosine * longer - north * swing
            y_row[column] += sine * longer + east * swing
            heading_row[column] += by_turn[column]

        # (F P) F' + G N G'. Only the pose's own columns change, and the rest is symmetric.
        for row, g_distance, g_turn in (
            (x_row, cosine, -north / 2), (y_row, sine, east / 2), (heading_row, 0.0, 1.0),
        ):  # fmt: skip
            longer = g_distance * noise[0] + g_turn * noise[1]
            turned = g_distance * noise[1] + g_turn * noise[2]
            for index, derivative in distance_jacobian:
                longer += derivative * row[index]
            for index, derivative in turn_jacobian:
                turned += derivative * row[index]
            swing = row[HEADING] + turned / 2
            row[X] += cosine * longer - north * swing
            row[Y] += sine * longer + east * swing
            row[HEADING] += turned
        for index in range(3, len(rows)):
            row = rows[index]
            row[X], row[Y], row[HEADING] = x_row[index], y_row[index], heading_row[index]

    def observe(
        self,
        residual: float,
        jacobian: "Jacobian",
        variance: float,
        weight: float = 1.0,
        most_std_devs: float = OUTLIER_STD_DEVS,
    ) -> bool:
        """Weigh in a measurement that came out `residual` above what the state predicts.

        Measurements that share one error share a `weight` of 1. False for an outlier.
        """
        cross_covariance = self._cross_covariance(jacobian)
        predicted_variance = 0.0
        for index, derivative in jacobian:
            predicted_variance += derivative * cross_covariance[index]
        if residual * residual > most_std_devs * most_std_devs * (predicted_variance + variance):
            return False
        innovation_variance = predicted_variance + variance / weight
        state, rows = self.state, self._covariance
        for index in range(len(rows)):
            row, gain = rows[index], cross_covariance[index] / innovation_variance
            state[index] += gain * residual
            for column in range(index, len(rows)):
                rows[column][index] = row[column] = row[column] - gain * cross_covariance[column]
        return True

    def _cross_covariance(self, jacobian: "Jacobian") -> "list[float]":
        """H P: the covariance of that quantity with each value of the state."""
        size = len(self.state)
        result = [0.0] * size
        for index, derivative in jacobian:
            row = self._covariance[index]
            for column in range(size):
                result[column] += derivative * row[column]
        return result
