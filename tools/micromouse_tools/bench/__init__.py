"""Runs strategies, firmware and mms solvers in many mazes, each in its own process."""
