"""Notices that a robot with encoders has been lifted.

Seeing nothing may only mean an open floor. What settles it is how the wheels speed up from rest:
with no body to push, they lag less than they did on the floor. Behind a bridge that drops volts,
as an L298N does, the lag varies too much, so nothing is concluded.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.control.sampler import Sample
    from micromouse.sensing.model import SensorModel

# All of these were tuned in the physics.
_SETTLED_SHARE = 0.4  # of the top speed: by then the controllers have settled
_DARK_SHARE = 0.12  # of a reflective sensor's nominal reading; stray light is known to within that
_LEAST_DARK_MM = 60
_LEAST_FLOOR_LOAD = -0.15  # until it has been measured
_LIFTED_LOAD_LOSS = 0.15  # a geared motor's own rotor can be three quarters of its load


class LiftDetector:
    def __init__(self, models: "list[SensorModel]", unloaded_lag_um: float, can_tell: bool) -> None:
        self._can_tell = can_tell
        self._limits = [
            _DARK_SHARE / model.nearness(1) if model.is_reflective else 0 for model in models
        ]
        self._unloaded_lag_um = unloaded_lag_um
        # Loads are shares by which it is more than the motors' model expects.
        self._floor_load = self._last_load = _LEAST_FLOOR_LOAD
        self.reset()

    def reset(self) -> None:
        self.dark_mm = 0.0  # travelled since it last saw anything, or set off from rest
        self._is_setting_off = False

    def is_lifted(self, sample: "Sample", values: "list[int]", travel_mm: float) -> bool:
        self.dark_mm += travel_mm
        for slot, limit in enumerate(self._limits):
            if values[slot] > limit:
                self.dark_mm, self._floor_load = 0.0, self._last_load  # it is still in the maze
        segment = sample.segment
        if not sample.speed:
            self._is_setting_off = True
        elif self._is_setting_off and sample.speed > _SETTLED_SHARE * segment.top_speed:
            self._is_setting_off = False
            if travel_mm and not segment.curvature_q12:
                if sample.speed < segment.top_speed:  # else the sample came too late
                    self._last_load = sample.lag_um / (segment.acceleration * self._unloaded_lag_um)
                is_dark, self.dark_mm = self.dark_mm > _LEAST_DARK_MM, 0.0
                is_light = self._last_load < self._floor_load - _LIFTED_LOAD_LOSS
                return is_dark and is_light and self._can_tell
        return False
