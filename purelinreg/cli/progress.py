"""A line on a terminal's standard error, for work that takes more than a second."""

from __future__ import annotations

import sys
import time

from .output import tell


class Progress:
    """Call it with the number of rows done. Output goes through `write`, which clears the line."""

    def __init__(self) -> None:
        self._rows, self._shown = 0, 0
        self._is_active = sys.stderr.isatty()

    def __enter__(self) -> Progress:
        if self._is_active:
            import threading

            self._done, self._lock = threading.Event(), threading.Lock()
            threading.Thread(target=self._tick, daemon=True).start()
        return self

    def __call__(self, rows: int) -> None:
        self._rows = rows

    def write(self, text: str) -> None:
        if self._is_active and sys.stdout.isatty():
            self.__exit__()
        sys.stdout.write(text)

    def __exit__(self, *_: object) -> None:
        if self._is_active:
            self._is_active = False
            with self._lock:
                self._done.set()
                self._show("")

    def _tick(self) -> None:
        start, pause = time.monotonic(), 1.0
        while not self._done.wait(pause):
            pause = 0.25
            rows = f"{self._rows:,} rows, " if self._rows else ""
            with self._lock:
                if not self._done.is_set():
                    self._show(f"working: {rows}{time.monotonic() - start:.0f} s")

    def _show(self, line: str) -> None:
        if line or self._shown:
            tell(f"\r{line.ljust(self._shown)}\r")
        self._shown = len(line)
