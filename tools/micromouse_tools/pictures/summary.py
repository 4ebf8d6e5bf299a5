"""What happened, in a few plain sentences that claim no more than the run proves."""

from typing import Any

from micromouse.errors import CIRCLING, CRASHED, NO_WAY, SOLVED, STOPPED
from micromouse.maze.belief import OPTIMISTIC, PESSIMISTIC, MazeBelief
from micromouse.maze.course import BLOCKS
from micromouse.maze.flood import UNREACHED, Flood
from micromouse.maze.wallmap import WallMap
from micromouse.run import Run
from micromouse.settings import LEFT_HAND, OWN, PRUNED, RIGHT_HAND, SHORTEST
from micromouse_sim.mazes.maze import NO_WAY_OUT, has_nowhere_to_go
from micromouse_tools.pictures.scene import Scene, has_set_off_again
from micromouse_tools.text import count, printable

WALL_FOLLOWERS = (RIGHT_HAND, LEFT_HAND)
FAILURES = {CIRCLING: "Not solved", NO_WAY: "No way", CRASHED: "Crashed", STOPPED: "Stopped"}
MUCH_SATURATED = 0.2  # the share of a run with a motor at its limit that earns advice
CAUSES = {
    "wheelspin": "The likely cause is wheelspin. Lower acceleration_mm_s2 or braking_mm_s2 in that"
    " speed level, and wipe the tyres.",
    "slide": "The likely cause is a slide in a curve. Lower sideways_acceleration_mm_s2 in that"
    " speed level, and wipe the tyres.",
    "wall": "The likely cause is a wall or a post, where the robot expected none. Compare its map"
    " with the maze, and calibrate.",
    "stall": "The likely cause is a stall: a wheel stopped by itself. Check its motor, gears and"
    " encoder with 'micromouse selftest'.",
}


def title(scene: Scene) -> str:
    run = scene.run
    return printable(f"A run of {run.strategy}" if run and scene.is_map else scene.maze.name)


def subtitle(scene: Scene) -> str:
    course, run = scene.course, scene.run
    size = f"{course.width}x{course.height} {'blocks' if course.kind == BLOCKS else 'cells'}"
    kind = "firmware" if scene.is_own_firmware else "strategy"
    return printable(f"{size}, {kind} {run.strategy}, robot {run.robot}" if run else size)


def route_name(run: Run) -> str:
    """`shortest` only where that is proved."""
    if run.route_kind == OWN:
        return "strategy's own route"
    if run.route_kind == SHORTEST and not run.proved:
        return "best known route"
    return printable(f"{run.route_kind} route")


def sentences(scene: Scene) -> list[str]:
    run = scene.run
    if run is None:
        return []
    if scene.is_own_firmware:
        return [printable(line) for line in _of_own_firmware(scene, run)]
    has_set_out = not run.telemetry or run.telemetry["phase"][-1:] != ["calibrate"]
    lines = [f"Explored in {_effort(run.explore)}."] if has_set_out else []
    if run.goal_step >= 0:
        place = run.course.place(run.record[run.goal_step])
        if scene.is_sweep:
            lines.append(f"Swept {count(len(set(run.record)), 'cell')}, ending at {place}.")
        else:
            moves = count(run.goal_step, "move")
            lines.append(f"Reached the {scene.goal_name} at {place} after {moves}.")
    if len(run.route):
        lines.append(_route(run))
    if run.run:
        level = f" at speed {run.run['speed']}" if "speed" in run.run else ""
        lines.append(f"Second run{level}: {_effort(run.run)}.")
        lines += _against_the_plan(run.run)
    if run.telemetry:
        lines.append("Seconds are measured in simulated physics.")
    elif not scene.is_map and "planned_seconds" not in (run.run or {}):
        lines.append("Seconds are an estimate from the robot's speeds.")
    if run.outcome != SOLVED:
        lines += failure(scene, run)
    elif run.message:
        lines.append(f"Note: {_full_stop(run.message)}")
    return [printable(line) for line in lines]


