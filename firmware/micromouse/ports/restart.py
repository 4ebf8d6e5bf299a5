"""Starts the chip afresh, as at power-on."""

import machine


def restart() -> None:
    machine.reset()
