"""Settings for the C library's allocator."""

import ctypes
import platform

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Glibc gives each thread a heap, and what one has freed is then of no use to the others."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