def failure(scene: Scene, run: Run) -> list[str]:
    """Why a run was not solved, and what to try."""
    if scene.is_own_firmware and run.outcome == STOPPED:
        return [printable(f"It did not reach the {scene.goal_name}. {own_ending(run)}")]
    heading = FAILURES[run.outcome] + (" in the second run" if has_set_off_again(run) else "")
    lines = [f"{heading}: {_full_stop(run.message)}" if run.message else f"{heading}."]
    if run.crash:
        lines += [crash_move(run.crash), CAUSES.get(run.crash["cause"], "")]
    if not scene.is_map and has_nowhere_to_go(scene.maze, scene.course) and not scene.is_sweep:
        lines.append(NO_WAY_OUT)
    elif run.strategy in WALL_FOLLOWERS and run.outcome in (CIRCLING, NO_WAY):
        lines.append(_advice(scene))
    return [printable(line) for line in lines if line]


def own_ending(run: Run) -> str:
    return f"The run ended because {_full_stop(run.message)}"


def warnings(run: Run) -> list[str]:
    found = (*run.warnings, *(run.telemetry or {}).get("warnings", ()))
    return [printable(f"Warning: {one}") for one in found]


def traceback(run: Run) -> list[str]:
    """The calls in a user's strategy that led to its failure."""
    heading = ["The traceback through your file, with the most recent call last:"]
    return heading + [printable(line) for line in run.traceback] if run.traceback else []


def crash_move(crash: dict[str, Any]) -> str:
    speed = f"{abs(crash['speed_mm_s'][-1]):,.0f} mm/s"
    return f"The robot's log shows that it crashed on {crash['move']}, at about {speed}."


def _of_own_firmware(scene: Scene, run: Run) -> list[str]:
    lines = [f"It drove {_effort(run.explore)}, in simulated physics."]
    if run.explore.get("bumps"):
        lines.append(f"It touched a wall {count(run.explore['bumps'], 'time')}.")
    if run.goal_step >= 0:
        place, moves = run.course.place(run.record[run.goal_step]), count(run.goal_step, "move")
        lines.append(f"It reached the {scene.goal_name} at {place} after {moves}.")
    return lines + ([own_ending(run)] if run.outcome == SOLVED else failure(scene, run))


def _advice(scene: Scene) -> str:
    """The flood search is promised only where the maze has a way."""
    belief = MazeBelief(WallMap(scene.course, scene.maze.cells))
    view = OPTIMISTIC if scene.is_map else PESSIMISTIC
    flood = Flood(belief, view)
    flood.spread(belief.goals(view))
    if flood.distance[scene.course.start] == UNREACHED:
        return (
            "Walls block every way to the goal, so --strategy flood fails too. Check the maze and"
            " --start."
        )
    if scene.is_map:
        return "Use --strategy flood, which finds a way wherever there is one."
    return "There is a way: use --strategy flood, which will find it."


def _route(run: Run) -> str:
    moves = len(run.route) - 1
    facts = [f"The {route_name(run)} has {count(moves, 'move')}"]
    if run.proved:
        facts.append("no route has fewer")
    elif run.route_kind == PRUNED and run.goal_step > moves:
        facts.append(f"{count(run.goal_step - moves, 'move')} in loops were dropped")
    return "; ".join(facts) + "."


def _against_the_plan(figures: dict[str, Any]) -> list[str]:
    if "planned_seconds" not in figures:  # only a robot on wheels has these
        return []
    saturated = figures.get("saturated", 0)
    lines = [
        f"It was planned to take {figures['planned_seconds']:,.1f} s. A contest would count"
        f" {figures.get('contest_seconds', 0):,.2f} s, from leaving the start cell to entering the"
        f" goal. A motor was at its limit for {saturated:.0%} of the run."
    ]
    if saturated >= MUCH_SATURATED:
        lines.append("So a higher speed level will gain little. Charge the battery, and calibrate.")
    return lines


def _effort(figures: dict[str, Any]) -> str:
    moves, turns = count(figures["moves"], "move"), count(figures["turns"], "turn")
    return f"{moves}, {turns}, {figures['seconds']:,.1f} s"


def _full_stop(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."
