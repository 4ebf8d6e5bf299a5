import gc

import pytest
from hypothesis import settings

from micromouse_tools.cli import OBJECTS_A_COLLECTION
from tests.support.board import VirtualBoard

gc.set_threshold(OBJECTS_A_COLLECTION)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def started_board():
    with VirtualBoard() as board:
        board.exec("pass")
        yield board, board.snapshot()


@pytest.fixture
def board(started_board):
    """A virtual board with blank flash memory."""
    board, blank = started_board
    board.restore(blank)
    return board
