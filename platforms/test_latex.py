"""Our LaTeX under pdfTeX, in an article with no package."""

import re
import subprocess

import pytest
from support import CHOCOLATE, SHOPS, festival

import purelinreg as p

NAMES = ["Δt", "≥65", "µg", "°C", "é"]
SYMBOLS = [
    "αβγδεζηθικλμνξοπρςστυφχψω ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "CO₂ m⁻¹ x̄ β̂ e\u0301 ñüßøčł ≤≠≈±×÷−√∞‰℃€£¥–…→",
    '\\input{x} $&#%_^~ [*] <|> "a" `b` --c',
]


def compiled(body, folder):
    """The text of the pages, and by how many points each line that is too wide sticks out."""
    page = f"\\documentclass{{article}}\\begin{{document}}\n{body}\n\\end{{document}}\n"
    (folder / "page.tex").write_text(page, "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "page.tex"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-1000:]
    assert "Missing character" not in (folder / "page.log").read_text("latin-1")
    text = subprocess.check_output(["pdftotext", "page.pdf", "-"], cwd=folder, encoding="utf-8")
    return text, [float(size) for size in re.findall(r"Overfull \\.box \(([\d.]+)", done.stdout)]


def test_every_kind_of_document_compiles_with_scientific_names(tmp_path):
    data = dict(zip(NAMES, (SHOPS[key] for key in "yxzwa")))
    model, small = p.fit_formula("Δt ~ .", data), p.fit_formula("Δt ~ `≥65`", data)
    documents = [model.summary(), p.explain(model), p.explain(small), p.model_table([small, model])]
    results = [p.anova(model), p.compare(small, model), p.influence(model), p.select(model)]
    results += [p.describe(data), p.pairwise(model, "é"), p.marginal_means(model, "é")]
    results += [p.breusch_pagan(model), p.breusch_godfrey(model), p.cross_validate(small, 4)]
    results += [p.correlation(data, columns=NAMES[:4]), p.estimate(small, "`≥65`")]
    documents += [result.document() for result in results]
    text, _ = compiled("\n\n".join(document.latex() for document in documents), tmp_path)
    assert "≥65" in text and re.search("[Δ∆]t", text)


def test_symbols_compile_and_commands_in_a_name_stay_text(tmp_path):
    model = p.fit([*zip(SHOPS["x"], SHOPS["z"], SHOPS["w"])], SHOPS["y"], names=SYMBOLS)
    text, _ = compiled(model.summary().latex() + p.explain(model).latex(), tmp_path)
    assert "input{x}" in text and "--c" in text and "αβγ" in text


@pytest.mark.parametrize(
    "model",
    [
        festival,
        p.fit_formula("log(sales) ~ log(price)", CHOCOLATE),
        p.fit_formula("log(y) ~ log(x)", SHOPS, weights="w", robust="HC1"),
        p.fit_formula("log(y) ~ log(x) + sqrt(z) + a + b", SHOPS, where="g < 6"),
        p.fit_formula("y ~ x * a + z", SHOPS),
    ],
    ids=["fractions", "decimals", "weights", "six terms", "seven terms"],
)
def test_an_explanation_and_a_summary_stay_within_the_margins(model, tmp_path):
    _, excess = compiled(p.explain(model).latex() + "\n\n" + model.summary().latex(), tmp_path)
    assert excess == []
