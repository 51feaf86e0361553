"""Many levels and many columns: whole commands beside a peer's script, start-up included.

Arguments choose rows by a word in their name.
"""

import random
import subprocess
import tempfile
from pathlib import Path

from commands import run
from timing import is_chosen, race

PYFIXEST = """
import sys, pandas, pyfixest
data = pandas.read_csv(sys.argv[1])
pyfixest.feols("y ~ a + b + c | firm + year", data, vcov={"CRV1": "firm"}).summary()
"""
STATSMODELS = """
import sys, pandas, statsmodels.formula.api as smf
data = pandas.read_csv(sys.argv[1])
kind = dict(cov_type="cluster", cov_kwds={"groups": data["firm"]})
model = smf.ols("y ~ a + b + c + C(firm)", data)
print(model.fit(**(kind if sys.argv[2] == "firm" else dict(cov_type="HC1"))).summary())
"""
WIDE = """
import sys, pandas, statsmodels.api as sm
data = pandas.read_csv(sys.argv[1])
print(sm.OLS(data["y"], sm.add_constant(data.drop(columns="y"))).fit().summary())
"""
CAR = """
data <- read.csv(commandArgs(TRUE)[1]); options(contrasts = c("contr.sum", "contr.poly"))
print(car::Anova(lm(y ~ factor(firm) * factor(year), data), type = 3))
"""


def write_panel(path, firms, years, repeats=1):
    source = random.Random(firms)
    with open(path, "w") as file:
        print("firm,year,a,b,c,y", file=file)
        for firm in range(firms):
            effect = source.gauss(0, 1)
            for year in range(2010, 2010 + years):
                for _ in range(source.randint(repeats // 2 + 1, repeats)):
                    row = [source.gauss(effect, 1) for _ in range(3)]
                    row.append(sum(row) + year / 10 + source.gauss(effect, 2))
                    print(firm, year, *(f"{value:.3f}" for value in row), sep=",", file=file)
    return path


def write_wide(path, count, width):
    source = random.Random(width)
    with open(path, "w") as file:
        print(*(f"x{j}" for j in range(width)), "y", sep=",", file=file)
        for _ in range(count):
            print(*(f"{source.gauss(0, 1):.3f}" for _ in range(width + 1)), sep=",", file=file)
    return path


def compare(work, peer_name, arguments, peer):
    race(work, peer_name, lambda: run("-m", "purelinreg", *arguments), peer, rounds=3)


def main(path):
    run("-m", "compileall", "-q", "purelinreg")  # as installing it would
    if is_chosen(work := "20,000 firms and 9 years absorbed, clustered"):
        ours = ["fit", write_panel(path, 20_000, 9), "y ~ a + b + c | firm + year"]
        compare(work, "pyfixest", [*ours, "--cluster", "firm"], lambda: run("-c", PYFIXEST, path))
    for flags in (["--cluster", "firm"], ["--robust", "HC1"]):
        if is_chosen(work := f"500 firms as C(firm), {' '.join(flags)}"):
            ours = ["fit", write_panel(path, 500, 10), "y ~ a + b + c + C(firm)", *flags]
            compare(work, "statsmodels", ours, lambda: run("-c", STATSMODELS, path, flags[1]))  # noqa: B023
    if is_chosen(work := "type 3 ANOVA of 31 × 31 levels"):
        ours = ["anova", write_panel(path, 31, 31, 4), "y ~ C(firm) * C(year)", "--type", "3"]
        script = ["Rscript", "-e", CAR.strip(), path]
        compare(work, "R's car", ours, lambda: subprocess.check_output(script))
    if is_chosen(work := "2,000 × 600 to the summary"):
        ours = ["fit", write_wide(path, 2000, 600), "y ~ ."]
        compare(work, "statsmodels", ours, lambda: run("-c", WIDE, path))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary) / "data.csv")
