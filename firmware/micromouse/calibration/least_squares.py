"""Weighted linear least squares, by the normal equations. It keeps no measurement in memory."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.localisation.pose_filter import Jacobian


class LeastSquares:
    def __init__(self, unknowns: int) -> None:
        # J' W J, with J' W r as a last column.
        self._rows = [[0.0] * (unknowns + 1) for _ in range(unknowns)]

    def add(self, residual: float, jacobian: "Jacobian", weight: float) -> None:
        """One equation: the sum of each derivative times its unknown should be `residual`."""
        for index, derivative in jacobian:
            row, weighted = self._rows[index], weight * derivative
            for column, other in jacobian:
                row[column] += weighted * other
            row[-1] += weighted * residual

    def solve(self) -> "list[float]":
        """By Gauss-Jordan elimination. Every unknown must have been in some equation."""
        rows = self._rows
        for index, pivot in enumerate(rows):
            for row in rows:
                if row is not pivot:
                    factor = row[index] / pivot[index]
                    for column in range(index, len(row)):
                        row[column] -= factor * pivot[column]
        return [row[-1] / row[index] for index, row in enumerate(rows)]
