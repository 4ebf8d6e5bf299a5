"""Reflective wall sensors: an emitter, and a phototransistor on an ADC."""

from array import array
from time import sleep_us

from machine import ADC, Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SETTLE_US = 75  # the slowest phototransistor that the Gemini's guide allows for


class ReflectiveSensors:
    """`tables` is the profile's `sensors`. Sensors may share an emitter."""

    def __init__(self, tables: "dict[str, dict[str, Any]]") -> None:
        self.names = tuple(name for name in ("left", "front", "right") if name in tables)
        self.values = array("i", [0] * len(self.names))
        self._darks = [0] * len(self.names)
        self._all = [
            (index, ADC(Pin(tables[name]["adc_pin"])).read_u16)
            for index, name in enumerate(self.names)
        ]
        emitters = [tables[name]["emitter_pin"] for name in self.names]
        self._groups = [
            (
                Pin(pin, Pin.OUT, value=0).value,
                [each for each in self._all if emitters[each[0]] == pin],
            )
            for pin in sorted(set(emitters))
        ]
        self._front = self.names.index("front")
        self._front_table = tables["front"]  # a calibration may change its reading

    def read(self) -> None:
        """Fill `values` with lit minus dark. One emitter is lit at a time, and only briefly."""
        values, darks = self.values, self._darks
        for index, sample in self._all:
            darks[index] = sample()
        for emitter, sensors in self._groups:
            try:
                emitter(1)
                sleep_us(SETTLE_US)
                for index, sample in sensors:
                    light = sample() - darks[index]
                    values[index] = light if light > 0 else 0
            finally:
                emitter(0)  # they are driven harder than they could bear for long

    def hand_is_near(self) -> bool:
        self.read()
        return bool(self.values[self._front] > self._front_table["reading"] * 3 // 2)

    def off(self) -> None:
        for emitter, _ in self._groups:
            emitter(0)
