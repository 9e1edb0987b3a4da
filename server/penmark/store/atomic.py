"""Writes a file so that a reader, or a crash, sees the old contents or the new and nothing between."""

import errno
import os
import shutil
from pathlib import Path


def write_atomically(path: Path, *pieces: bytes | memoryview) -> None:
    target = path.resolve()  # a link stays a link
    if target.exists() and not os.access(target, os.W_OK):  # replacing it would get round that
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error  # the draft's name would mean nothing
    finally:
        draft.unlink(missing_ok=True)
