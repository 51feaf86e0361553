"""Try theorems in turn, shrink the first counterexample, and name the likely mistake.

A theorem is a sentence, strategies for the arguments from small to large, a judge of the answer,
and a hint. Theorems go from simple to general, so the mistake lies in what the failing one adds.
"""

import random
import tempfile
import time

from hypothesis import Phase, configuration, errors, find, settings

from ..checks import flag, require, whole_number
from ..hints import Any
from .outcome import Outcome
from .report import Report
from .trial import Hang, copied, trial

PHASES = [Phase.generate, Phase.shrink]
SETTINGS = settings(max_examples=12, database=None, deadline=None, phases=PHASES)
SHRINKING_SECONDS = 1.5  # of processor time, after which the smallest failure so far will do


class NotGiven(BaseException):
    """The answer leaves out an optional part. As a BaseException, it ends the search at once."""


def check(f: Any, theorems: Any, seed: int, hard: bool, hard_cases: Any, hard_judge: Any) -> Report:
    require(callable(f), "f", "a function", f)
    source, hard = random.Random(whole_number(seed, "seed", 0)), flag(hard, "hard")
    report, last = Report(), None
    for sentence, sizes, judge, hint in theorems:
        try:
            wrongs = next(filter(None, (search(f, size, judge, source) for size in sizes)), [])
        except NotGiven:
            report.verdicts[sentence] = "not given"
            continue
        report.verdicts[sentence] = "FAILED" if wrongs else "ok"
        if wrongs:
            last, is_first = wrongs[-1], len(report.verdicts) == 1
            hint = likely_mistake(f, judge, wrongs, is_first) or hint
            report.add_failure(f, sentence, last, hint)
            break
    for name, arguments in hard_cases.items() if hard else ():
        if not (last and isinstance(last.raised, Hang)):
            last = trial(f, arguments, hard_judge)
            report.add_digits(name, last.relative_error)
    return report


def search(f: Any, examples: Any, judge: Any, source: random.Random) -> list[Outcome]:
    """Every wrong outcome that was met, with the smallest last."""
    wrongs: dict[str, Outcome] = {}  # remembered, so that even an unsteady function shrinks
    stop = time.process_time() + SHRINKING_SECONDS

    def fails(arguments: Any) -> bool:
        has_hung = any(isinstance(wrong.raised, Hang) for wrong in wrongs.values())
        is_over = has_hung or (wrongs and time.process_time() > stop)
        if repr(arguments) not in wrongs and not is_over:
            outcome = trial(f, arguments, judge)
            if not outcome.is_right:
                wrongs[repr(arguments)] = outcome
        return repr(arguments) in wrongs

    home: Any = configuration.storage_directory()
    with tempfile.TemporaryDirectory() as scratch:
        configuration.set_hypothesis_home_dir(scratch)  # or it leaves a cache in the user's folder
        try:
            smallest = find(examples, fails, settings=SETTINGS, random=source)
            return [*wrongs.values(), wrongs[repr(smallest)]]
        except errors.NoSuchExample:
            return []
        finally:
            configuration.set_hypothesis_home_dir(getattr(home, "path", home))


def likely_mistake(f: Any, judge: Any, wrongs: list[Outcome], is_first_theorem: bool) -> Any:
    """A known mistake must explain every failure: on the smallest alone, many coincide."""
    smallest = wrongs[-1]
    if any(isinstance(wrong.raised, Hang) for wrong in wrongs):
        return "Does every loop end? In floats, an error may never reach 0."
    is_slip = smallest.raised and not isinstance(smallest.raised, (ArithmeticError, ValueError))
    if is_first_theorem and (is_slip or smallest.found == "None"):
        return "Does it take arguments of this shape, run to its end, and return a result?"
    if trial(f, smallest.arguments, judge).found != smallest.found:
        return "The same call gave two answers. Does a global or a default argument outlive a call?"
    if trial(f, copied(smallest.arguments, float), judge).is_right:
        return "It is right on floats, but not on ints. Does an array of ints need dtype=float?"
    return next((hint for hint in smallest.hints if all(hint in w.hints for w in wrongs)), None)
