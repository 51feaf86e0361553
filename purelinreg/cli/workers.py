"""The processes of --jobs.

Each has a pipe of its own, so that its death is an end of file. Those of a ProcessPoolExecutor
share one, and a worker that is killed in the middle of a reply leaves the pool waiting for ever.
"""

import multiprocessing
import os
import pickle
import queue
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from ..hints import Any


class Workers(ThreadPoolExecutor):
    """A thread hands each call to an idle process, and waits for the reply."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self._processes: list[multiprocessing.Process] = []
        self._idle: queue.SimpleQueue[Any] = queue.SimpleQueue()
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            self._processes.append(process)
            self._idle.put(ours)

    def submit(self, function: Callable[..., Any], /, *given: Any, **named: Any) -> "Future[Any]":
        return super().submit(self._call, function, given, named)

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.join()
        self.shutdown(cancel_futures=True)

    def _call(self, *call: Any) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send_bytes(pickle.dumps(call))  # if `send` fails, it leaves a warning for later
            result, error = pipe.recv()
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result


def _serve(pipe: Any) -> None:
    """Ctrl-C is for the parent, which ends us. Should it be killed instead, we end ourselves."""

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
    while True:
        try:
            function, given, named = pipe.recv()
            pipe.send((function(*given, **named), None))
        except (EOFError, ConnectionError):
            return
        except Exception as error:
            pipe.send((None, error))
