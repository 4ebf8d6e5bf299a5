"""Turns the firmware's sources into code that takes less of a board's heap."""
