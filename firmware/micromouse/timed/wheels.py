"""Turn the wheels by so many millimetres: by time alone, or checked by encoders."""

from math import sqrt

from micromouse.drivers.motors import FULL
from micromouse.errors import Stopped
from micromouse.timed.belief import FORWARD, FRICTION, REVERSE, SUPPLY, Belief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from micromouse.app.hardware import Hardware
    from micromouse.settings import Profile
    from micromouse.timed.belief import Travel
    from micromouse.timed.counter import Counter

    Pace = tuple[float, float]  # the top speed and the acceleration

STEP_MS = 4
SETTLE_MS = 120
_START_BOOST = 5  # a brisk start breaks both wheels loose at the same moment
_HEADROOM = 0.9  # of the supply, so that the weaker motor keeps up
_WANDER_MM_S = 3.3  # how far a timed wheel's speed strays, as its friction changes
_SLIP = 0.003


class Wheels:
    """The motors are on only within a move. A button ends any move."""

    def __init__(self, hardware: "Hardware", profile: "Profile", belief: Belief) -> None:
        self._motors = hardware.motors
        self._clock, self._panel = hardware.clock, hardware.panel
        self._values = belief.values
        self._mm_s_per_volt: float = profile["motors"]["speed_mm_s_per_volt"]
        self._lag_s: float = profile["motors"]["time_constant_s"]
        self._counter: Counter | None = None
        if hardware.encoders:
            from micromouse.timed import counter

            self._counter = counter.Counter(hardware.encoders, profile, belief, STEP_MS / 1000)

    def move(
        self, goals: "Sequence[float]", pace: "Pace", room_mm: "Callable[[], float | None]"
    ) -> "tuple[Travel, Travel]":
        """From rest to rest. `room_mm` may say how much further is safe, to cut it short."""
        length = max(abs(goals[0]), abs(goals[1]))
        shares = [goal / length for goal in goals]
        gains = [self._gain(wheel, shares[wheel]) for wheel in (0, 1)]
        spare_volts = _HEADROOM * self._values[SUPPLY] - max(self._values[FRICTION:SUPPLY])
        most_mm_s = max(spare_volts, 0.5) * min(gains)
        top, braking = min(pace[0], 0.9 * most_mm_s), pace[1]
        done = speed = seconds = 0.0
        step_s = STEP_MS / 1000
        if self._counter:
            self._counter.begin()
        try:
            while True:
                room = room_mm()
                if room is not None:
                    length = min(length, done + max(room, speed * speed / braking / 2))
                to_go = length - done - speed * step_s
                if to_go <= 0:
                    break
                climb = min(_START_BOOST * braking, (most_mm_s - speed) / self._lag_s)
                wanted = min(top, speed + climb * step_s, sqrt(2 * braking * to_go))
                acceleration = max((wanted - speed) / step_s, -1.2 * braking)
                effort = speed + (self._lag_s + step_s / 2) * acceleration
                volts = [self._volts(w, shares[w], effort / gains[w]) for w in (0, 1)]
                if self._counter:
                    self._counter.correct(volts, shares, done, speed)
                passed_s = self.apply(volts, STEP_MS)
                done += (speed + acceleration * passed_s / 2) * passed_s
                speed += acceleration * passed_s
                seconds += passed_s
                if speed <= 0:
                    break
            self.apply((0, 0), SETTLE_MS)
        finally:
            self._motors.off()
        if self._counter:
            return self._counter.end(seconds)
        left, right = (self._timed(wheel, shares[wheel] * done, seconds) for wheel in (0, 1))
        return left, right

    def expect(self, travel_mm: float, seconds: float) -> "tuple[Travel, Travel]":
        """What a straight run of this length adds to the belief."""
        if self._counter:
            return self._counter.travel(0, travel_mm), self._counter.travel(1, travel_mm)
        return self._timed(0, travel_mm, seconds), self._timed(1, travel_mm, seconds)

    def push(self, stages: "Sequence[tuple[float, float, int]]", unit_mm_s: float) -> None:
        """Drive as if for each pair of speeds, for so many milliseconds, whatever is in the way."""
        try:
            for left, right, duration_ms in stages:
                volts = [
                    self._volts(wheel, share * unit_mm_s, 1 / self._gain(wheel, unit_mm_s))
                    for wheel, share in enumerate((left, right))
                ]
                self.apply(volts, duration_ms)
        finally:
            self._motors.off()

    def apply(self, volts: "Sequence[float]", duration_ms: int) -> float:
        """Gives the seconds that really passed. The caller switches the motors off."""
        clock, motors, per_volt = self._clock, self._motors, FULL / self._values[SUPPLY]
        if not motors.is_on:
            motors.on()
        began_ms = clock.now_ms()
        motors.drive(round(volts[0] * per_volt), round(volts[1] * per_volt))
        while True:
            if self._panel.is_pressed():
                raise Stopped("a button was pressed")
            clock.idle()
            passed_ms = clock.now_ms() - began_ms
            if passed_ms >= duration_ms:
                return passed_ms / 1000

    def _gain(self, wheel: int, sense: float) -> float:
        return self._mm_s_per_volt * self._values[(FORWARD if sense > 0 else REVERSE) + wheel]

    def _volts(self, wheel: int, share: float, volts: float) -> float:
        friction = self._values[FRICTION + wheel]
        return share * volts + (friction if share > 0 else -friction) if share else 0.0

    def _timed(self, wheel: int, travel: float, seconds: float) -> "Travel":
        if not travel:
            return 0.0, {}, 0.0
        values = self._values
        factor = (FORWARD if travel > 0 else REVERSE) + wheel
        per_volt = self._gain(wheel, travel) * (seconds if travel > 0 else -seconds)
        slopes = {
            factor: travel / values[factor],
            FRICTION + wheel: -per_volt,
            SUPPLY: (travel + per_volt * values[FRICTION + wheel]) / values[SUPPLY],
        }
        return travel, slopes, (_WANDER_MM_S * seconds) ** 2 + (_SLIP * travel) ** 2 + 0.5
