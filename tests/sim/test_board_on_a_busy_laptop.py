"""What happens on the virtual board does not depend on how fast the laptop is."""

import time
from contextlib import closing

import psutil
import pytest
import serial

from micromouse_sim.board import console, hand
from micromouse_sim.board.processor import Processor
from tests.support.board import VirtualBoard, wait_until

TICKING = b"""\x01import time
print('ticking')
while True: time.sleep_ms(10)\x04"""


@pytest.mark.slow
def test_a_press_waits_for_a_program_that_is_kept_waiting(board):
    board.flash()
    (micropython,) = psutil.Process(board.process.pid).children()
    micropython.suspend()
    board.say("press left")
    time.sleep(hand.FORGOTTEN_S + 0.2)
    micropython.resume()
    wait_until(lambda: not board.status()["gestures"])
    wait_until(lambda: board.status()["leds"] == ["left", "centre"], 20)  # the second job


def test_a_press_at_the_prompt_starts_nothing_later(board):
    board.flash()
    with serial.Serial(board.port, timeout=30) as port:
        port.write(b"\x03")
        assert port.read_until(b">>> ").endswith(b">>> ")
        board.say("press right")
        time.sleep(hand.FORGOTTEN_S + 0.2)
        port.write(b"\x04")
        assert port.read_until(b"[ready]").endswith(b"[ready]")
    before = board.status()
    after = board.run_until(lambda now: now["seconds"] > before["seconds"] + 3)
    assert (after["runs"], after["leds"], after["gestures"]) == (before["runs"], ["left"], 0)


def test_time_stands_in_a_pause_and_ctrl_c_ends_it():
    with VirtualBoard("--physics") as board, serial.Serial(board.port, timeout=30) as port:
        port.write(TICKING)
        assert port.read_until(b"ticking").endswith(b"ticking")
        with board.paused():
            began_s = board.status()["seconds"]
            board.say("pause 500")
            wait_until(lambda: board.status()["pause_in_s"] == 0)
            time.sleep(0.1)
            assert 0.499 < board.status()["seconds"] - began_s < 0.511
            port.write(b"\x03")
            assert b"KeyboardInterrupt" in port.read_until(b"\x04>")
            assert board.status()["pause_in_s"] is None


class Starved(Processor):
    """Runs code, and gets only as much of the laptop's time as the test gives it."""

    def __init__(self, requests_fd):
        self.requests_fd, self.given_s, self.signals = requests_fd, 0.0, 0

    def catches_interrupts(self):
        return True

    def computed_s(self):
        return self.given_s

    def is_asleep(self):
        return False

    def interrupt(self, before):
        self.signals += 1
        return True


def test_ctrl_c_is_no_signal_for_code_that_only_waits_for_its_turn(monkeypatch):
    """The signal could leave littlefs halfway through a write."""
    monkeypatch.setattr(console, "QUIET_S", -1)
    monkeypatch.setattr(console, "PATIENCE_S", 999)
    with closing(console.Console()) as port:
        processor = Starved(port.stdout_fd)
        port.typed += console.CTRL_C
        port.feed(processor, 0.0)
        assert processor.signals == 0
        processor.given_s = 1.0
        port.feed(processor, 0.0)
        assert processor.signals == 1
