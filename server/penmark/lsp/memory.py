"""Keeps a server that runs for days small, and its collector out of the way of typing."""

import ctypes
import gc
import platform

_MALLOC_OPTIONS = {  # by glibc's numbers for them
    -3: 2 << 20,  # a block of so many bytes goes straight back to the system
    -1: 16 << 20,  # the most spare bytes on the heap
    -8: 1,  # heaps, which threads would otherwise have one each of
}


def settle() -> None:
    """For when all that will stay for good has been imported."""
    gc.freeze()  # or each full collection would walk all of the protocol's types, in the middle of a keystroke
    gc.set_threshold(50_000)  # an edit to a large file makes many objects, and no cycles
    if platform.libc_ver()[0] == "glibc":
        # Left to itself it keeps the large arrays that each new commit frees, which doubles the server's size.
        for option, size in _MALLOC_OPTIONS.items():
            ctypes.CDLL(None).mallopt(option, size)
