"""The port of the chip that this runs on."""

import sys

if sys.platform == "esp32":
    from micromouse.ports import esp32 as port
else:
    from micromouse.ports import rp2 as port

__all__ = ["port"]
