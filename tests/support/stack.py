"""Counts how deeply the firmware's calls are nested, on CPython."""

import sys
from pathlib import Path

import micromouse
from micromouse.kernels import ptr32  # a cast on the board, and no call

FIRMWARE = str(Path(micromouse.__file__).parent)


class DeepestCalls:
    """Watches a `with` block. `main` and `interrupt` are the longest chains, outermost first."""

    def __enter__(self):
        # For each Python call that is under way: its frame, the chain so far, and whether that
        # is in an interrupt. There are millions of calls, so none walks the whole stack.
        stack, deepest = [(sys._getframe(1), (), False)], [(), ()]

        def watch(frame, event, argument):
            caller, code = frame.f_back, frame.f_code
            while stack[-1][0] is not caller:
                stack.pop()
            _, chain, in_interrupt = stack[-1]
            if code.co_name in ("interrupt", "<module>"):
                chain, in_interrupt = (), code.co_name == "interrupt"
            elif code.co_filename.startswith(FIRMWARE) and code is not ptr32.__code__:
                chain += (code.co_name,)
                if len(chain) > len(deepest[in_interrupt]):
                    deepest[in_interrupt] = chain
            stack.append((frame, chain, in_interrupt))

        self._deepest = deepest
        sys.settrace(watch)
        return self

    def __exit__(self, *error):
        sys.settrace(None)
        self.main, self.interrupt = self._deepest
