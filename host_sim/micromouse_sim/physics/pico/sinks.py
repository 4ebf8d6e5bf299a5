"""`UART`, `SPI` and `NeoPixel`. They take what is written, and nothing is on their other end."""

import io

from .arguments import bytes_of, whole
from .chip import Chip
from .interrupts import Irq
from .pin import Pin
from .registers import IS_ESP32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POLL, _WRITABLE = 3, 4  # MicroPython's ioctl request, and select.POLLOUT
# Each role, what is left when its GPIO is divided by four, and whether the chip drives it
_UART_PINS = ("tx", 0, True), ("rx", 1, False)
_SPI_PINS = ("sck", 2, True), ("mosi", 3, True), ("miso", 0, False)
_UART_KEYWORDS = {
    "baudrate", "bits", "parity", "stop", "tx", "rx", "cts", "rts", "timeout", "timeout_char",
    "invert", "flow", "txbuf", "rxbuf",
}  # fmt: skip
_US_A_PIXEL_BYTE = 10  # eight bits at 800 kHz


def _unit(kind: str, number: int) -> int:
    if whole(number) not in range(3 if Chip.current.inputs[IS_ESP32] else 2):
        raise ValueError(f"{kind}({number}) doesn't exist")
    return number


def _check_pins(named: "Any", roles: "Any", unit: "int | None", offset: int) -> None:
    """On an rp2 chip, GPIO n belongs to the unit (n + `offset`) // 8 % 2."""
    chip = Chip.current
    for role, remainder, is_output in roles:
        if named.get(role) is None:
            continue
        number = Pin(named[role]).number
        period = 2 if offset and chip.board.pio_blocks == 3 else 4  # an RP2350 has more UART pins
        fits = number % period == remainder and (number + offset) // 8 % 2 == unit
        if unit is not None and not fits and not chip.inputs[IS_ESP32]:
            raise ValueError(f"bad {role.upper()} pin")
        if is_output:
            chip.warn_if_driven_twice(number)


def _warn_of_silence(name: str) -> None:
    Chip.runtime.warn("nothing is connected to %s, so the program reads nothing from it.", name)


class UART(io.IOBase):
    INV_TX, INV_RX, CTS, RTS = 1, 2, 1, 2
    IRQ_TXIDLE, IRQ_RXIDLE, IRQ_BREAK = 32, 64, 512

    def __init__(self, id: int = 0, *settings: "Any", **named: "Any") -> None:
        self._number = _unit("UART", id)
        self.init(*settings, **named)

    def init(self, *settings: "Any", **named: "Any") -> None:
        if not set(named) <= _UART_KEYWORDS:
            raise TypeError("extra keyword arguments given")
        _check_pins(named, _UART_PINS, self._number, 4)

    def write(self, buf: "Any", *part: int) -> int:
        Chip.current.spend(1)
        return len(buf)

    def any(self) -> int:
        _warn_of_silence("the UART")
        Chip.current.spend(1)
        return 0

    def read(self, nbytes: int = -1) -> None:
        self.any()

    def readline(self, nbytes: int = -1) -> None:  # type: ignore[override]
        self.any()

    def readinto(self, buf: "Any", nbytes: int = -1) -> None:
        self.any()

    def txdone(self) -> bool:
        return True

    def irq(self, handler: "Any" = None, trigger: int = 0, hard: bool = False) -> Irq:
        self.any()
        return Irq(self)

    def ioctl(self, request: int, flags: int) -> int:
        return flags & _WRITABLE if request == _POLL else 0

    def flush(self) -> None:
        pass

    deinit = sendbreak = flush


class SoftSPI:
    LSB, MSB = 0, 1

    def __init__(self, baudrate: int = 500_000, **named: "Any") -> None:
        self._hz = whole(baudrate)
        _check_pins(named, _SPI_PINS, None, 0)

    def init(self, baudrate: int = 0, **named: "Any") -> None:
        self._hz = whole(baudrate) or self._hz

    def deinit(self) -> None:
        pass

    def write(self, buf: "Any") -> None:
        Chip.current.use_bus(8_000_000 * len(buf) // self._hz)

    def readinto(self, buf: "Any", write: int = 0) -> None:
        _warn_of_silence("SPI")
        self.write(buf)
        for index in range(len(buf)):
            buf[index] = 0

    def read(self, nbytes: int, write: int = 0) -> bytes:
        buffer = bytearray(nbytes)
        self.readinto(buffer)
        return bytes(buffer)

    def write_readinto(self, write_buf: "Any", read_buf: "Any") -> None:
        self.readinto(read_buf)


class SPI(SoftSPI):
    def __init__(self, id: int = 0, baudrate: int = 1_000_000, **named: "Any") -> None:
        _check_pins(named, _SPI_PINS, _unit("SPI", id), 0)
        super().__init__(baudrate)


def bitstream(pin: Pin, encoding: int, timing: "Any", data: "Any") -> None:
    Chip.current.spend(_US_A_PIXEL_BYTE * len(bytes_of(data)))


class NeoPixel:
    ORDER = (1, 0, 2, 3)  # green comes first on the wire

    def __init__(self, pin: Pin, n: int, bpp: int = 3, timing: "Any" = 1) -> None:
        self.pin, self.n, self.bpp, self.timing = pin, n, bpp, timing
        self.buf = bytearray(n * bpp)
        pin.init(Pin.OUT)

    def __len__(self) -> int:
        return self.n

    def __setitem__(self, i: int, v: "Any") -> None:
        for colour in range(self.bpp):
            self.buf[i * self.bpp + self.ORDER[colour]] = v[colour]

    def __getitem__(self, i: int) -> "tuple[int, ...]":
        return tuple(self.buf[i * self.bpp + place] for place in self.ORDER[: self.bpp])

    def fill(self, v: "Any") -> None:
        for i in range(self.n):
            self[i] = v

    def write(self) -> None:
        bitstream(self.pin, 0, self.timing, self.buf)
