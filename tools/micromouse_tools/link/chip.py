"""What kind of board this is, and whether it can carry a robot's settings."""

from dataclasses import dataclass
from typing import Any

from micromouse.maze.course import MAX_SIDE, Course
from micromouse.mission import expected_steps
from micromouse.settings import FASTEST, FLOOD, Settings
from micromouse_sim.errors import InputError, MicromouseError
from micromouse_sim.profiles import Profile
from micromouse_tools.link.image import SOURCES_HEAP_BYTES

OLDEST = (1, 26)  # the first with hard timers
MPY_FORMAT = (6, 3)  # what every mpy-cross that we accept writes
# As mpy-cross names them, in the order of MicroPython's py/persistentcode.h.
ARCHITECTURES = (
    None, "x86", "x64", "armv6", "armv6m", "armv7m", "armv7em", "armv7emsp", "armv7emdp",
    "xtensa", "xtensawin", "rv32imc",
)  # fmt: skip

# The heap that a run needs, measured on an emulated Pico. A test runs the largest mazes it allows.
FIRMWARE_BYTES = 154_000  # the code, the hardware, the spare for a save, and room for garbage
BYTES_PER_STEP = 3  # of the record
BYTES_PER_CELL = 22  # the map, pruning, and the routes
FLOOD_BYTES, FLOOD_BYTES_PER_CELL = 12_000, 10
FASTEST_BYTES, FASTEST_BYTES_PER_CELL = 8_000, 22
RANGE_SENSORS_BYTES, TIME_OF_FLIGHT_BYTES, GYRO_BYTES, BATTERY_BYTES = 5_000, 9_000, 8_000, 3_000
SPARE_BYTES = 18_000  # with the room for garbage, that makes 30 KB, so collections are seldom
COMPACT_SAVES_BYTES = 25_000  # with the shorter log and the smaller spare that go with it


@dataclass(frozen=True)
class Chip:
    python: str
    version: tuple[int, ...]
    mpy: int  # sys.implementation._mpy: format in bits 0-7, subversion 8-9, architecture 10-13
    platform: str
    has_pio: bool
    free_bytes: int  # of the heap, with no firmware loaded

    @staticmethod
    def parse(fields: Any) -> "Chip":
        """Raises KeyError, TypeError, ValueError or OverflowError for anything else."""
        return Chip(
            str(fields["python"]), tuple(map(int, fields["version"])), int(fields["mpy"]),
            str(fields["platform"]), bool(fields["has_pio"]), int(fields["free_bytes"]),
        )  # fmt: skip

    @property
    def release(self) -> str:
        return ".".join(map(str, self.version))

    @property
    def architecture(self) -> str | None:
        """None where we cannot compile machine code for it."""
        index = (self.mpy >> 10) & 0xF
        return ARCHITECTURES[index] if index < len(ARCHITECTURES) else None

    def check_supported(self) -> None:
        install = "Install MicroPython 1.26 to 1.29 from micropython.org/download."
        if self.python != "micropython":
            raise MicromouseError(f"the board runs {self.python}, not MicroPython. {install}")
        if not self.has_pio and self.platform != "esp32":
            raise MicromouseError(
                f"the board's chip ({self.platform}) is not supported. "
                "Use an RP2040 or RP2350 board such as a Pico, or an ESP32 or ESP32-S3."
            )
        if self.version < OLDEST:
            raise MicromouseError(f"the board's MicroPython {self.release} is too old. {install}")
        if (self.mpy & 0xFF, (self.mpy >> 8) & 3) != MPY_FORMAT:
            raise MicromouseError(
                f"the board's MicroPython {self.release} cannot load the code that we compile. "
                + install
            )

    def needs_compact(self, settings: Settings) -> bool:
        """Would the usual firmware leave too little memory free?"""
        usual_bytes = needed_bytes(settings, settings.course, True) + COMPACT_SAVES_BYTES
        return usual_bytes + SPARE_BYTES > self.free_bytes

    def check_course(self, settings: Settings, compiled: bool) -> None:
        course = settings.course
        if needed_bytes(settings, course, compiled) <= self.free_bytes:
            return
        side = self.largest_side(settings, compiled)
        holds = f"{side * side:,} cells ({side}x{side})" if side else "no maze"
        remedy = "Choose a smaller course" + ("," if side else " and free some memory,")
        raise InputError(
            f"a maze of {course.width}x{course.height} is too large for this board: its "
            f"{self.free_bytes // 1024} KB of memory hold {holds} with this strategy and route"
            f"{'' if compiled else ', and the firmware as sources'}. "
            f"{remedy} or a simpler strategy or route."
        )

    def largest_side(self, settings: Settings, compiled: bool) -> int:
        """Of a square maze that fits with this strategy and route; 0 if none does."""
        for side in range(MAX_SIDE, 0, -1):
            if needed_bytes(settings, Course(width=side, height=side), compiled) <= self.free_bytes:
                return side
        return 0


def needed_bytes(settings: Settings, course: Course, compiled: bool) -> int:
    """The least heap that a run needs. Compiled firmware is taken to be in the compact form."""
    steps = expected_steps(Settings(settings.profile, course, settings.strategy, settings.route))
    needed = FIRMWARE_BYTES + _parts_bytes(settings.profile) + BYTES_PER_STEP * steps
    needed += BYTES_PER_CELL * course.size
    needed += -COMPACT_SAVES_BYTES if compiled else SOURCES_HEAP_BYTES
    if settings.strategy == FLOOD:
        needed += FLOOD_BYTES + FLOOD_BYTES_PER_CELL * course.size
    if settings.route == FASTEST:
        needed += FASTEST_BYTES + FASTEST_BYTES_PER_CELL * course.size
    return needed


def _parts_bytes(profile: Profile) -> int:
    """For the parts that a Gemini lacks. A robot without encoders makes little garbage instead."""
    sensors = profile["sensors"].values()
    has_ranges = any(sensor["kind"] != "reflective" for sensor in sensors)
    chips = {sensor["kind"] for sensor in sensors if "i2c_pins" in sensor}
    return (
        RANGE_SENSORS_BYTES * (has_ranges and "encoders" in profile)
        + TIME_OF_FLIGHT_BYTES * len(chips)
        + GYRO_BYTES * ("gyro" in profile)
        + BATTERY_BYTES * ("battery" in profile)
    )
