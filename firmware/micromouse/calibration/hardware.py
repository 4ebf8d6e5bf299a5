"""The part of `app.hardware.Hardware` that calibration uses. It is only for the type checker."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from micromouse.control.loop import ControlLoop
    from micromouse.drivers.encoders import Encoders
    from micromouse.drivers.motors import Motors
    from micromouse.drivers.panel import Panel
    from micromouse.ports.board_clock import BoardClock
    from micromouse.sensing.sensor_array import SensorArray

    class Hardware(Protocol):
        clock: BoardClock
        encoders: Encoders | None
        loop: ControlLoop
        motors: Motors
        panel: Panel
        sensors: SensorArray
