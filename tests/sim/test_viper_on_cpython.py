"""A viper function under CPython refuses what it would refuse on a board."""

import pytest

from micromouse.kernels import micropython


@micropython.viper
def doubled(number: object) -> int:
    return 2 * int(number)


def test_int_takes_whole_numbers_alone():
    assert (doubled(-21), doubled(True)) == (-42, 2)
    with pytest.raises(TypeError):
        doubled(1.5)
