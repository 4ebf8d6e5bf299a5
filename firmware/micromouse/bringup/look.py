"""What the sensors show while the robot stands, with their noise taken out."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from micromouse.app.hardware import Hardware
    from micromouse.settings import Profile

_FLASHES = 32
_PINGS = 7
_MOST_MS_A_PING = 200


def look(hardware: "Hardware", profile: "Profile") -> "dict[str, float]":
    """By each sensor's name: light, or from a range sensor millimetres, and 0 for no echo."""
    readings = _ranges(hardware) if bool(hardware.sensors.rangers) else _light(hardware)
    return dict(zip(hardware.sensors.names, readings))


def _light(hardware: "Hardware") -> "list[float]":
    sensors = hardware.sensors
    means = [0.0] * len(sensors.names)
    for _ in range(_FLASHES):
        hardware.clock.sleep_ms(2)
        sensors.read()
        for index, value in enumerate(sensors.values):
            means[index] += value / _FLASHES
    return means


def _ranges(hardware: "Hardware") -> "list[float]":
    """Medians, since an echo is either right or from something else altogether."""
    sensors, clock = hardware.sensors, hardware.clock
    heard: list[list[float]] = [[] for _ in sensors.names]
    counts = list(sensors.rangers.counts)
    end_ms = clock.now_ms() + _MOST_MS_A_PING * _PINGS * len(heard)
    while clock.now_ms() < end_ms and min(len(ranges) for ranges in heard) <= _PINGS:
        clock.idle()
        sensors.read()
        for index, count in enumerate(sensors.rangers.counts):
            if count != counts[index]:
                counts[index] = count
                heard[index].append(sensors.values[index])
    # The first may be of a ping that was sent before the robot came here.
    echoes = [sorted(range_mm for range_mm in ranges[1:] if range_mm) for ranges in heard]
    return [ranges[len(ranges) // 2] if len(ranges) > 1 else 0 for ranges in echoes]
