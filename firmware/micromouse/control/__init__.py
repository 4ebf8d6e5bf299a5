"""The control tick: it makes the wheels follow a path. `loop.py` is the place to start.

A hard timer calls it, so it must not allocate: no floats, and no integers of 2**30 or more. It
counts in micrometres and in ticks. A name that ends in `_q4`, `_q8` or `_q12` holds 16, 256 or
4096 times its value. Its methods are viper code, which the board compiles to machine
code. There, `int(...)` turns an attribute into a machine word, and `-> object` means no result.
"""
