"""The self-test of the gyro."""

from micromouse.calibration.gyro_sign import find_sense
from micromouse.errors import SensorFault
from micromouse.selftest.buses import answering, wires_of
from micromouse.selftest.findings import FAILED, OK, UNCHECKED, reversed_part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.calibration.context import Context
    from micromouse.selftest.findings import Finding

_PART = "gyro"


def check_gyro(context: "Context", can_turn_left: bool) -> "Finding":
    gyro = context.hardware.sensors.gyro
    device = gyro.device
    try:
        gyro.measure_bias()
        sense = find_sense(context) if can_turn_left else None
    except SensorFault:
        found = [address for address in answering(device.bus) if address in device.addresses]
        if found and device.address not in found:
            return (
                _PART,
                FAILED,
                f"misaddressed: it answers at {hex(found[0])}. Give that as gyro.address.",
            )
        if "another kind" in gyro.symptom:
            return _PART, FAILED, "mistaken: a chip answers, but of another kind. Check gyro.kind."
        return _PART, FAILED, f"dead. Check its supply, {wires_of(device.bus)}."
    if sense is None:
        return _PART, UNCHECKED, "it answers, but the wheels could not be used to turn it"
    if not sense:
        return (
            _PART,
            FAILED,
            "unmoved: it does not feel a turn. Mount it flat, with its z axis upright.",
        )
    return (_PART, OK, "counts the right way round") if sense > 0 else reversed_part(_PART)
