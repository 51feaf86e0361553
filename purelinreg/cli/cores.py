"""A large table's work, spread over the machine's cores. The library never does this itself."""

from __future__ import annotations

import os
import pickle
import signal
from collections.abc import Callable, Sequence

from ..hints import Any

MAX_CORES = 8


def spread(function: Callable[[Any], Any], items: Sequence[Any]) -> list[Any]:
    """`function` of each item. Forks inherit both, so only the results are copied.

    The share of a process that fails in any way is done again here, where an error can be raised.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, MAX_CORES) if hasattr(os, "fork") else 1
    ends = [len(items) * k // count for k in range(count + 1)]
    own, *shares = [items[start:stop] for start, stop in zip(ends, ends[1:])]
    children: list[tuple[int, Any]] = []
    try:
        for share in shares:
            children.append(_started(function, share))
        results = list(map(function, own))
        for share, (_, pipe) in zip(shares, children):
            try:
                results += pickle.load(pipe)
            except (EOFError, pickle.UnpicklingError):
                results += map(function, share)
        return results
    finally:
        for child, pipe in children:
            pipe.close()
            if child:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)


def _started(function: Callable[[Any], Any], share: Sequence[Any]) -> tuple[int, Any]:
    reading, writing = os.pipe()
    with open(writing, "wb") as pipe:
        try:
            child = os.fork()
        except OSError:  # no room for another process
            return 0, open(reading, "rb")
        if not child:
            try:
                os.close(reading)
                pipe.write(pickle.dumps(list(map(function, share)), pickle.HIGHEST_PROTOCOL))
                pipe.flush()
            finally:
                os._exit(0)
    return child, open(reading, "rb")
