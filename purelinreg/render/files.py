"""Writing a file whole or not at all."""

from __future__ import annotations

import os
import shutil

from ..errors import DataError


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    """The text goes to a file beside the target, which then takes its place in one step."""
    if hasattr(path, "write"):
        path.write(text)
        return
    target = os.path.realpath(path)
    draft = f"{target}.{os.urandom(4).hex()}.tmp"
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or device must stay one
            with open(path, "w", encoding="utf-8") as stream:
                stream.write(text)
            return
        with open(draft, "x", encoding="utf-8") as file:
            if os.path.exists(target):
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise DataError(f"cannot write {os.fspath(path)}: {error.strerror}") from None
    finally:
        if os.path.exists(draft):
            os.remove(draft)
