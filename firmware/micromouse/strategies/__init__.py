"""Ways to explore a maze, all on the mouse's four primitives. Start at `wall_follower.py`."""

from micromouse.settings import FLOOD, LEFT_HAND, RIGHT_HAND, SNAIL

BUILT_IN = (RIGHT_HAND, LEFT_HAND, FLOOD, SNAIL)


def name_of(name_or_path: str) -> str:
    return name_or_path.replace("\\", "/").split("/")[-1]
