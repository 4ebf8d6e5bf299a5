"""The parts of the flood search. Start at `strategies/flood_search.py`, which uses them."""
