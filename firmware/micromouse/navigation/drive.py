"""Single moves from rest to rest. Encoders alone decide which drive a robot has."""

from math import radians

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.navigation.pilot import Pilot
    from micromouse.routes.curves import Pose
    from micromouse.settings import Profile

NOSE, TAIL = 1, -1


class Drive:
    """`spin` and `straight` only start a move: the caller then has the pilot stand.

    Poses say where the robot should be. `speed_limits` is a profile's `search`, or a speed level.
    """

    centre_tolerance_mm = 0.0  # nearer a cell's centre than this, it is not worth another move

    def __init__(self, profile: "Profile", pilot: "Pilot") -> None:
        self.pilot = pilot
        self.half_track_mm: float = profile["body"]["track_mm"] / 2
        search, mm_per_degree = profile["search"], radians(self.half_track_mm)
        self.spin_mm_s: float = search["spin_deg_s"] * mm_per_degree
        self.spin_mm_s2: float = search["spin_acceleration_deg_s2"] * mm_per_degree

    def spin(self, start: "Pose", angle: float, speed_share: float = 1.0) -> None:
        """On the spot, anticlockwise."""
        raise NotImplementedError

    def straight(self, start: "Pose", length_mm: float, speed_limits: "Profile") -> None:
        raise NotImplementedError

    def push(self, start: "Pose", gap_mm: float, end: int, speed_limits: "Profile") -> None:
        """Press the NOSE or the TAIL flush against a wall that far from it. That fixes the pose."""
        raise NotImplementedError
