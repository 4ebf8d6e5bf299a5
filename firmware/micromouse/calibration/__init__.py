"""Measures a robot against the walls of the start cell. Start at `steps.py`."""
