"""The program on a board: the robot put together, its menu and its console."""
