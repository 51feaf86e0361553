"""Coverage-guided fuzzing with Atheris: `python tools/fuzz.py formula|table -max_total_time=60`.

Anything raised that is not a PurelinregError stops the run and saves its input.
"""

import contextlib
import io
import sys

import atheris

with atheris.instrument_imports(include=["purelinreg"]):
    import purelinreg.tables.dates  # noqa: F401  (imported on demand, which would be too late)
    from purelinreg import PurelinregError, describe, fit_files, fit_formula, read_csv
    from purelinreg.tables.reader import read_cells

DATA = {
    "x": [1, 2, 4, 0, 7],
    "z": [0.5, -3.25, 1e9, 2, 1],
    "g": list("abaab"),
    "y": [3, 1, 4, 1, 5],
}
# Bytes from 128 stand for whole words, which single-byte mutations would take hours to find.
FORMULA_WORDS = (
    "log( log1p( exp( sqrt( abs( sin( I( C( poly( center( scale( offset( Q( np. base= raw= "
    "Treatment( ** 1e400 50 0.5 'a' ,2) ) ～ ０ é"
)
TABLE_WORDS = (
    "x,y\n~x;y\n~sep=;\n~NA~Total~1,234~1.5~2024-01-31~13/01/2024~T12:00~+09:00~3 Jan 2024~1e999~"
    '1e-999~%~€~１~−~\ufeff~\r\n~""~#DIV/0!~TRUE~  ~\u2028~²~'
    '# ~```\n~"x" "y"\n~"1" ~-999~Mean~SD~20210327~2021-Q1~1/13/24~0:30~▲~1.200~Tokyo~TOKYO'
)
OPTIONS = [{}] * 5 + [{"names": "x,y"}, {"lines": "3-4,6-"}, {"names": ",x,y", "lines": "2-"}]
WORDS = {"formula": FORMULA_WORDS.split(), "table": TABLE_WORDS.split("~")}


def run(target, data):
    words = WORDS[target]
    text = "".join(chr(byte) if byte < 128 else words[byte % len(words)] for byte in data)
    try:
        if target == "formula":
            model = fit_formula(text if "~" in text else "y ~ " + text, DATA)
            model.predict(DATA)
        else:
            options = OPTIONS[len(data) % len(OPTIONS)]
            with contextlib.suppress(PurelinregError):
                read_cells(io.StringIO(text))
            table = read_csv(io.BytesIO(text.encode()), **options)
            with contextlib.suppress(PurelinregError):
                str(describe(table))
            formula = f"Q('{table.names[-1]}') ~ ."
            table.header_advice(formula)
            model = fit_formula(formula, table)
            streamed = fit_files(formula, io.StringIO(text), **options)
            assert repr(streamed.coefficients) == repr(model.coefficients)
        str(model.summary())
    except PurelinregError:
        pass


if __name__ == "__main__":
    chosen = sys.argv.pop(1)
    atheris.Setup(sys.argv, lambda data: run(chosen, data))
    atheris.Fuzz()
