"""Lets cached values hold numpy arrays. Their bytes follow the value's own, so that they are never copied."""

import zlib
from math import prod
from typing import BinaryIO

from msgspec import DecodeError, msgpack

_ARRAY = 1


def encode(following: list[memoryview], value: object) -> msgpack.Ext:
    """An array's description. Its bytes are added to `following`."""
    import numpy as np

    if not isinstance(value, np.ndarray) or value.dtype.hasobject:
        raise NotImplementedError(f"{type(value).__name__} cannot be cached")
    following.append(value.ravel().view(np.uint8).data)
    return msgpack.Ext(_ARRAY, msgpack.encode((value.dtype.str, value.shape, zlib.crc32(following[-1]))))


def decode(following: BinaryIO, _code: int, description: memoryview) -> object:
    import numpy as np

    kind, shape, checksum = msgpack.decode(description, type=tuple[str, list[int], int])
    array = np.fromfile(following, kind, prod(shape))
    if array.size != prod(shape) or zlib.crc32(array.data) != checksum:
        raise DecodeError("an array is damaged")
    return array.reshape(shape)


def accept(_kind: type, array: object) -> object:
    """msgspec asks what to do with a type that it does not know; `decode` has already made the array."""
    return array
