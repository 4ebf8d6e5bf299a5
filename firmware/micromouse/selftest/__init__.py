"""Tries each part of a robot, and names any that is at fault. Start at `checks.py`."""
