"""Keeps a server that runs for days small, and its collector out of the way of typing."""

import ctypes
import gc
import platform

_MMAP_THRESHOLD = -3  # glibc's number for the setting
_LARGE_BYTES = 2 << 20


def settle() -> None:
    """For when all that will stay for good has been imported."""
    gc.freeze()  # or each full collection would walk all of the protocol's types, in the middle of a keystroke
    gc.set_threshold(50_000)  # an edit to a large file makes many objects, and no cycles
    if platform.libc_ver()[0] == "glibc":
        # Left to itself it keeps the large arrays that each new commit frees, which doubles the server's size.
        ctypes.CDLL(None).mallopt(_MMAP_THRESHOLD, _LARGE_BYTES)
