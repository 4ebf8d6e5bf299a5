"""Warns of speed levels that the motors cannot drive."""

from micromouse.routes.timing import within_reach
from micromouse_sim.profiles.values import Profile

_LIMITS = (("speed_mm_s", "mm/s"), ("acceleration_mm_s2", "mm/s²"))


def speed_warnings(profile: Profile) -> list[str]:
    levels = {"search": profile["search"]}
    levels |= {f"speeds.{name}": level for name, level in profile["speeds"].items()}
    warnings = []
    for table, level in levels.items():
        reached = within_reach(level, profile)
        warnings += [
            f"{table}.{key} is {level[key]:g}, which is more than the motors can give."
            f" The robot keeps to {reached[key]:.0f} {unit}."
            for key, unit in _LIMITS
            if reached[key] < level[key]
        ]
    return warnings
