"""The speed profile: how far each wheel should go in this tick.

It is a trapezoid, worked out one tick at a time. With v the faster wheel's speed, e its speed at
the segment's end and s the distance to go, braking at (v*v - e*e) / (2*s) arrives exactly. The
profile speeds up until that reaches the segment's deceleration, and then brakes by it.
"""

from micromouse.control.segment import Segment
from micromouse.kernels import const, micropython

# The slower wheel goes 1 - 2 * |curvature| times as far as the faster one: see `routes.curves`.
_TWICE_FROM_Q12 = const(11)
_Q4 = const(4)  # binary places
_HALF_Q4 = const(8)  # the one half in (v*v - e*e) / (2*s)
_FRACTION_Q4 = const(15)
_MOST_SHIFT_BITS = const(2)  # the path is shifted by at most a quarter (>> 2) of the speed


class SpeedProfile:
    """Speeds are in micrometres a tick."""

    def __init__(self, segment: Segment) -> None:
        self.segment = segment
        self.done_um = segment.length_um  # how much of the segment is behind
        self.speed = 0  # of the faster wheel
        self.left_um = self.right_um = 0  # each wheel's step in this tick
        # The main code corrects a distance error by shifting the rest of a straight path.
        self.shift_wanted_um = self.shift_um = 0
        self._speed_change = 0
        self._is_braking = False

    @micropython.viper
    def advance(self, headroom: int) -> object:
        """`headroom` is how much more speed the busier motor could gain in a tick.

        When it has none, the profile waits for it: a flat battery costs time, not accuracy.
        Gives the segment's `meets_wall`.
        """
        segment = self.segment
        length = int(segment.length_um)
        to_go = length - int(self.done_um)
        if to_go <= 0:
            if not segment.next:
                self.done_um = length
                self.speed = self._speed_change = self.left_um = self.right_um = 0
                return segment.meets_wall
            self.segment = segment = segment.next
            length = int(segment.length_um)
            to_go += length

        speed = int(self.speed)
        end_speed = int(segment.end_speed) if segment.next else 0
        squares = (speed - end_speed) * (speed + end_speed)
        braking_q4 = squares * _HALF_Q4 // (to_go if to_go > 0 else 1)
        threshold_q4 = int(segment.deceleration_q4)
        if self._is_braking:  # rounding must not make it flicker between braking and speeding up
            threshold_q4 >>= 1
            if braking_q4 < threshold_q4:
                self._is_braking = False
        elif braking_q4 >= threshold_q4:  # it is stored only when it changes, since that is slow
            self._is_braking = True
        if braking_q4 >= threshold_q4:
            # The distance's low bits are as good as random. As dither, they keep the fraction.
            braking = (braking_q4 + (to_go & _FRACTION_Q4)) >> _Q4
            change = -braking if braking < speed - end_speed else end_speed - speed
        else:
            change = int(segment.acceleration)
            to_top = int(segment.top_speed) - speed
            if to_top < change:
                change = to_top if to_top > -change else -change
        possible = int(self._speed_change) + headroom
        if possible < change:
            hardest = 0 - int(segment.acceleration)  # the wheels could not follow a harder braking
            change = possible if possible > hardest else hardest if hardest < change else change
        if speed + change < 1:
            change = 1 - speed
        self._speed_change = change
        self.speed = speed + change
        self._share_step(segment, length - to_go, speed + change)
        return segment.meets_wall

    @micropython.viper
    def _share_step(self, segment: object, done: int, speed: int) -> object:
        """Share the step between the wheels."""
        curvature = int(segment.curvature_q12)
        curvature_change = int(segment.curvature_change_q12)
        left = right = speed
        if curvature_change:
            curvature += curvature_change * (done + (speed >> 1)) // int(segment.length_um)
        if curvature > 0:
            left -= (speed * curvature) >> _TWICE_FROM_Q12
        elif curvature < 0:
            right -= (speed * -curvature) >> _TWICE_FROM_Q12
        else:
            shifted = int(self.shift_um)
            shift = int(self.shift_wanted_um) - shifted
            most = speed >> _MOST_SHIFT_BITS
            shift = most if shift > most else -most if shift < -most else shift
            self.shift_um = shifted + shift
            done += shift
        direction = int(segment.direction)
        self.left_um = left * direction
        self.right_um = right * direction
        self.done_um = done + speed
