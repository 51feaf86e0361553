"""Every data frame of R's datasets, MASS and carData, as write.csv and write.table save it."""

import csv
import subprocess
from collections import defaultdict

import pytest

import purelinreg as p

SCRIPT = """
facts <- list()
for (package in c("datasets", "MASS", "carData")) {
  for (name in sub(" .*", "", data(package = package)$results[, "Item"])) {
    frame <- getExportedValue(package, name)
    if (!is.data.frame(frame)) next
    file <- paste(package, name)
    write.csv(frame, paste0(file, ".csv"))
    write.table(frame, paste0(file, ".txt"))
    for (column in names(frame)) {
      v <- frame[[column]]
      facts[[length(facts) + 1]] <- data.frame(
        file, column, last = tail(rownames(frame), 1), count = sum(!is.na(v) & !(v %in% "")),
        mean = if (is.numeric(v)) mean(v, na.rm = TRUE) else NA,
        is_text = is.factor(v) || is.character(v))
    }
  }
}
write.csv(do.call(rbind, facts), "facts", row.names = FALSE)
"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder, frames = tmp_path_factory.mktemp("frames"), defaultdict(list)
    subprocess.run(["Rscript", "-"], input=SCRIPT, text=True, cwd=folder, check=True)
    with open(folder / "facts", encoding="utf-8") as file:
        for fact in csv.DictReader(file):
            frames[folder / fact["file"]].append(fact)
    assert len(frames) > 150
    return frames


@pytest.mark.parametrize("suffix", [".csv", ".txt"])
def test_each_is_described_as_r_knows_it(saved, suffix):
    for path, facts in saved.items():
        table = p.read_csv(f"{path}{suffix}")
        described = p.describe(table)
        assert list(table.row_names.values())[-1] == facts[0]["last"].strip(), path
        assert not {"missing_code", "summary_row", "joined_levels"} & {
            n.kind for n in described.notes
        }
        doubted = 0
        for fact in facts:
            column = described[fact["column"]]
            assert column["count"] == int(fact["count"]), fact
            if fact["mean"] != "NA":
                assert column["mean"] == pytest.approx(float(fact["mean"]), rel=1e-12), fact
            doubted += fact["is_text"] == "TRUE" and "mean" in column
        assert sum(note.kind == "quoted_numbers" for note in described.notes) == doubted, path
