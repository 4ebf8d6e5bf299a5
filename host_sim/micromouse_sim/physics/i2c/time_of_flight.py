"""What ST's time-of-flight sensors have in common: XSHUT, and measurements that take time."""

from typing import Any

from micromouse_sim.physics.core.state import ENDLESS, Record
from micromouse_sim.physics.i2c.device import Device
from micromouse_sim.physics.pico.registers import RANGE_COUNTS, RANGES

ADDRESS = 0x29
_BOOT_US = 1200  # it answers this long after XSHUT has gone high
_USUAL_US = 33_000  # the measuring time that the effect `tof_noise` is for


def timeout_clocks(register: int) -> int:
    """The clock periods that a timeout register stands for. Its high byte is an exponent."""
    return ((register & 0xFF) << min(register >> 8, 16)) + 1


class TimeOfFlight(Device):
    """`clock` is the factor by which all its times are out."""

    def __init__(self, state: Record, inputs: Any, slot: int, clock: float) -> None:
        self._sensor, self._inputs, self._slot = state["sensors"][slot], inputs, slot
        self._clock, self._noise = clock, float(self._sensor["noise"])
        self._is_shut_down, self._boots_us = False, 0
        super().__init__(state, ADDRESS)

    def reset(self) -> None:
        super().reset()
        self.stop()
        self.clear_interrupt()

    def shut_down(self, is_low: bool) -> None:
        if is_low:
            self.reset()
        elif self._is_shut_down:
            self._boots_us = self.now_us + _BOOT_US
        self._is_shut_down = is_low

    def is_awake(self) -> bool:
        if self._boots_us and self.now_us >= self._boots_us:
            self._boots_us = 0
        return not (self._is_shut_down or self._boots_us)

    @property
    def is_measuring(self) -> bool:
        return bool(self._sensor["measurements_left"])

    @property
    def is_continuous(self) -> bool:
        return bool(self._sensor["measurements_left"] == ENDLESS)

    @property
    def has_new_range(self) -> bool:
        return bool(self._inputs[RANGE_COUNTS + self._slot] != self._cleared_count)

    @property
    def range_mm(self) -> int:
        """Of the last measurement; 0 for no target."""
        return int(self._inputs[RANGES + self._slot])

    def clear_interrupt(self) -> None:
        self._cleared_count = self._inputs[RANGE_COUNTS + self._slot]

    def start(self, measuring_us: float, period_us: float | None = None) -> None:
        """One measurement or, with a period, one after another."""
        sensor, duration_us = self._sensor, round(measuring_us * self._clock)
        sensor["period_us"] = max(round((period_us or 0) * self._clock), duration_us)
        sensor["ready_us"] = ready_us = self.now_us + duration_us
        sensor["samples_us"], sensor["has_sampled"] = ready_us - duration_us // 2, 0
        sensor["noise"] = self._noise * (_USUAL_US / measuring_us) ** 0.5
        sensor["measurements_left"] = 1 if period_us is None else ENDLESS

    def stop(self) -> None:
        self._sensor["measurements_left"] = 0
