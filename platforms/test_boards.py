"""The board build on 32-bit MicroPython with 32-bit floats. MICROPYTHON_32 names that program."""

import ast
import math
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
# Inputs are whole numbers of eighths, so that both sides get the same ones.
SHOW = """
import struct
def show(*groups):
    print([struct.unpack("<I", struct.pack("<f", v))[0] for group in groups for v in group])
"""
LINE = """
from purelinreg import fit
x = [i / 2 for i in range(20)]
model = fit(x, [3 + 2 * v + i * 7 % 5 / 8 for i, v in enumerate(x)])
"""
# The heap in K, and the job. Its first line must have CPython's bits, and its second, 4 digits.
JOBS = {
    "accumulator": (
        48,
        """
from purelinreg import Accumulator
rows = Accumulator(3)
for i in range(2000):
    x = [1_750_000_000 + i, i * 37 % 101 / 8, i * i % 89 / 4]
    rows.add(x, x[1] / 64 + i * 13 % 17 / 2)
model = rows.fit()
show(model.coefficients, model.standard_errors, model.predict([1_750_000_100, 2.0, 3]))
show(model.p_values)
""",
    ),
    "intervals": (
        56,
        LINE + "show(model.coefficients)\nshow(*model.prediction_intervals([2, 4.5]))",
    ),
    "solve": (
        20,
        """
from purelinreg import inverse, solve
A = [[4, 1, 2], [1, 3, 0], [2, -1, 5]]
show(solve(A, [1, 2, 3]), *inverse(A))
show(*inverse([[v / 2 for v in row] for row in A]))
""",
    ),
    "summary": (72, LINE + "show([len(str(model.summary()))])\nshow([model.aic, model.kurtosis])"),
    "calibration": (
        64,
        LINE + "from purelinreg import inverse_predict\nfound = inverse_predict(model, [8, 8.5])\n"
        "show([found.estimate])\nshow(found.interval)",
    ),
}


@pytest.fixture(scope="module")
def board(built):
    def run(code, heap=1000):
        command = [os.environ["MICROPYTHON_32"], "-X", f"heapsize={heap}K", "-c", code]
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=built / "mpy", env={"MICROPYPATH": ""}
        )
        assert done.returncode == 0, f"with {heap}K: {done.stdout}{done.stderr}"
        return done.stdout

    return run


def computer(code):
    return subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)


def shown(output):
    lines = map(ast.literal_eval, output.splitlines())
    return [[struct.unpack("<f", struct.pack("<I", bits))[0] for bits in line] for line in lines]


@pytest.mark.parametrize("name", JOBS)
def test_a_job_fits_its_heap_and_every_larger_one(board, name):
    least, code = JOBS[name]
    exact, close = shown(computer(SHOW + code))
    for heap in [*range(least, 80, 2), *range(80, 200, 10)]:
        assert shown(board(SHOW + code, heap)) == [exact, pytest.approx(close, rel=1e-4)], heap


def test_every_file_loads_and_no_chain_of_imports_is_deeper_than_four(board, built):
    code = """
import builtins
plain, depth, deepest = builtins.__import__, 0, 0
def counted(*arguments):
    global depth, deepest
    depth += 1
    deepest = max(deepest, depth)
    try:
        return plain(*arguments)
    finally:
        depth -= 1
builtins.__import__ = counted
from purelinreg import fit
import purelinreg._ as loader
loader.load({})
print(deepest)
"""
    files = len(list((built / "mpy/purelinreg").glob("[a-z]?.mpy")))
    assert files > 50
    # The user's own module is one more.
    assert max(int(board(code.format(file))) for file in range(files)) + 1 <= 4


def test_a_memory_error_anywhere_in_add_leaves_the_sums_as_they_were(board):
    code = """
import gc
from purelinreg import Accumulator
rows, twin, failures = Accumulator(1), Accumulator(1), 0
ballast = [None] * 450
def free(start):
    for k in range(start, len(ballast)):
        ballast[k] = None
for i in range(3000):
    x, y = i / 8, i * i % 97 / 4
    gc.collect()
    try:
        for k in range(len(ballast)):
            ballast[k] = bytearray(200)
    except MemoryError:
        free(max(0, k - failures % 60))
    try:
        rows.add(x, y)
    except MemoryError:
        free(0)
        failures += 1
        continue
    free(0)
    twin.add(x, y)
print(failures > 20, rows.n_observations > 200, rows.to_json() == twin.to_json())
"""
    assert board(code, 90) == "True True True\n"


