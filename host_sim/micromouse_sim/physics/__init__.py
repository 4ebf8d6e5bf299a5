"""A robot on wheels, which the firmware meets only through its pins.

`pico` stands in for `machine`, `rp2` and `time`; `core` is the compiled model behind the pins;
`plant` is one robot in one maze; `world` runs the firmware there.
"""
