"""Timing ours beside a peer, in one run."""

import sys
import time


def race(work, peer_name, ours, peer, rounds=5):
    """Print a Markdown row with the best time of each, and the peer's time over ours.

    The two take turns, so that a busy spell on the machine slows both.
    """
    best = [float("inf")] * 2
    calls = [_calls_in_a_round(job) for job in (ours, peer)]
    for _ in range(rounds):
        for side, job in enumerate((ours, peer)):
            best[side] = min(best[side], _seconds(job, calls[side]))
    ratio = best[1] / best[0]
    cells = [work, peer_name, _duration(best[0]), _duration(best[1]), f"{ratio:.3g}×"]
    print("| " + " | ".join(cells) + " |", flush=True)
    return ratio


def is_chosen(work):
    """With no arguments, everything is."""
    return not sys.argv[1:] or any(word in work for word in sys.argv[1:])


def _calls_in_a_round(job):
    first = _seconds(job, 1)  # with its imports, which the other calls don't pay for
    return 1 if first > 1 else max(1, int(0.05 / _seconds(job, 1)))


def _seconds(job, calls):
    start = time.perf_counter()
    for _ in range(calls):
        job()
    return (time.perf_counter() - start) / calls


def _duration(seconds):
    unit, size = ("s", 1) if seconds >= 1 else ("ms", 1e-3) if seconds >= 1e-3 else ("µs", 1e-6)
    return f"{seconds / size:.3g} {unit}"