def test_the_sensor_loop_allocates_little(board):
    code = """
import gc
from purelinreg import Accumulator
rows, points = Accumulator(1), [(i * 0.37 + 10, i * 0.7 + i % 7 * 0.11 + 20) for i in range(192)]
def allocated(job):
    job()
    gc.collect(), gc.disable()
    before = gc.mem_alloc()
    job()
    print(gc.mem_alloc() - before)
def adds():
    for x, y in points:
        rows.add(x, y)
allocated(adds)
model = rows.fit()
allocated(lambda: model.predict(13.3))
"""
    adds, prediction = map(int, board(code).split())
    assert adds / 192 <= 700 and prediction <= 1700


def test_the_sensor_example(board):
    path = ROOT / "examples/sensor_calibration.py"
    assert board(path.read_text(), 56) == computer(f"__file__ = {str(path)!r}\n" + path.read_text())


def test_two_clocks_get_an_interval_that_holds_the_true_one(board):
    code = """
from purelinreg import fit
x = [1_750_000_000 + 60 * i for i in range(30)]
model = fit(x, [t + 5 + i % 3 for i, t in enumerate(x)])
print([int(end) for end in model.prediction_intervals(x[9])[0]])
"""
    (low, high), (true_low, true_high) = (ast.literal_eval(run(code)) for run in (board, computer))
    assert true_low - 300 < low <= true_low < true_high <= high < true_high + 300


def test_the_rank_rule_and_the_notes_know_32_bit_floats(board):
    code = """
from purelinreg import fit, rank
a, b, y = ([i * k % 101 / 7 for i in range(20)] for k in (37, 53, 11))
rows = [(1_750_000_000 + i, u, v, 1.1 * u + v) for i, (u, v) in enumerate(zip(a, b))]
print(fit(rows, y).aliased)
print("as integers" in " ".join(fit([1.75e9 + 90 * i for i in range(20)], y).notes))
print([rank([[1, 1], [1, 1 + 2.0**exponent]]) for exponent in (-18, -19)])
print("<1e-37" in str(fit(range(99), [i + i % 2 / 99 for i in range(99)]).summary()))
"""
    assert board(code).splitlines() == ["['x4']", "True", "[2, 1]", "True"]


WITHOUT_SPECIAL_FUNCTIONS = """
import math, sys
class Plain: pass
for name in set(dir(math)) - set("erf erfc gamma lgamma expm1 asinh log2 log10".split()):
    setattr(Plain, name, getattr(math, name))
sys.modules["math"] = Plain
"""


@pytest.mark.parametrize("start", ["", WITHOUT_SPECIAL_FUNCTIONS], ids=["all of math", "less"])
def test_the_distributions_keep_four_digits(board, start):
    cases = """
import purelinreg as p
dfs = [1 / 128, 1, 4, 19, 20, 300, 600, 2e4, 2.0**30]
cases = [p.Normal(), p.StudentT(float("inf"))]
cases += [p.FisherF(a, b) for a in dfs[::2] for b in dfs[1::2]]
cases += [family(df) for family in (p.StudentT, p.ChiSquared) for df in dfs]
"""
    quantiles = """
for d in cases:
    show([min(3e38, max(-3e38, f(2.0**-k))) for f in (d.ppf, d.isf) for k in (100, 20, 6, 3)])
"""
    points = [list(map(math.frexp, xs)) for xs in shown(computer(SHOW + cases + quantiles))]
    tails = f"""
for d, xs in zip(cases, {[[(int(m * 2**24), e - 24) for m, e in xs] for xs in points]}):
    xs = [math.ldexp(m, e) for m, e in xs]
    show([min(3e38, f(x)) for f in (d.cdf, d.sf, d.pdf) for x in xs if 1e-37 < abs(x) < 1e38])
"""
    for code in (quantiles, "import math" + tails):
        found, expected = (
            shown(r) for r in (board(start + SHOW + cases + code), computer(SHOW + cases + code))
        )
        for ours, theirs in zip(found, expected, strict=True):
            assert ours == pytest.approx(theirs, rel=1e-4, abs=1e-37)


def test_what_loading_on_demand_could_break(board):
    code = """
import purelinreg as p
from purelinreg import textbook
print(textbook.Regression.__name__, list(reversed(p.Vector([1, 2]))), hasattr(p, "nothing"))
try:
    p.steps_of(len, [[1]])
except p.PurelinregError as error:
    print(error)
"""
    assert board(code) == computer(code)


@pytest.mark.parametrize("heap", range(48, 100, 6))
def test_weights_fit_the_same_heap_without_loading_for_each_row(board, heap):
    code = """
import purelinreg._ as loader
from purelinreg import Accumulator
loads, done = [0], loader.done
def counted(space):
    loads[0] += 1
    done(space)
loader.done = counted
rows = Accumulator(3)
for i in range(600):
    rows.add([i / 8, i * 7 % 31 / 4, i * i % 17], i * 11 % 23 / 2, 1 + i % 3)
print(len(rows.fit().p_values), loads[0] < 900)
"""
    assert board(code, heap) == "4 True\n"
