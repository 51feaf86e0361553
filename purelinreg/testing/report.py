"""What a check found, and how it prints."""

import math
from collections import namedtuple

from ..hints import Any

Failure = namedtuple("Failure", "theorem call expected found hint")


class Report:
    def __init__(self) -> None:
        self.verdicts: dict[str, str] = {}
        self.failures: list[Failure] = []
        self.digits: dict[str, Any] = {}
        self.passed = True

    def add_failure(self, f: Any, theorem: str, outcome: Any, hint: str) -> None:
        name = getattr(f, "__name__", "f").replace("<lambda>", "f")
        call = f"{name}{tuple(outcome.arguments)}".replace(",)", ")")
        self.failures.append(Failure(theorem, call, outcome.expected, outcome.found, hint))
        self.passed = False

    def add_digits(self, case: str, error: Any) -> None:
        is_lost = error is None or not error < 1
        self.digits[case] = 0.0 if is_lost else round(-math.log10(max(error, 1e-16)), 1)

    def __bool__(self) -> bool:
        return self.passed  # or `assert check_solver(f)` could never fail

    def __repr__(self) -> str:
        rows = [(verdict, theorem) for theorem, verdict in self.verdicts.items()]
        for failure in self.failures:
            rows += [(f"  {field}", text) for field, text in failure._asdict().items()][1:]
        rows += [(f"{digits:4} digits", case) for case, digits in self.digits.items()]
        return "\n".join(f"{label:13}{text}" for label, text in rows)
