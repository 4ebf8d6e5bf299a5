"""Firmware for a maze robot. One source, for MicroPython and CPython."""

import gc

__version__ = "1.1.0"

# MicroPython never moves an object. If it collects only when the heap is full, what survives
# an import lies scattered all over it, and no gap is left that would hold the record.
if hasattr(gc, "threshold"):
    gc.threshold(12_000)
