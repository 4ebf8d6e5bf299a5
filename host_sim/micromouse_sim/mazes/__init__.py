"""Mazes: reading, writing, making and comparing them."""
