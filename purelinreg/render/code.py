"""A predictor's source in Python or C. Input k is xk, and if it is a category its index is ik."""

import textwrap
from collections.abc import Iterable, Sequence

# MicroPython has no log1p. Dividing by what was really added to 1 cancels that rounding.
_LOG1P = """

def log1p(x):
    return x if 1.0 + x == 1.0 else math.log(1.0 + x) * (x / (1.0 + x - 1.0))"""


class Program:
    """Collects constant tables and statements. A subclass supplies its language's templates."""

    TABLE = LEVELS = INDEX = DEFINE = GUARD = WHOLE = NO_INPUTS = ""

    def __init__(
        self, inputs: list[str], response: str, levels: dict[str, list[str]], prefix: str
    ) -> None:
        self._prefix = prefix
        self._inputs, self._response, self._levels = inputs, response, levels
        self._tables: list[str] = []
        self._body: list[str] = []
        for name, known in levels.items():
            k = inputs.index(name)
            self._tables.append(self.LEVELS.format(k=k, items=_items(map(self.text, known))))
            self._body.append(self.INDEX.format(k=k, count=len(known)))

    def text(self, text: str) -> str:
        raise NotImplementedError

    def call(self, function: str, arguments: list[str]) -> str:
        raise NotImplementedError

    def number(self, value: float) -> str:
        return repr(value)

    def define(self, name: str, code: str, centre: float) -> None:
        sign = "-" if centre >= 0 else "+"
        self._body.append(
            self.DEFINE.format(name=name, code=f"{code} {sign} {self.number(abs(centre))}")
        )

    def lookup(self, categories: Sequence[str], values: list[float]) -> str:
        """An entry of a new table, which has a value for each combination of levels."""
        name, index = f"TABLE{len(self._tables)}", ""
        self._tables.append(self.TABLE.format(name=name, items=_items(map(repr, values))))
        for category in categories:
            own = f"i{self._inputs.index(category)}"
            index = f"({index}) * {len(self._levels[category])} + {own}" if index else own
        return f"{name}[{index}]"

    def require_small(self, summands: list[str], limit: float) -> None:
        self._body.append(self.GUARD.format(sum=self._sum(summands), limit=limit))

    def source(self, summands: list[str]) -> str:
        kinds = ["const char *" if name in self._levels else "double " for name in self._inputs]
        return self.WHOLE.format(
            inputs=_items(map(self.text, self._inputs)) or self.NO_INPUTS,
            prefix=self._prefix,
            PREFIX=self._prefix.upper(),
            response=self.text(self._response),
            tables="".join(table + "\n" for table in self._tables),
            parameters=", ".join(f"{kind}x{k}" for k, kind in enumerate(kinds)) or "void",
            names="".join(f"x{k}, " for k in range(len(kinds))).rstrip(", "),
            body="".join(textwrap.indent(line, "    ") + "\n" for line in self._body),
            sum=self._sum(summands),
        )

    def _sum(self, summands: list[str]) -> str:
        return "\n        + ".join(summands)


class Python(Program):
    TABLE = "{name} = [{items}]"
    LEVELS = "LEVELS{k} = [{items}]"
    INDEX = "i{k} = _index(x{k}, LEVELS{k})"
    DEFINE = "{name} = {code}"
    GUARD = 'if abs({sum}) > {limit!r}:\n    raise ValueError("this combination is not estimable")'
    WHOLE = '''"""A predictor exported by purelinreg. It runs on CPython and MicroPython."""

import math

INPUTS = [{inputs}]
RESPONSE = {response}
{tables}

def _index(value, levels):
    text = str(int(value) if isinstance(value, float) and value % 1 == 0 else value)
    if text not in levels:
        raise ValueError("unknown level " + repr(text))
    return levels.index(text)


def {prefix}predict(*values):
    """RESPONSE for one row: the values of INPUTS in order, or one list or dict of them.

    Levels are text, and dates are days since 1970.
    """
    if len(values) == 1 and isinstance(values[0], (dict, list, tuple)):
        row = values[0]
        values = [row[name] for name in INPUTS] if isinstance(row, dict) else row
    [{names}] = values
{body}    return {sum}
'''

    def text(self, text: str) -> str:
        return ascii(text)

    def call(self, function: str, arguments: list[str]) -> str:
        if function == "log1p" and _LOG1P not in self._tables:
            self._tables.append(_LOG1P)
        module = "" if function in ("abs", "log1p") else "math."
        return f"{module}{function}({', '.join(arguments)})"

    def number(self, value: float) -> str:
        """A whole centre stays an integer, so that it is taken from a timestamp exactly."""
        return str(int(value)) if value % 1 == 0 and value < 1e30 else repr(value)

    def _sum(self, summands: list[str]) -> str:
        return "sum([\n        " + ",\n        ".join(summands) + ",\n    ])"


class C(Program):
    NO_INPUTS = "0"
    TABLE = "static const double {name}[] = {{{items}}};"
    LEVELS = "static const char *const LEVELS{k}[] = {{{items}}};"
    INDEX = (
        "int i{k} = 0;\nwhile (i{k} < {count} && strcmp(x{k}, LEVELS{k}[i{k}]) != 0) i{k}++;\n"
        "if (i{k} == {count}) return NAN;"
    )
    DEFINE = "const double {name} = {code};"
    GUARD = "if (fabs({sum}) > {limit!r}) return NAN;"
    WHOLE = """/* A predictor exported by purelinreg, in C99. It takes {PREFIX}PREDICT_INPUTS.
   Levels are UTF-8, and dates are days since 1970. An unknown level, or a combination that is
   not estimable, gives NAN. */

#include <float.h>
#include <math.h>
#include <string.h>

#if DBL_MANT_DIG < 53
#error "this predictor needs a 64-bit double, which avr-gcc gives with -mdouble=64"
#endif

const char *const {PREFIX}PREDICT_RESPONSE = {response};
const char *const {PREFIX}PREDICT_INPUTS[] = {{{inputs}}};
{tables}
double {prefix}predict({parameters})
{{
{body}    return {sum};
}}
"""

    def text(self, text: str) -> str:
        """Octal escapes for all but the plainest characters: ?? could start a trigraph."""
        plain = set(range(32, 127)) - set(b'"\\?')
        pieces = [chr(b) if b in plain else f"\\{b:03o}" for b in text.encode(errors="replace")]
        return f'"{"".join(pieces)}"'

    def call(self, function: str, arguments: list[str]) -> str:
        return f"{'fabs' if function == 'abs' else function}({', '.join(arguments)})"


def _items(items: Iterable[str]) -> str:
    listed = list(items)
    is_short = sum(map(len, listed)) < 60
    return ", ".join(listed) if is_short else "\n    " + ",\n    ".join(listed) + ",\n"
