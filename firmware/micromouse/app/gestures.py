"""Input with no computer: a tap or a hold of a button, or a hand before the front sensor."""

from micromouse.kernels import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from micromouse.app.hardware import Hardware

    Frames = tuple[int, ...]  # which LEDs are lit, one entry for each FRAME_MS, over and over

# The bits of `drivers.panel`, which cannot be imported without a board.
LEFT_BUTTON, RIGHT_BUTTON = 1, 2
LEFT_LED, CENTRE_LED, RIGHT_LED, ALL_LEDS = 1, 2, 4, 7
FRAME_MS = 150
POLL_MS = 20  # longer than a button bounces
HOLD_MS, LONG_HOLD_MS = 1000, 3000
CLEAR_MS = 1000  # from the last sight of the hand to the start
WAVE_MS = 300  # less than this is something passing by
WALL_MS = 10000  # what stays before the sensor this long is a wall
COUNTDOWN = (LEFT_LED, CENTRE_LED, RIGHT_LED)
_BY_BUTTON = const(1)
_BY_HAND = const(2)


def next_press(hardware: "Hardware", frames: "Frames") -> "tuple[int, bool]":
    """Show `frames` until a button has been pressed and let go: which, and was it held?"""
    buttons = hardware.panel.buttons
    while True:
        _wait(hardware, frames, lambda: not buttons())  # the press that stopped a run
        button = _wait(hardware, frames, buttons)  # read again at once, it might have bounced
        held = not _wait(hardware, frames[:1], lambda: not buttons(), HOLD_MS)
        _wait(hardware, (0,), lambda: not buttons())  # going dark says that it is long enough
        if button in (LEFT_BUTTON, RIGHT_BUTTON):
            return button, held


def next_lone_press(hardware: "Hardware", frames: "Frames") -> "tuple[int, bool]":
    """With one button: the press of two buttons that it stands for.

    A tap starts. A hold chooses the next speed, and a long hold the next job.
    """
    buttons = hardware.panel.buttons
    _wait(hardware, frames, lambda: not buttons())
    _wait(hardware, frames, buttons)
    if _wait(hardware, frames[:1], lambda: not buttons(), HOLD_MS):
        return RIGHT_BUTTON, False
    if _wait(hardware, (0,), lambda: not buttons(), LONG_HOLD_MS - HOLD_MS):
        return LEFT_BUTTON, True
    _wait(hardware, (ALL_LEDS,), lambda: not buttons())  # lighting up says that it is long enough
    return LEFT_BUTTON, False


def wait_for_start(hardware: "Hardware") -> None:
    """Return when a person has given the start, and has taken the hand away."""
    wait = next_press if hardware.panel.button_count == 2 else _next_wave
    while True:
        wait(hardware, (CENTRE_LED,))
        if hand_has_gone(hardware):
            return


def hand_has_gone(hardware: "Hardware") -> bool:
    """Count down, beginning again while a hand is near. False if a button calls it off."""
    clock, buttons = hardware.clock, hardware.panel.buttons
    wall_at_ms = clock.now_ms() + WALL_MS

    def disturbance() -> int:
        if buttons():
            return _BY_BUTTON
        return _BY_HAND if clock.now_ms() < wall_at_ms and hardware.hand_is_near() else 0

    while True:
        cause = _wait(hardware, COUNTDOWN, disturbance, CLEAR_MS)
        if cause == _BY_BUTTON:
            return False
        if not cause:
            hardware.panel.light(0)
            return True


def _next_wave(hardware: "Hardware", frames: "Frames") -> None:
    """Show `frames` until a hand has come before the sensor, stayed a little and gone.

    A press of the button does as well, if the robot has one.
    """
    buttons = hardware.panel.buttons

    def is_clear() -> bool:
        return not hardware.hand_is_near()

    while True:
        _wait(hardware, frames, lambda: buttons() or is_clear())
        _wait(hardware, frames, lambda: buttons() or hardware.hand_is_near())
        if buttons():
            _wait(hardware, frames, lambda: not buttons())
            return
        if _wait(hardware, frames, is_clear, WAVE_MS):
            continue
        if _wait(hardware, (ALL_LEDS,), is_clear, WALL_MS):
            return


def _wait(
    hardware: "Hardware", frames: "Frames", is_over: "Callable[[], int]", limit_ms: int = 0
) -> int:
    """What `is_over` gave at last, or False if the limit came first. 0 is no limit."""
    clock = hardware.clock
    began_ms = clock.now_ms()
    lit = -1
    while True:
        waited_ms = clock.now_ms() - began_ms
        frame = frames[waited_ms // FRAME_MS % len(frames)]
        if frame != lit:
            lit = frame
            hardware.panel.light(lit)
        clock.sleep_ms(POLL_MS)
        reading = is_over()
        if reading:
            return reading
        if 0 < limit_ms <= waited_ms + POLL_MS:
            return False
