"""Find the board's serial port, and say why one does not open."""

import errno
import sys
import time
from collections.abc import Sequence

import serial
from serial.tools.list_ports import comports
from serial.tools.list_ports_common import ListPortInfo

from micromouse_sim.errors import InputError, MicromouseError

PICO = (0x2E8A, 0x0005)  # vendor and product, when it runs MicroPython
MICROPYTHON_VENDOR = 0xF055
# From ports/rp2/boards in MicroPython's source: Raspberry Pi, SparkFun, Adafruit and Pololu.
RP2_VENDORS = (0x2E8A, 0x1B4F, 0x239A, 0x1FFB)
# These vendors' IDs are mostly on other things: Nano RP2040 Connect, Tiny 2040 and RP2040 Shim.
RP2_PRODUCTS = ((0x2341, 0x025E), (0x16D0, 0x08C7), (0x1209, 0xF502))
DEBUG_PROBES = ((0x2E8A, 0x0004), (0x2E8A, 0x000C))
# Espressif, and the makers of the serial bridges on ESP32 boards: Silicon Labs, WCH and FTDI.
ESP32_VENDORS = (0x303A, 0x10C4, 0x1A86, 0x0403)
RETURN_S = 5.0
MOST_PORTS_LISTED = 8


def find_port() -> str:
    """The one board that is attached. A USB serial bridge may be any device, so it comes last."""
    ports = comports()
    boards = [port for port in ports if _is_micropython(port)]
    boards = boards or [port for port in ports if _is_rp2(port)]
    boards = boards or [port for port in ports if port.vid in ESP32_VENDORS]
    if not boards:
        raise MicromouseError(
            f"no board found. {_listed(ports)}\n"
            "Plug it in with a cable that carries data, or name it with --port. "
            "A Pico that shows up as a drive needs MicroPython first, from micropython.org."
        )
    if len(boards) > 1:
        names = ", ".join(sorted(port.device for port in boards))
        raise MicromouseError(f"several boards are attached: {names}. Choose one with --port.")
    return boards[0].device


def why_closed(port: str) -> MicromouseError:
    """mpremote has one error for every cause, so open the port once more to learn which."""
    try:
        serial.Serial(port, exclusive=True).close()
    except serial.SerialException as error:
        return _explain(port, error)
    return MicromouseError(f"{port} was not ready. Try again.")


def wait_for_return(port: str) -> None:
    """After a hard reset, so that the next command finds it. It may return under another name."""
    deadline = time.monotonic() + RETURN_S
    while time.monotonic() < deadline:
        time.sleep(0.2)
        try:
            serial.Serial(port).close()
        except serial.SerialException:
            continue
        return


def _is_micropython(port: ListPortInfo) -> bool:
    return (
        (port.vid, port.pid) == PICO
        or port.vid == MICROPYTHON_VENDOR
        or port.manufacturer == "MicroPython"
        or (sys.platform == "win32" and _is_rp2(port))  # there, it is the driver's manufacturer
    )


def _is_rp2(port: ListPortInfo) -> bool:
    product = (port.vid, port.pid)
    return product in RP2_PRODUCTS or (port.vid in RP2_VENDORS and product not in DEBUG_PROBES)


def _listed(ports: Sequence[ListPortInfo]) -> str:
    if not ports:
        return "This computer has no serial port at all."
    names = [
        port.device if port.description == "n/a" else f"{port.device} ({port.description})"
        for port in sorted(ports, key=lambda port: (port.vid is None, port.device))
    ]
    unlisted = len(names) - MOST_PORTS_LISTED
    rest = f" and {unlisted} more" if unlisted > 0 else ""
    return f"The serial ports are: {', '.join(names[:MOST_PORTS_LISTED])}{rest}."


def _explain(port: str, error: serial.SerialException) -> MicromouseError:
    # On Windows pyserial gives the cause only as text, and a port in use is "access denied".
    on_windows = sys.platform == "win32"
    if error.errno in (errno.EAGAIN, errno.EBUSY) or (on_windows and "PermissionE" in str(error)):
        return MicromouseError(
            f"{port} is busy: another program has it open.\n"
            "Close Thonny (or choose Run > Disconnect), mpremote or any serial monitor."
        )
    if error.errno in (errno.EACCES, errno.EPERM):
        return MicromouseError(
            f"no permission to open {port}.\nJoin its group, on most Linux systems with "
            "'sudo usermod -aG dialout $USER', and log in again."
        )
    if error.errno in (errno.ENOENT, errno.ENXIO, errno.ENODEV, errno.EIO) or on_windows:
        return MicromouseError(
            f"there is no port {port}. Plug the board in; 'mpremote devs' lists the ports."
        )
    return InputError(f"{port} is not a serial port. 'mpremote devs' lists the ports.")
