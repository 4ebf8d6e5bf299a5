"""The control tick and the pilot on an emulated Pico, while the Gemini rolls round a corner.

The tick runs from a hard timer, with the sensors' settling and the log. It takes a few minutes.
"""

import argparse
import json
import runpy
import sys
from pathlib import Path
from typing import Any

from micromouse_sim.profiles import read_profile
from micromouse_tools.link.image import firmware

PROBE = Path(__file__).with_name("tick_probe.py")
EMULATOR = Path(__file__).parents[1] / "tests" / "emulated" / "pico.py"
LIMIT_US = 600


def emulated_pico(image: Path) -> Any:
    """With the firmware and the Gemini's profile on it."""
    files = firmware("armv6m") | {"/profile.json": json.dumps(read_profile("gemini")).encode()}
    return runpy.run_path(str(EMULATOR))["Pico"](image, files)


def probe(image: Path) -> dict[str, int]:
    with emulated_pico(image) as pico:
        figures: dict[str, int] = pico.ask(PROBE.read_text())
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("image", type=Path, help="MicroPython for the Pico, as a .uf2 file")
    image = parser.parse_args().image
    if not image.is_file():
        parser.error(f"there is no file {image}")
    figures = probe(image)
    print(
        f"{figures['ticks']} ticks with the heap locked: mean {figures['mean_us']} us,"
        f" longest {figures['longest_us']} us (limit {LIMIT_US} us)"
    )
    print(
        f"the main code works {figures['main_us'] / figures['elapsed_us']:.0%} of the time;"
        f" a simulator is charged {figures['charged_us'] / figures['main_us']:.2f} times that"
    )
    return 0 if figures["longest_us"] < LIMIT_US else 1


if __name__ == "__main__":
    sys.exit(main())
