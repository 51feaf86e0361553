"""Whole commands, start-up included, beside a pandas + statsmodels script. Linux only.

Arguments choose rows by a word in their name; "memory" adds a file of ten million rows.
"""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import is_chosen, race

ROOT = Path(__file__).parent.parent
SCRIPT = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1], sep=sys.argv[2])
print(sm.OLS(data.iloc[:, -1], sm.add_constant(data.iloc[:, :-1])).fit().summary())
"""
PEER = "pandas + statsmodels"


def run(*arguments):
    """Returns the peak memory of the largest process, in MB."""
    process = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, cwd=ROOT
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    assert status == 0
    return usage.ru_maxrss / 1024


def write_table(path, count, form, repeats=1):
    source = random.Random(count)
    with open(path, "w") as file:
        print(*(f"x{j}" for j in range(10)), "y", sep=",", file=file)
        for _ in range(count):
            row = [source.gauss(0, 10) for _ in range(10)]
            line = ",".join(
                [format(value, form) for value in (*row, sum(row) + source.gauss(0, 9))]
            )
            file.write((line + "\n") * repeats)
    return path


def fit(path, *flags, response="y"):
    return run("-m", "purelinreg", "fit", path, f"{response} ~ .", *flags)


def compare(work, path, *flags, separator=",", response="y"):
    race(
        work,
        PEER,
        lambda: fit(path, *flags, response=response),
        lambda: run("-c", SCRIPT, path, separator),
        rounds=3,
    )


def main(folder):
    run("-m", "compileall", "-q", "purelinreg")  # as installing it would
    if "PURELINREG_REFERENCE_DATA" in os.environ and is_chosen("wine"):
        wine = Path(os.environ["PURELINREG_REFERENCE_DATA"]).resolve() / "winequality-red.csv"
        compare("wine file to summary", wine, separator=";", response="quality")
        compare(
            "wine file to HTML report",
            wine,
            "--report",
            folder / "r.html",
            separator=";",
            response="quality",
        )
    for text, form in (("three decimals", ".3f"), ("17 digits", ".17g")):
        if is_chosen(work := f"100,000 × 10, {text}"):
            compare(work, write_table(folder / "a.csv", 100_000, form))
    if is_chosen("1,000,000 memory"):
        path = write_table(folder / "a.csv", 1_000_000, ".3f")
        for flags in ([], ["--stream"], ["--stream", "--jobs", "2"]):
            compare(" ".join(["1,000,000 × 10, three decimals", *flags]), path, *flags)
        print(f"Peak MB: ours {fit(path):.0f}, --stream {fit(path, '--stream'):.0f}, ", end="")
        print(f"{PEER} {run('-c', SCRIPT, path, ','):.0f}")
    if "memory" in sys.argv:
        path = write_table(folder / "a.csv", 1_000_000, ".3f", repeats=10)
        print(f"Peak MB with --stream on ten times the rows: {fit(path, '--stream'):.0f}")
    if is_chosen("start-up"):
        first_fit = "import purelinreg; purelinreg.fit([1, 2, 4], [1, 3, 2]).p_values"
        race(
            "start-up: import and a first fit",
            "Python alone",
            lambda: run("-c", first_fit),
            lambda: run("-c", "pass"),
            rounds=20,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
