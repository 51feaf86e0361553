"""How often each caution fires on R's own data sets, and how often that is deserved.

`python benchmarks/notes.py` needs R with MASS and carData, and exports their data as it runs.
The verdicts in DESERVED are model-labelled, from what the data are and from each fit's figures.
"""

import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

import purelinreg as p

KINDS = ("spurious_trend", "outlier", "dominant_row", "leverage_one", "collinearity", "elasticity")
# The rules were chosen on the first list, and the second was run only afterwards.
TUNING = """
cars: dist ~ speed
women: weight ~ height
pressure: pressure ~ temperature
trees: log(Volume) ~ log(Girth) + log(Height)
mtcars: mpg ~ .
longley: Employed ~ .
stackloss: stack.loss ~ .
iris: Petal.Length ~ Sepal.Length
ChickWeight: weight ~ Time
DNase: density ~ conc
Loblolly: height ~ age
Orange: circumference ~ age
airquality: Ozone ~ Solar.R + Wind + Temp
faithful: eruptions ~ waiting
beaver2: temp ~ activ
freeny: y ~ market.potential
LakeHuron: value ~ year
AirPassengers: value ~ year
EuStockMarkets: DAX ~ FTSE
Boston: medv ~ lstat
hills: time ~ dist + climb
Animals: brain ~ body
forbes: pres ~ bp
GAGurine: GAG ~ Age
cats: Hwt ~ Bwt * Sex
cement: y ~ .
wtloss: Weight ~ Days
whiteside: Gas ~ Temp
Davis: weight ~ repwt * sex
Duncan: prestige ~ income + education
Prestige: prestige ~ income + education + type
Florida: BUCHANAN ~ BUSH
Hartnagel: fconvict ~ tfr + partic
Bfox: partic ~ debt
SLID: wages ~ education + age + sex
"""
HELD_OUT = """
swiss: Fertility ~ .
LifeCycleSavings: sr ~ .
USJudgeRatings: RTEN ~ .
attitude: rating ~ .
quakes: stations ~ mag
attenu: accel ~ mag + dist
rock: perm ~ area + peri + shape
CO2: uptake ~ Type + Treatment
Indometh: conc ~ time
Theoph: conc ~ Time
Puromycin: rate ~ conc
ToothGrowth: len ~ dose
InsectSprays: count ~ spray
anscombe: y3 ~ x3
anscombe: y4 ~ x4
co2: value ~ year
WWWusage: value ~ year
JohnsonJohnson: value ~ year
austres: value ~ year
Seatbelts: DriversKilled ~ PetrolPrice
Boston: nox ~ dis
Boston: medv ~ .
mammals: log(brain) ~ log(body)
cpus: perf ~ mmax + cach
crabs: FL ~ RW
Sitka: size ~ Time
menarche: Menarche ~ Age
steam: Press ~ Temp
mcycle: accel ~ times
UScrime: y ~ .
Cars93: Price ~ Horsepower
UScereal: calories ~ protein + fat + carbo
survey: Wr.Hnd ~ NW.Hnd
nlschools: lang ~ IQ + SES
gilgais: e30 ~ c30
USPop: population ~ year
CanPop: population ~ year
Hartnagel: ftheft ~ degrees
Leinhardt: infant ~ income
UN: log(infantMortality) ~ log(ppgdp)
Ornstein: interlocks ~ assets + nation
Salaries: salary ~ yrs.since.phd + yrs.service
Transact: time ~ t1 + t2
Mroz: lwg ~ age + wc + inc
"""
DESERVED = {
    # One series in time order, whose residuals are strongly autocorrelated.
    "spurious_trend": "beaver2 freeny LakeHuron AirPassengers EuStockMarkets Hartnagel Bfox co2"
    " WWWusage JohnsonJohnson austres Seatbelts USPop CanPop",
    # One row stands apart, and not the tail of skewed or fanning residuals.
    "outlier": "Davis hills forbes survey Leinhardt Cars93",
    # One row sways the fit, and not the end of a curve or of a fan.
    "dominant_row": "hills Animals Florida rock anscombe menarche UScereal",
    "leverage_one": "anscombe",
    "collinearity": "mtcars longley cement USJudgeRatings UScrime",
    "elasticity": "trees mammals UN",
}
EXPORT = """
suppressMessages({library(MASS); library(carData)})
for (name in commandArgs(TRUE)) {
  data <- get(name)
  if (is.ts(data) && !is.mts(data)) data <- data.frame(year = c(time(data)), value = c(data))
  write.csv(data, paste0(name, ".csv"), row.names = FALSE)
}
"""


def study(title, models, folder):
    cases = [line.split(": ") for line in models.strip().split("\n")]
    names = sorted({name for name, _ in cases})
    (folder / "export.R").write_text(EXPORT)
    subprocess.run(["Rscript", "export.R", *names], cwd=folder, check=True)
    fired = defaultdict(list)
    for name, formula in cases:
        for note in p.fit_formula(formula, folder / f"{name}.csv").notes:
            fired[note.kind].append(name)
    print(f"\n{title}: {len(cases)} models of {len(names)} data sets\n")
    print("| Note | Fired | Deserved | Undeserved | Missed |\n|---|---|---|---|---|")
    for kind in KINDS:
        deserved = set(DESERVED.get(kind, "").split()) & set(names)
        wrong = [name for name in fired[kind] if name not in deserved]
        missed = sorted(deserved - set(fired[kind]))
        counts = f"{len(fired[kind])} | {len(fired[kind]) - len(wrong)}"
        print(f"| {kind} | {counts} | {', '.join(wrong)} | {', '.join(missed)} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as path:
        study("Tuning", TUNING, Path(path))
        study("Held out", HELD_OUT, Path(path))
