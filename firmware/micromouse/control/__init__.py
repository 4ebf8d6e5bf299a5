"""The control tick: it makes the wheels follow a path. `loop.py` is the place to start.

A hard timer calls it, so it must not allocate: no floats, and no integers of 2**30 or more. It
counts in micrometres and in ticks. A name that ends in `_q8` holds 256 times its value, and
one that ends in `_q12` 4096 times. Its methods are viper code, which the board compiles to machine
code. There, `int(...)` turns an attribute into a machine word, and `-> object` means no result.
"""
