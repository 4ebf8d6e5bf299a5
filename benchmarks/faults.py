"""Do each fault to a virtual board many times, and count the trials in which the rule held.

Power cuts are made at every write; other faults at evenly spaced moments or bytes. It stops a
fault's trials at the first that does not hold.
"""

import argparse
import sys
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # the trials are the tests' own

from tests.support.board import VirtualBoard
from tests.support.faults import link, power, sensing, storage, strategies
from tests.support.faults.common import Fault

EVERY = 100_000
GRID, PHYSICS = (), ("--physics",)
ROWS: list[tuple[str, Fault, int, tuple[str, ...]]] = [
    ("power cut in the saves of an exploration", power.during_a_save, EVERY, GRID),
    ("power cut in the save of a crash", power.during_the_save_of_a_crash, EVERY, GRID),
    ("power cut in the save of a calibration", power.during_a_calibration, EVERY, GRID),
    ("power cut in an erase", power.during_an_erase, EVERY, GRID),
    ("power cut in an upgrade by flash", power.during_a_flash, EVERY, GRID),
    ("cable pulled in an upgrade by flash", power.cable_during_a_flash, 50, GRID),
    ("power cut while it explores", power.during_an_exploration, 20, GRID),
    ("saved run flipped, cut short, empty or newer", storage.spoilt_run, 100, GRID),
    ("saved run from another course", storage.run_from_another_course, EVERY, GRID),
    ("flash memory full", storage.full_flash_memory, EVERY, GRID),
    ("cable pulled in a pull", link.cable_during_a_pull, 50, GRID),
    ("cable pulled in a run", link.cable_during_a_run, 50, GRID),
    ("noise or silence", link.noise_and_silence, EVERY, GRID),
    ("Ctrl-C while it drives (physics)", link.ctrl_c_while_it_drives, 20, PHYSICS),
    ("a tool connects while it drives (physics)", link.tool_while_it_drives, 20, PHYSICS),
    ("cable pulled in a second run (physics)", link.cable_while_it_drives, 8, PHYSICS),
    ("a strategy catches Ctrl-C (physics)", strategies.ctrl_c_is_caught, 9, PHYSICS),
    ("a strategy catches a button (physics)", strategies.button_is_caught, 9, PHYSICS),
    ("a strategy catches a tool (physics)", strategies.connecting_tool_is_caught, 9, PHYSICS),
    ("a strategy fills the heap (physics)", strategies.heap_is_filled, EVERY, PHYSICS),
    ("ticks and encoder counts wrap (physics)", link.counters_wrap, 3, PHYSICS),
    # These start boards of their own, with physics.
    *(
        (f"dead sensor: {robot} (physics)", sensing.dead_sensor(robot, *places), EVERY, GRID)
        for robot, places in sensing.SENSORS.items()
    ),
    *(
        (f"crash in run {command}: {robot} (physics)", sensing.crash(robot, command), 5, GRID)
        for robot in sensing.ROBOTS
        for command in ("explore", "shortest")
    ),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="only faults with this in their names")
    parser.add_argument("--most", type=int, default=EVERY, help="trials of each fault")
    arguments = parser.parse_args()
    status = 0
    for name, fault, most, flags in ROWS:
        if arguments.words not in name:
            continue
        held, verdict = 0, "all held"
        with VirtualBoard("contest", *flags) as board:
            try:
                for _ in fault(board, min(most, arguments.most)):
                    held += 1
            except Exception:
                traceback.print_exc()
                status, verdict = 1, "held, and the next FAILED"
        print(f"{name:<46}{held:>5} {verdict}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
