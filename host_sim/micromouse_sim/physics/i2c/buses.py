"""A robot's I2C buses: which devices hear a transfer, and which transfers fail."""

from functools import reduce
from typing import Any

from micromouse_sim.physics.builds import Build, sensors_from_left
from micromouse_sim.physics.core.state import Record
from micromouse_sim.physics.effect_draws import EffectDraws
from micromouse_sim.physics.i2c.device import Device
from micromouse_sim.physics.i2c.lsm6dso import Lsm6dso
from micromouse_sim.physics.i2c.mpu import Mpu6050, Mpu6500
from micromouse_sim.physics.i2c.tca9548a import Tca9548a
from micromouse_sim.physics.i2c.time_of_flight import TimeOfFlight
from micromouse_sim.physics.i2c.vl53l0x import Vl53l0x
from micromouse_sim.physics.i2c.vl53l1x import Vl53l1x
from micromouse_sim.physics.i2c.vl6180x import Vl6180x

Pins = tuple[int, int]  # SDA and SCL

_SENSORS = {"vl53l0x": Vl53l0x, "vl53l1x": Vl53l1x, "vl6180x": Vl6180x}
_GYROS = {"mpu6050": (Mpu6050, 0x68), "mpu6500": (Mpu6500, 0x68), "lsm6dso": (Lsm6dso, 0x6B)}
_MUX_ADDRESS = 0x70
_STRAY_ADDRESS = 0x52  # where another program may have left a sensor


class Buses:
    """The keys `dead`, `misaddressed` and `mux_...` of a part are set by `faults`."""

    def __init__(self, build: Build, state: Record, inputs: Any, effects: EffectDraws) -> None:
        self.sensors: dict[str, TimeOfFlight] = {}
        self.gyro: Device | None = None
        self.failed_by_chance = False  # of the last transfer
        self._devices: dict[Pins, list[Device]] = {}
        self._muxes: dict[Pins, Tca9548a] = {}
        self._by_xshut: dict[int, TimeOfFlight] = {}
        self.error_share, self._random = effects.draw("i2c_errors"), effects.stream("i2c failures")
        for slot, name in enumerate(sensors_from_left(build)):
            table = build["sensors"][name]
            if table["kind"] in _SENSORS:
                clock = 1 + effects.draw("tof_clock", name)
                self.sensors[name] = _SENSORS[table["kind"]](state, inputs, slot, clock)
                self._wire_sensor(self.sensors[name], table, state)
        if table := build.get("gyro"):
            kind, address = _GYROS[table["kind"]]
            address = table.get("address", address) ^ table.get("misaddressed", 0)
            self.gyro = kind(state, address, effects.draw("gyro_delay_ms"))
            self._wire(self.gyro, table["i2c_pins"], table.get("dead"))

    def transfer(
        self, sda: int, scl: int, address: int, written: bytes, count: int
    ) -> bytes | None:
        """None if it fails. Half of the chance failures come after the device has acted."""
        chance = self._random.random()
        self.failed_by_chance = chance < self.error_share
        if chance < self.error_share / 2:
            return None
        listeners = [
            device
            for device in self._devices.get((sda, scl), ())
            if device.address == address and device.is_connected and device.is_awake()
            if device.channel is None or self._muxes[sda, scl].joins(device.channel)
        ]
        answers = [device.transfer(written, count) for device in listeners]
        return reduce(_wired_and, answers) if answers and chance >= self.error_share else None

    def shut_down(self, pin: int, is_low: bool) -> None:
        if pin in self._by_xshut:
            self._by_xshut[pin].shut_down(is_low)

    def release_pins(self) -> None:
        """After a hard reset. Each module pulls its own XSHUT high."""
        for pin in self._by_xshut:
            self.shut_down(pin, False)

    def disconnect(self, sensor: str) -> None:
        if sensor in self.sensors:
            self.sensors[sensor].is_connected = False

    def _wire_sensor(self, sensor: TimeOfFlight, table: dict[str, Any], state: Record) -> None:
        sda, scl = pins = table["i2c_pins"]
        self._wire(sensor, pins, table.get("dead"))
        if "xshut_pin" not in table and table.get("misaddressed"):
            sensor.address = _STRAY_ADDRESS
        elif "xshut_pin" in table and not table.get("misaddressed"):
            self._by_xshut[table["xshut_pin"]] = sensor
        sensor.channel = table.get("mux_channel")
        if sensor.channel is not None and (sda, scl) not in self._muxes:
            address = table.get("mux_address", _MUX_ADDRESS) ^ table.get("mux_misaddressed", 0)
            self._muxes[sda, scl] = Tca9548a(state, address)
            self._wire(self._muxes[sda, scl], pins, table.get("mux_dead"))

    def _wire(self, device: Device, pins: list[int], is_dead: bool | None) -> None:
        device.is_connected = not is_dead
        self._devices.setdefault((pins[0], pins[1]), []).append(device)


def _wired_and(one: bytes, other: bytes) -> bytes:
    """Two devices at one address both answer, and a 0 wins over a 1."""
    return bytes(a & b for a, b in zip(one, other, strict=True))
