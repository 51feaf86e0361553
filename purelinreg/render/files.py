"""Writing a file whole or not at all."""

from __future__ import annotations

import io
import os
import shutil

from ..checks import require
from ..errors import DataError
from ..hints import Any


def write_atomically(path: Any, text: str) -> None:
    """The text goes to a file beside the target, which then takes its place in one step."""
    content = text.encode("utf-8", "backslashreplace")
    is_open = hasattr(path, "write")
    require(is_open or isinstance(path, (str, os.PathLike)), "path", "a path or an open file", path)
    try:
        if is_open:
            path.write(content if isinstance(path, (io.BufferedIOBase, io.RawIOBase)) else text)
        elif os.path.exists(path) and not os.path.isfile(path):  # a pipe or device must stay one
            with open(path, "wb") as stream:
                stream.write(content)
        else:
            os.stat(os.path.dirname(path) or ".")  # realpath would pass through absent/../
            _replace(os.path.realpath(path), content)
    except (OSError, ValueError, TypeError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DataError(f"cannot write {'the file' if is_open else path}: {reason}") from None


def _replace(target: str, content: bytes) -> None:
    draft, exists = f"{target}.{os.urandom(4).hex()}.tmp", os.path.exists(target)
    # Replacing asks only for the folder's permission, and a superuser has every permission.
    if exists and not (os.access(target, os.W_OK) and os.stat(target).st_mode & 0o222):
        raise PermissionError("it is read-only")
    try:
        with open(draft, "xb") as file:
            if exists:
                shutil.copymode(target, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        if os.path.exists(draft):
            os.remove(draft)
