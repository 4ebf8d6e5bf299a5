"""The geometry of a path: pieces along which the two wheels keep a steady relation.

A piece is measured along the track of its faster wheel, because that wheel's motor sets the
limit. Its curvature is scaled by half the track, which makes it the share of that wheel's travel
that goes into turning: 0 is straight, 0.5 pivots on the other wheel, and 1 spins on the spot.
Left is positive. A curvature that changes along a piece makes it a clothoid.
"""

from array import array
from math import cos, pi, sin, sqrt, tan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.routes.moves import Turn

    Pose = tuple[float, float, float]  # x and y in mm, and a heading in radians
    Piece = tuple[float, float, float]  # a length in mm, and the curvature at its start and its end

_GAUSS_POINTS = (0.2113249, 0.7886751)  # of two-point Gaussian quadrature, from 0 to 1
_FITTING_ROUNDS, _FITTING_DAMPING = 6, 0.8  # the chord is then right to within 0.1 mm
_MOST_EASED_SHARE = 0.45  # of a curve, at each of its ends
_EASING_PITCHES = 0.55  # over these the inner wheel slows down; any faster and it would slip
_HALF_TURN_LEAD_PITCHES = 0.25  # of straight, to carry a half turn clear of its post
_LEAST_CHORD_SHARE = 0.72  # of a turn's longest; a tighter curve would swing the nose too wide
_NEGLIGIBLE_MM = 0.05


def along(start: "Pose", piece: "Piece", distance_mm: float, half_track_mm: float) -> "Pose":
    """The pose that far into a piece."""
    x, y, heading = start
    length_mm, first, last = piece
    if not (first or last):
        return x + distance_mm * cos(heading), y + distance_mm * sin(heading), heading
    half_slope = (last - first) / (2 * length_mm)
    for share in _GAUSS_POINTS:
        at_mm = share * distance_mm
        mean_curvature = first + half_slope * at_mm
        angle = heading + mean_curvature * at_mm / half_track_mm
        forward_mm = (1 - abs(mean_curvature + half_slope * at_mm)) * distance_mm / 2
        x += forward_mm * cos(angle)
        y += forward_mm * sin(angle)
    return x, y, heading + (first + half_slope * distance_mm) * distance_mm / half_track_mm


def end_of(pieces: "list[Piece]", half_track_mm: float) -> "Pose":
    """Where pieces lead that start at the origin, along x."""
    pose = (0.0, 0.0, 0.0)
    for piece in pieces:
        pose = along(pose, piece, piece[0], half_track_mm)
    return pose


def _left_curve(
    degrees: int, chord_mm: float, easing_mm: float, half_track_mm: float
) -> "list[Piece]":
    """Ease into an arc and out again, and end `chord_mm` from the start."""
    turning_mm = degrees * pi / 180 * half_track_mm
    length_mm = chord_mm + turning_mm
    for _ in range(_FITTING_ROUNDS):
        eased_mm = min(easing_mm, _MOST_EASED_SHARE * length_mm)
        curvature = turning_mm / (length_mm - eased_mm)
        # The arc is in two halves, since `along` is less exact over a long piece.
        half_arc = (length_mm / 2 - eased_mm, curvature, curvature)
        pieces = [(eased_mm, 0.0, curvature), half_arc, half_arc, (eased_mm, curvature, 0.0)]
        x, y, _ = end_of(pieces, half_track_mm)
        stretch = (chord_mm / sqrt(x * x + y * y)) ** _FITTING_DAMPING
        length_mm = turning_mm + (length_mm - turning_mm) * stretch
    return pieces


def _left_turn(turn: "Turn", pitch_mm: float, chord_mm: float, half_mm: float) -> "list[Piece]":
    """A left turn's curve, with the straights that bring it from its start to its end."""
    curve = _left_curve(turn.degrees, chord_mm, _EASING_PITCHES * pitch_mm, half_mm)
    x, y, angle = end_of(curve, half_mm)
    if turn.degrees == 180:
        after_mm = _HALF_TURN_LEAD_PITCHES * pitch_mm
    else:
        after_mm = (turn.aside * pitch_mm - y) / sin(angle)
    before_mm = turn.ahead * pitch_mm - x - after_mm * cos(angle)
    pieces = [(before_mm, 0.0, 0.0)] + curve + [(after_mm, 0.0, 0.0)]
    return [piece for piece in pieces if piece[0] > _NEGLIGIBLE_MM]


def _least_distance_mm(pieces: "list[Piece]", x: float, y: float, half_track_mm: float) -> float:
    """From that point to the middles and the ends of the pieces."""
    start, squares = (0.0, 0.0, 0.0), []
    for piece in pieces:
        for share in (0.5, 1):
            pose = along(start, piece, share * piece[0], half_track_mm)
            squares.append((pose[0] - x) ** 2 + (pose[1] - y) ** 2)
        start = pose
    return sqrt(min(squares))


def spin_piece(degrees: float, half_track_mm: float) -> "Piece":
    """Anticlockwise, on the spot."""
    curvature = 1.0 if degrees > 0 else -1.0
    return abs(degrees) * pi / 180 * half_track_mm, curvature, curvature


class Curves:
    """The turns of one robot in one course. Each is as wide as its inner post allows.

    `least_mm` is how near the middle of the axle may come to the middle of a post. Fitting a turn
    takes an RP2040 up to 70 ms.
    """

    def __init__(self, pitch_mm: float, half_track_mm: float, least_mm: float = 0) -> None:
        self._pitch_mm, self._half_track_mm, self._least_mm = pitch_mm, half_track_mm, least_mm
        # The numbers of each turn's pieces, in a row. As tuples they would take a board 5 KB.
        self._fitted: dict[Turn, array[float]] = {}

    def pieces(self, turn: "Turn", hand: int = 1) -> "list[Piece]":
        """To the left for a `hand` of 1, to the right for -1."""
        if turn not in self._fitted:
            self._fitted[turn] = array("f", [each for piece in self._fit(turn) for each in piece])
        row = self._fitted[turn]
        return [(row[at], hand * row[at + 1], hand * row[at + 2]) for at in range(0, len(row), 3)]

    def _fit(self, turn: "Turn") -> "list[Piece]":
        pitch_mm, half_mm = self._pitch_mm, self._half_track_mm
        chord_mm = turn.chord * pitch_mm
        pieces = _left_turn(turn, pitch_mm, chord_mm, half_mm)
        if turn.post:
            x, y = turn.post[0] * pitch_mm, turn.post[1] * pitch_mm
            lack_mm = self._least_mm - _least_distance_mm(pieces, x, y, half_mm)
            if lack_mm > 0:
                # An arc's middle moves out by this share of what its chord shrinks.
                outward = tan(turn.degrees * pi / 720) / cos(turn.degrees * pi / 360) / 2
                chord_mm = max(chord_mm - lack_mm / outward, _LEAST_CHORD_SHARE * chord_mm)
                pieces = _left_turn(turn, pitch_mm, chord_mm, half_mm)
        return pieces
