"""Keeps a thread on its core while the Go process takes a step there.

The two then take turns on one core, with its cache. Left to itself, Linux wakes each on the idle core, which can
take longer than a step of a thousand games.
"""

import ctypes
import sys

_MASK_BYTES = 128  # a cpu_set_t, for 1,024 cores
_Mask = ctypes.c_uint64 * (_MASK_BYTES // 8)
_libc = ctypes.PyDLL(None) if sys.platform == "linux" else None  # os has no sched_getcpu, and its masks are slow sets
_SIZE = ctypes.c_size_t(_MASK_BYTES)
NO_CORE = -1


class Core:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._allowed, self._own = _Mask(), _Mask()
        self._number = NO_CORE
        self._held = False

    def hold(self) -> int:
        """Gives the number of the core to which the thread is now held, or NO_CORE."""
        if _libc is None or (number := _libc.sched_getcpu()) < 0 or _libc.sched_getaffinity(0, _SIZE, self._allowed):
            return NO_CORE
        if number != self._number:
            self._number, self._own = number, _Mask()
            self._own[number // 64] = 1 << number % 64
        self._held = True
        return NO_CORE if _libc.sched_setaffinity(0, _SIZE, self._own) else self._number

    def release(self) -> None:
        if self._held and _libc is not None:
            _libc.sched_setaffinity(0, _SIZE, self._allowed)
            self._held = False
