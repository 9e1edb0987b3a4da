"""Tells code that nobody here wrote by hand, which must not teach Penmark anything."""

import re

_VENDORED = re.compile(
    r"(^|/)(_?vendor(ed)?|bundled|third[_-]?party|3rdparty|node_modules|site-packages|deps|extern(al)?)/", re.IGNORECASE
)
_GENERATED_NAME = re.compile(
    r"(^|/)(dist|generated)/|([.-]min|\.bundle|\.pb|_pb2(_grpc)?|\.g|\.designer|[._]generated)\.\w+$", re.IGNORECASE
)
_GENERATED_HEADER = re.compile(
    rb"@generated|do not (edit|modify)\b|auto-?generated|(automatically|code) generated", re.IGNORECASE
)
_HEADER_BYTES = 600
_MINIFIED_LINE_LENGTH = 200


def why_not_handwritten(path: str, data: bytes) -> str | None:
    """The reason to leave a file out of learning, if there is one."""
    if _VENDORED.search(path):
        return "vendored"
    if b"\0" in data:
        return "binary"
    if _GENERATED_NAME.search(path) or _GENERATED_HEADER.search(data, 0, _HEADER_BYTES):
        return "generated"
    if len(data) > _MINIFIED_LINE_LENGTH * (data.count(b"\n") + 5):
        return "minified"
    return None
