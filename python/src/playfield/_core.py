"""Keeps a thread on its core while the Go process takes a step there.

The two then take turns on one core, with its cache. Left to itself, Linux wakes each on the idle core, which can
take longer than a step of a thousand games.
"""

import ctypes
import os
import sys

_MASK_BYTES = 128  # a cpu_set_t, for 1,024 cores
_Mask = ctypes.c_uint64 * (_MASK_BYTES // 8)
_libc = ctypes.PyDLL(None) if sys.platform == "linux" else None  # os has no sched_getcpu, and its masks are slow sets
NO_CORE = -1


class Core:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._allowed = ctypes.byref(_Mask())
        self._held = False

    def hold(self) -> int:
        """Gives the number of the core to which the thread is now held, or NO_CORE."""
        if _libc is None or _libc.sched_getaffinity(0, _MASK_BYTES, self._allowed):
            return NO_CORE
        number: int = _libc.sched_getcpu()
        self._held = True
        try:
            os.sched_setaffinity(0, (number,))
        except (OSError, ValueError):
            return NO_CORE
        return number

    def release(self) -> None:
        if self._held and _libc is not None:
            _libc.sched_setaffinity(0, _MASK_BYTES, self._allowed)
            self._held = False
