"""One call of a function that may raise, hang, change its arguments or return anything."""

import signal
import sys
import traceback
from contextlib import ExitStack, suppress
from fractions import Fraction

from ..hints import Any
from .outcome import Outcome, WrongShape

PATIENCE = 1.5  # seconds for one call


class Hang(BaseException):
    """Not an Exception, which the function might catch."""


def trial(f: Any, arguments: Any, judge: Any) -> Outcome:
    """The function may refuse one kind of number with a TypeError, if it takes another."""
    outcome: Outcome
    refusals = []
    for kind in (lambda number: number, float, Fraction):
        try:
            outcome = in_time(lambda copy: judge(f(*copy), *arguments), copied(arguments, kind))
        except WrongShape as error:
            outcome = Outcome(error.args[0], repr(error.args[1]).split(" at 0x")[0][:200])
        except (Exception, SystemExit, Hang) as error:
            frames = traceback.extract_tb(error.__traceback__)[3:]  # from f's own on
            lines = [f" at line {at.lineno}" for at in frames if at.filename == frames[0].filename]
            outcome = Outcome("an answer", repr(error) + "".join(lines[-1:]), raised=error)
        outcome = outcome._replace(arguments=copied(arguments, kind))
        if not isinstance(outcome.raised, TypeError):
            return outcome
        refusals.append(outcome)
    return refusals[0]


def copied(values: Any, kind: Any) -> Any:
    return [copied(value, kind) if isinstance(value, list) else kind(value) for value in values]


def in_time(action: Any, argument: Any) -> Any:
    modules, is_running = [len(sys.modules)], True

    def ring(*_: Any) -> None:
        modules.append(len(sys.modules))
        if is_running and modules[-1] == modules[-2]:  # a slow import is no hang
            raise Hang(f"no answer after {PATIENCE} s")

    with ExitStack() as undo:
        with suppress(AttributeError, ValueError):  # Windows and other threads have no alarm
            undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, ring))
            timer = signal.setitimer(signal.ITIMER_REAL, PATIENCE, PATIENCE)
            undo.callback(signal.setitimer, signal.ITIMER_REAL, *timer)
        try:
            return action(argument)
        finally:
            is_running = False  # a late alarm must not interrupt its own removal
