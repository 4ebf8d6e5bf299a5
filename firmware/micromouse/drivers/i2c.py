"""An I2C bus, perhaps with a TCA9548A multiplexer, and a device with registers on it.

The main code makes the transfers. A hard tick interrupts one, and an ESP32's soft tick waits for
it. The exception is a gyro that is alone on its bus: see `control.gyro_feedback`.
"""

from time import sleep_ms, sleep_us

from machine import I2C, Pin, SoftI2C

from micromouse.kernels import const
from micromouse.ports.current import port

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

BUS_HZ = const(400_000)
TIMEOUT_US = const(10_000)  # the longest transfer here takes 5 ms
MUX_ADDRESS = const(0x70)
NO_CHANNEL = const(8)  # of a multiplexer, which has 0 to 7
TRIES = const(3)
_CLEARING_PULSES = const(9)  # a byte and its acknowledgement
_HALF_PULSE_US = const(5)
_MOST_WAIT_MS = const(200)


def bus_of(table: "dict[str, Any]", buses: "list[Bus]") -> "Bus":
    """The bus that this table of a profile names. A new one is added to `buses`."""
    for bus in buses:
        if bus.pins == table["i2c_pins"]:
            break
    else:
        bus = Bus(table["i2c_pins"], [other.unit for other in buses])
        buses.append(bus)
    if "mux_channel" in table:
        bus.mux_address = table.get("mux_address", MUX_ADDRESS)
    return bus


class Bus:
    """`unit` is the chip's I2C controller, or -1 if none is free for these pins."""

    def __init__(self, pins: "list[int]", busy_units: "list[int]") -> None:
        self.pins = pins
        free = [unit for unit in port.i2c_units(*pins) if unit not in busy_units]
        self.unit = free[0] if free else -1
        self.mux_address = 0
        self.open()

    def open(self) -> None:
        sda, scl = [Pin(number, Pin.IN, Pin.PULL_UP) for number in self.pins]
        # A reset in the middle of a transfer can leave a device holding SDA low for its next bit.
        for _ in range(_CLEARING_PULSES):
            if not sda():
                scl.init(Pin.OUT, value=0)
                sleep_us(_HALF_PULSE_US)
                scl.init(Pin.IN, Pin.PULL_UP)
                sleep_us(_HALF_PULSE_US)
        self.i2c: Any
        if self.unit < 0:
            self.i2c = SoftI2C(scl, sda, freq=BUS_HZ, timeout=TIMEOUT_US)
        else:
            self.i2c = I2C(self.unit, scl=scl, sda=sda, freq=BUS_HZ, timeout=TIMEOUT_US)
        self.channel = -1  # not known

    def select(self, channel: int) -> None:
        self.channel = -1
        self.i2c.writeto(self.mux_address, bytes(((1 << channel) & 0xFF,)))
        self.channel = channel


class Device:
    """A transfer that fails is tried again, and only then raises OSError."""

    register_bits = 8

    def __init__(self, bus: Bus, address: int, channel: "int | None" = None) -> None:
        self.bus, self.address, self.channel = bus, address, channel

    def read(self, register: int, count: int = 1, tries: int = TRIES) -> bytes:
        return self._transfer(self.bus.i2c.readfrom_mem, register, count, tries)

    def write(self, register: int, *values: int, tries: int = TRIES) -> None:
        self._transfer(self.bus.i2c.writeto_mem, register, bytes(values), tries)

    def write_each(self, settings: str) -> None:
        """Words in hexadecimal, such as "80=01": a register, and the value to write there."""
        for setting in settings.split():
            register, value = setting.split("=")
            self.write(int(register, 16), int(value, 16))

    def wait_for(self, condition: "Callable[[], object]") -> None:
        """Only while it starts, when the robot stands."""
        for _ in range(_MOST_WAIT_MS):
            if condition():
                return
            sleep_ms(1)
        raise OSError("answers, but does not start")

    def _transfer(self, call: "Any", register: int, data: "int | bytes", tries: int) -> "Any":
        while True:
            try:
                if self.channel is not None and self.channel != self.bus.channel:
                    self.bus.select(self.channel)
                return call(self.address, register, data, addrsize=self.register_bits)
            except OSError:
                tries -= 1
                if not tries:
                    raise OSError("does not answer")
