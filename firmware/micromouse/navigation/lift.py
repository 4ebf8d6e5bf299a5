"""Notices that a robot with encoders has been lifted.

Seeing nothing may only mean an open floor. What settles it is how the wheels brake: with no
body to push them on, they stop short of where the motors' model expects. Behind a bridge that
drops volts, as an L298N does, they often do that on the floor too, so nothing is concluded.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.control.sampler import Sample
    from micromouse.sensing.model import SensorModel

# All of these were tuned in the physics.
_SLOW_SHARE = 1 / 3  # of the top speed: by then it is well into its braking
_DARK_SHARE = 0.12  # of a reflective sensor's nominal reading; stray light is known to within that
_LEAST_DARK_MM = 60
_LIFTED_LOAD_LOSS = 0.45  # the share of its load that a wheel seems to have lost
_LEAST_BRAKING_UM = 50_000  # on a shorter segment the controllers have not settled


class LiftDetector:
    def __init__(self, models: "list[SensorModel]", unloaded_lag_um: float, can_tell: bool) -> None:
        self._can_tell = can_tell
        self._limits = [
            _DARK_SHARE / model.nearness(1) if model.is_reflective else 0 for model in models
        ]
        self._unloaded_lag_um = unloaded_lag_um
        self.reset()

    def reset(self) -> None:
        self.dark_mm = 0.0  # travelled since it last saw anything, or felt its own weight
        self._load_loss: float | None = None

    def is_lifted(self, sample: "Sample", values: "list[int]", travel_mm: float) -> bool:
        self.dark_mm += travel_mm
        for slot, limit in enumerate(self._limits):
            if values[slot] > limit:
                self.dark_mm = 0.0
        segment = sample.segment
        if sample.speed:
            self._load_loss = None
            is_straight = segment.direction > 0 and not segment.curvature_q12
            is_braking = (
                sample.speed < _SLOW_SHARE * segment.top_speed
                and sample.done_um > segment.length_um // 2
            )
            if is_straight and is_braking and segment.length_um > _LEAST_BRAKING_UM:
                self._load_loss = sample.lag_um / (segment.acceleration * self._unloaded_lag_um)
        elif self._load_loss is not None:
            is_lifted = self.dark_mm > _LEAST_DARK_MM and self._load_loss > _LIFTED_LOAD_LOSS
            self.reset()
            return is_lifted and self._can_tell
        return False
