"""The inner loops, which a board compiles to machine code. They allocate nothing.

Viper makes every global a slow object, so each file repeats the numbers that it needs as `const`.
Viper refuses `-> None`, so each returns a number.

Only a kernel's first three variables live in registers, so its busiest ones are arguments. The
rest come as attributes of one object: a caller with many arguments has its frame on the heap.

Here are viper's names for CPython. MicroPython's compiler gives them their meaning itself.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable
    from typing import TypeVar

    Kernel = TypeVar("Kernel", bound=Callable[..., object])
    Number = TypeVar("Number", int, float)
    ptr8 = bytearray
    ptr16 = array[int]
    ptr32 = array[int]
else:
    ptr8 = ptr16 = ptr32 = lambda buffer: buffer


class micropython:
    @staticmethod
    def viper(kernel: "Kernel") -> "Kernel":
        """Viper's `int` refuses a float. So does `index`, which CPython also calls far faster."""
        from operator import index  # type: ignore[import-not-found, unused-ignore]

        code = kernel.__code__
        names = ["_viper_int" if name == "int" else name for name in code.co_names]
        kernel.__code__ = code.replace(co_names=tuple(names))
        kernel.__globals__["_viper_int"] = index
        return kernel


def const(value: "Number") -> "Number":
    """MicroPython's compiler puts the value where the name is used. `_NAME` then takes no RAM."""
    return value
