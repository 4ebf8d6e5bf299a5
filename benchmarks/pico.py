"""The time that MicroPython takes for a flood, a decision of the search, and the fastest route."""

import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import click
from tick import emulated_pico

import micromouse
from micromouse.kernels import maze as kernels
from micromouse_sim.board.interpreter import find_micropython
from micromouse_sim.mazes.reader import read_maze
from micromouse_sim.profiles import read_profile

PROBE = Path(__file__).with_name("pico_probe.py")


def run_script(pieces: list[str], port: str | None) -> list[Any]:
    if port:
        command = [sys.executable, "-m", "mpremote", "connect", port, "run"]
    else:
        command = [str(find_micropython()), "-X", "heapsize=1M"]
    environment = os.environ | {"MICROPYPATH": str(Path(micromouse.__file__).parents[1])}
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "probe.py")
        script.write_text("\n".join(pieces) + "\n")
        printed = subprocess.check_output([*command, str(script)], text=True, env=environment)
    return [json.loads(line) for line in printed.splitlines()]


def run_emulated(pieces: list[str], image: Path) -> list[Any]:
    with emulated_pico(image) as pico:
        return [row for row in map(pico.ask, pieces) if row]


@click.command(help=__doc__)
@click.argument("mazes", nargs=-1, required=True)
@click.option("--port", help="A flashed board. By default, MicroPython on unix.")
@click.option("--image", type=Path, help="MicroPython's .uf2 file, for an emulated Pico.")
def main(mazes: tuple[str, ...], port: str | None, image: Path | None) -> None:
    # The same source without its decorator is the plain flood.
    plain = inspect.getsource(kernels.flood).replace("@micropython.viper\ndef ", "def plain_")
    numbers = {name: value for name, value in vars(kernels).items() if type(value) is int}
    for name, value in numbers.items():  # as `const` does
        plain = re.sub(rf"\b{name}\b", str(value), plain)
    lines = [PROBE.read_text(), "from micromouse.kernels import ptr8, ptr16", plain]
    lines += [f"profile = {read_profile('gemini')!r}"]
    for maze in map(read_maze, mazes):
        walls = bytes(maze.blocked(cell) for cell in range(len(maze.cells)))
        lines.append(f"measure(plain_flood, profile, {maze.course().to_dict()!r}, {walls!r})")
    rows = run_emulated(lines, image) if image else run_script(lines, port)
    each_maze, planning_us, viper_us, plain_us = zip(*rows, strict=True)
    decisions_us = [time_us for times_us in each_maze for time_us in times_us]
    print(f"{len(rows)} mazes, on {image or port or 'MicroPython for unix'}")
    print(f"flood: {median(viper_us):.0f} us, {sum(plain_us) / sum(viper_us):.1f} times bytecode")
    print(
        f"{len(decisions_us)} decisions: median {median(decisions_us):.0f} us,"
        f" 99 in 100 within {quantiles(decisions_us, n=100)[98]:.0f} us,"
        f" longest {max(decisions_us)} us;"
        f" {sum(time_us > 4000 for time_us in decisions_us)} took over 4 ms"
    )
    print(f"fastest route: longest {max(planning_us) / 1000:.1f} ms")


if __name__ == "__main__":
    main()
